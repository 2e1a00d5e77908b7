"""The window, its stack of screens and the loop that runs them. It knows no game."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

import pygame
from pygame import Event, Surface
from pygame._sdl2 import controller

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.ui.clock import FRAME_S, SLEEP_S, Stopwatch
from viewer.ui.devices import Devices
from viewer.ui.display import open_native_window
from viewer.ui.events import fetch_events
from viewer.ui.keyboard import TextInput, toggles_fullscreen
from viewer.ui.notice import capitalised, draw_notice

# Every screen has at least this many units to lay itself out in.
MIN_WIDTH, MIN_HEIGHT = 1600, 1080

_IDLE_POLL_S = 0.025
_NOTICE_S = 4.0


class Screen:
    """One layer of a window. Only the top one gets events and updates.

    Mouse events, the wheel's too, have `pos` in the surface's pixels and `point` in canvas units.
    """

    window: "Window"  # Set before `enter`.
    opaque = True  # If not, the screen beneath is drawn first.
    # If so, it gets `keep_alive` while the window is being dragged. Dropped files are ignored,
    # since a screen that opened on top would stop its connection's updates.
    networked = False

    def animating(self) -> bool:
        """Whether the picture moves by itself. If not, the window idles until an event comes."""
        return False

    def typing(self) -> bool:
        """Whether it wants TEXTINPUT. An input method would swallow any other screen's keys."""
        return False

    def enter(self) -> None:
        """Called when the screen is pushed."""

    def leave(self) -> None:
        """Called when the screen is popped, or the window closes for any reason."""

    def cover(self) -> None:
        """Called when another screen is pushed on top."""

    def uncover(self) -> None:
        """Called when the screen is on top again."""

    def interrupt(self) -> None:
        """Called when the window loses focus, the machine sleeps or the gamepad is unplugged."""

    def blocks_close(self) -> bool:
        """Called on the close button or Cmd-Q. Returns True to keep the window open."""
        return False

    def handle(self, event: Event) -> None:
        """Handles one event."""

    def take_file(self, path: Path) -> bool:
        """A dropped file is offered to each screen from the top down, until one returns True."""
        return False

    def update(self, elapsed_s: float) -> None:
        """Called before each frame, and on each poll while the window idles."""

    def keep_alive(self, elapsed_s: float) -> None:
        """Replaces `update` during a drag. It runs on another thread, so it must not draw."""

    def draw(self, canvas: Canvas) -> None:
        """Paints the whole screen."""


class Window:
    """`with Window(title) as window: window.run(screen)` returns when no screen is left.

    SDL_VIDEODRIVER=dummy gives a window with no display, to be driven by `frame`.
    """

    def __init__(self, title: str, size: tuple[int, int] | None = None) -> None:
        self._native = open_native_window(title, size)
        self._native.minimum_size = 480, 270
        self.cache = DrawCache()
        DrawCache.on_missing_letter = lambda notice: self.notify(capitalised(notice))
        self.devices = Devices()
        self.screens: list[Screen] = []
        self.on_drop: Callable[[Path], None] | None = None  # For a file that no screen takes.
        self.on_fullscreen: Callable[[bool], None] | None = None
        self.frame_cost_s = 0.0  # The work in the last frame that was drawn, without the waiting.
        self._fullscreen = False
        self._stale = True
        self._restart_clock = False
        self._interrupted = self._terminated = False
        self._text_input = TextInput()
        self._notice, self._notice_left_s = "", 0.0
        self._pointer = 0, 0

    def __enter__(self) -> Self:
        # Left to SDL, `kill` would send the same event as Cmd-Q, but it cannot wait for an answer.
        self._on_kill = signal.signal(signal.SIGTERM, lambda *_: setattr(self, "_terminated", True))
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.quit()
        finally:
            signal.signal(signal.SIGTERM, self._on_kill)
            self._native.destroy()
            controller.quit()
            pygame.display.quit()

    @property
    def surface(self) -> Surface:
        return self._native.get_surface()

    @property
    def unit(self) -> float:
        return min(self.surface.width / MIN_WIDTH, self.surface.height / MIN_HEIGHT)

    @property
    def canvas(self) -> Canvas:
        return Canvas(self.surface, self.unit, self.cache)

    @property
    def fullscreen(self) -> bool:
        return self._fullscreen

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen == self._fullscreen:
            return
        self._fullscreen = fullscreen
        if fullscreen:
            self._native.set_fullscreen(desktop=True)
        else:
            self._native.set_windowed()
        if self.on_fullscreen:
            self.on_fullscreen(fullscreen)

    def set_title(self, title: str) -> None:
        self._native.title = title.replace("\0", " ")

    def set_icon(self, icon: Surface) -> None:
        self._native.set_icon(icon)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].cover()
        self._add(screen)

    def pop(self) -> None:
        self._remove()
        if self.screens:
            self.screens[-1].uncover()

    def replace(self, screen: Screen) -> None:
        """Swaps the top screen for another, leaving the one beneath covered."""
        self._remove()
        self._add(screen)

    def quit(self) -> None:
        """Every screen leaves, from the top down, even if one of them raises."""
        with ExitStack() as leaving:
            for _ in self.screens:
                leaving.callback(self._remove)

    def notify(self, message: str) -> None:
        """Shows a line over every screen for a few seconds."""
        self._notice, self._notice_left_s = message, _NOTICE_S + len(message) / 30
        self.redraw()

    def announce_wait(self, message: str) -> None:
        """Shows a line at once, over the last picture, before work that will hold the window up."""
        before = self.surface.copy()
        draw_notice(self.canvas, message)
        self._native.flip()
        self.surface.blit(before)
        self._restart_clock = self._stale = True

    def redraw(self) -> None:
        """Asks an idle window for one more frame."""
        self._stale = True

    def run(self, screen: Screen) -> None:
        """Raises KeyboardInterrupt after Ctrl-C, but only between frames."""
        self.push(screen)
        with self._deferring_interrupts():
            stopwatch = Stopwatch()
            while self.screens and not self._interrupted:
                drew = self.frame(stopwatch.lap())
                busy_s = stopwatch.running_s()
                self.frame_cost_s = busy_s if drew and not self._restart_clock else 0.0
                if self._restart_clock:  # Loading a screen or dragging is not game time.
                    self._restart_clock, stopwatch = False, Stopwatch()
                time.sleep(max(0.0, (FRAME_S if drew else _IDLE_POLL_S) - busy_s))
        if self._interrupted:
            raise KeyboardInterrupt

    def frame(self, elapsed_s: float) -> bool:
        """One turn of the loop: events, an update and, if anything changed, a picture."""
        if self._terminated:
            self._terminated = False
            self.quit()
        if elapsed_s >= SLEEP_S and self.screens:
            self.screens[-1].interrupt()
            elapsed_s = 0.0
        for event in self.devices.expand(self._events(), time.perf_counter()):
            if self.screens:
                self._dispatch(event)
        if self.screens:
            self._stale |= self.screens[-1].animating()
            self.screens[-1].update(elapsed_s)
        self._text_input.switch(bool(self.screens) and self.screens[-1].typing())
        self._notice_left_s -= elapsed_s
        if self._notice and self._notice_left_s <= 0:
            self._notice, self._stale = "", True
        if not self.screens or not self._stale:
            return False
        self._stale = False
        self._draw()
        return True

    def _events(self) -> list[Event]:
        if not (self.screens and self.screens[-1].networked):
            return pygame.event.get()
        events, stalled = fetch_events(on_stall=self.screens[-1].keep_alive)
        self._restart_clock |= stalled
        return events

    def _add(self, screen: Screen) -> None:
        screen.window = self
        self.screens.append(screen)
        self._on_stack_change()
        screen.enter()

    def _remove(self) -> None:
        self._on_stack_change()
        self.screens.pop().leave()

    def _on_stack_change(self) -> None:
        self.devices.stop_repeating()
        self._restart_clock = self._stale = True

    def _dispatch(self, event: Event) -> None:
        if event.type in (pygame.JOYAXISMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            return  # Each comes again as a controller's event.
        self.redraw()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            if not any(screen.blocks_close() for screen in self.screens[::-1]):
                self.quit()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) or (
            event.type == pygame.CONTROLLERDEVICEREMOVED and self.devices.gamepad_in_use
        ):
            self.screens[-1].interrupt()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif toggles_fullscreen(event):
            self.set_fullscreen(not self._fullscreen)
        else:
            screen = self.screens[-1]
            missed = self._text_input.missed(event) if screen.typing() else None
            screen.handle(self._with_position(event))
            if missed:
                screen.handle(missed)

    def _drop(self, path: Path) -> None:
        if any(screen.networked for screen in self.screens):
            return
        self.screens[-1].interrupt()
        if not any(screen.take_file(path) for screen in self.screens[::-1]) and self.on_drop:
            self.on_drop(path)

    def _with_position(self, event: Event) -> Event:
        """Converts mouse positions from points to pixels, which differ on a high-DPI display."""
        density = self.surface.width / self._native.size[0]
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = round(event.pos[0] * density), round(event.pos[1] * density)
        elif event.type != pygame.MOUSEWHEEL:
            return event
        x, y = self._pointer
        fields = event.dict | {"pos": (x, y), "point": (x / self.unit, y / self.unit)}
        if "rel" in fields:
            fields["rel"] = event.rel[0] * density, event.rel[1] * density
        return Event(event.type, fields)

    def _draw(self) -> None:
        canvas = self.canvas
        opaque = [index for index, screen in enumerate(self.screens) if screen.opaque]
        if not opaque:
            canvas.surface.fill(theme.NIGHT)
        for screen in self.screens[max(opaque, default=0) :]:
            screen.draw(canvas)
        if self._notice:
            draw_notice(canvas, self._notice)
        self._native.flip()

    @contextmanager
    def _deferring_interrupts(self) -> Iterator[None]:
        """Ctrl-C in the middle of a tick would leave the world and its recording out of step."""

        def note(*_: object) -> None:
            self._interrupted = True

        before = signal.signal(signal.SIGINT, note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)
