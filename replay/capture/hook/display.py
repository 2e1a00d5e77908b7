"""The window: where frames end, and what the game can learn of the screen."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from . import opengl
from .events import Events
from .frames import Frames
from .patching import Function, replace, replace_method
from .pictures import RawFrame
from .session import Session

_PLAIN_MASKS = 0xFF0000, 0xFF00, 0xFF, 0
_QUESTIONS = (
    "get_active get_driver get_desktop_sizes get_num_displays get_window_size get_window_position"
    " get_current_refresh_rate get_desktop_refresh_rates list_modes mode_ok is_fullscreen is_vsync"
    " get_wm_info gl_get_attribute message_box"
)
_LIVE_ONLY = "iconify set_gamma set_gamma_ramp set_window_position"
_INFO = (
    "current_w current_h bitsize bytesize masks shifts losses pixel_format hw wm video_mem"
    " blit_hw blit_hw_CC blit_hw_A blit_sw blit_sw_CC blit_sw_A"
)
_WINDOW_PROPERTIES = "size position focused"


class Display:
    def __init__(self, session: Session, frames: Frames, events: Events, pygame: Any) -> None:
        self._session = session
        self._frames = frames
        self._events = events
        self._pygame = pygame
        display = pygame.display
        self._real_set_mode = display.set_mode
        self._flags = 0  # As asked for: under X11, `get_flags` says OPENGL of any window.
        self._depth = 0
        self._window_class: Any = None
        self._shown: Any = None  # The surface of the latest frame.
        self._clip: Any = None
        session.before_drawing.append(self._clip_drawing)
        session.answer_for(display, "display", _QUESTIONS + " " + _LIVE_ONLY)
        replace(display, "init", self.start)
        replace(display, "set_mode", self._set_mode)
        replace(display, "flip", self._flip)
        replace(display, "update", self._flip)
        replace(display, "Info", self._info)
        replace(display, "toggle_fullscreen", self._toggle_fullscreen)
        replace_method(pygame.Surface, "get_flags", self._get_flags)
        events.after_pump.append(self._follow_size)
        if hasattr(pygame, "Window"):
            import_module("pygame._sdl2.video")  # It checks the size of the class as it loads.
            pygame.Window = pygame.window.Window = self._own_window_class(pygame.Window)
        session.imports.after("pygame._sdl2.video", self._patch_video)

    def start(self, real: Function) -> Any:
        """The game may have chosen a driver, which a replay with no window overrules."""
        driver = self._session.config.get("video_driver")
        if driver:
            os.environ["SDL_VIDEODRIVER"] = driver
        return real()

    def _set_mode(
        self,
        real: Function,
        size: Any = (0, 0),
        flags: int = 0,
        depth: int = 0,
        *args: Any,
        **more: Any,
    ) -> Any:
        session, pygame = self._session, self._pygame
        if not session.is_game():
            return real(size, flags, depth, *args, **more)

        def open_window() -> Any:
            return real(size, flags, depth, *args, **more).get_size()

        recorded = session.ask("display.set_mode", open_window)
        if flags & pygame.OPENGL:
            self._match_depth()
        self._flags, self._depth = flags, depth
        if not session.live:
            asked = tuple(map(int, size))
            wanted = (
                recorded if 0 in asked or flags & (pygame.FULLSCREEN | pygame.RESIZABLE) else asked
            )
            if session.headless or self.start(open_window) != wanted:
                self._resize(wanted)
        if flags & pygame.OPENGL:
            session.note("driver", "OpenGL", opengl.renderer_name(pygame))
        return pygame.display.get_surface()

    def _match_depth(self) -> None:
        """Each driver has its own default depth, which decides what shows where faces meet."""
        pygame = self._pygame
        bits = self._session.ask("display.depth_bits", lambda: opengl.depth_bits(pygame))
        if bits and self._session.headless:
            self.start(pygame.display.init)
            pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, bits)

    def _resize(self, size: Any) -> None:
        pygame = self._pygame
        flags = self._flags & ~(pygame.FULLSCREEN | pygame.SCALED)
        if self._session.headless:
            flags = flags & ~pygame.SHOWN | pygame.HIDDEN
        self.start(lambda: self._real_set_mode(size, flags, self._depth))

    def _follow_size(self) -> None:
        """pygame resizes the display's surface by itself when the window is resized."""
        surface = self._pygame.display.get_surface()
        if surface is None or not self._flags & (self._pygame.RESIZABLE | self._pygame.FULLSCREEN):
            return
        size = self._session.ask("display.size", surface.get_size, None)
        if size and size != surface.get_size():
            self._resize(size)

    def _toggle_fullscreen(self, real: Function) -> Any:
        return self._session.ask("display.toggle_fullscreen", real, 1)

    def _get_flags(self, real: Function, surface: Any) -> Any:
        if surface is not self._pygame.display.get_surface():
            return real(surface)
        return self._session.ask("display.get_flags", lambda: real(surface))

    def _info(self, real: Function) -> Any:
        def fields() -> dict[str, Any]:
            info = real()
            return {name: getattr(info, name) for name in _INFO.split() if hasattr(info, name)}

        return SimpleNamespace(**self._session.ask("display.Info", fields))

    def _flip(self, real: Function, /, *args: Any, **kwargs: Any) -> None:
        surface = self._pygame.display.get_surface()
        if surface is None:
            real(*args, **kwargs)
        elif self._flags & self._pygame.OPENGL:
            self._show(partial(real, *args, **kwargs), self._gl_reader(surface.get_size()))
        else:
            self._show(partial(real, *args, **kwargs), self._surface_reader(surface))

    def _show(self, present: Function, take_picture: Function) -> None:
        """The picture is taken first, since presenting it spoils what a GPU holds."""
        session = self._session
        self._frames.end(take_picture)
        if session.live:
            present()
        elif not session.headless and not session.tick % 60:  # A branch on its way to its start.
            present()
            with session.pause():
                self._pygame.event.clear()

    def _clip_drawing(self) -> None:
        """With an empty clip, drawing on the screen costs next to nothing."""
        with suppress(AttributeError, self._pygame.error):  # There may be no screen just now.
            if self._session.skips_drawing:
                self._clip = self._shown.get_clip()
                self._shown.set_clip((0, 0, 0, 0))
            elif not self._shown.get_clip():
                self._shown.set_clip(self._clip)

    def _gl_reader(self, size: tuple[int, int]) -> Function:
        return lambda: RawFrame(opengl.read_pixels(self._pygame, *size), *size, False)

    def _surface_reader(self, surface: Any) -> Function:
        self._shown = surface
        exact = self._session.ask("display.is_plain", lambda: _is_plain(surface), True)
        return lambda: self._picture(surface, exact)

    def _picture(self, surface: Any, exact: bool) -> RawFrame:
        width, height = surface.get_size()
        if not _is_plain(surface):
            plain = self._pygame.Surface((width, height), 0, 32, _PLAIN_MASKS)
            pixels = self._pygame.image.tostring(surface, "RGB")
            plain.blit(self._pygame.image.frombuffer(pixels, (width, height), "RGB"), (0, 0))
            surface = plain
        return RawFrame(surface.get_buffer(), width, height, exact)

    def _patch_video(self, video: Any) -> None:
        def present(real: Function, renderer: Any) -> None:
            self._session.note("driver", "pygame._sdl2", "")
            self._show(lambda: real(renderer), lambda: self._picture(renderer.to_surface(), False))

        video.Window = self._own_window_class(video.Window)
        replace_method(video.Renderer, "present", present)
        self._session.answer_for(video, "video", "messagebox")

    def _own_window_class(self, real_class: Any) -> Any:
        if self._window_class:
            return self._window_class
        display, session, windows = self, self._session, self._events.windows

        class Window(real_class):  # type: ignore[misc]
            def __init__(self, *args: Any, **options: Any) -> None:
                if session.headless:
                    options.update(hidden=True)
                display.start(partial(super().__init__, *args, **options))
                windows.append(self)
                self._uses_opengl = bool(options.get("opengl"))
                if self._uses_opengl:
                    session.note("driver", "OpenGL", "")

            def flip(self) -> None:
                if getattr(self, "_uses_opengl", False):
                    display._show(super().flip, display._gl_reader(self.size))
                else:
                    display._show(super().flip, display._surface_reader(self.get_surface()))

        def follow_sizes() -> None:
            for index, window in enumerate(windows):
                read = partial(real_class.size.__get__, window)
                size = session.ask(f"Window({index}).size", read)
                if size != read():
                    window.size = size

        def asked(name: str) -> property:
            real = getattr(real_class, name)
            return property(
                lambda window: session.ask(f"Window.{name}", lambda: real.__get__(window)),
                real.__set__,
            )

        for name in _WINDOW_PROPERTIES.split():
            if hasattr(real_class, name):
                setattr(Window, name, asked(name))
        self._events.after_pump.append(follow_sizes)
        self._window_class = Window
        return Window


def _is_plain(surface: Any) -> bool:
    return bool(
        surface.get_masks() == _PLAIN_MASKS and surface.get_pitch() == 4 * surface.get_width()
    )
