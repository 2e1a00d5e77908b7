"""What all the game's screens share: the window, the settings, the renderer and the speakers."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from flight.files.notices import showing_notices
from flight.session.moment import Moment
from replay import ReplayError
from viewer.camera.view import Camera, View
from viewer.flat.renderer import Renderer
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import Hud
from viewer.screens.quality import LADDER, Governor
from viewer.settings import SettingsFile, settings_path
from viewer.sound.speakers import Speakers
from viewer.ui.widgets import Dialog
from viewer.ui.window import Window

NAME = "Angels 22"

_MIN_PIXELS = 500  # Along the shorter side. Below this a jet is a blur, however smooth.


def _ignore(_: object) -> None:
    pass


class App:
    """The listeners tell the terminal of each warning, and of each recording once it is closed."""

    def __init__(
        self,
        window: Window,
        on_warning: Callable[[str], object] = _ignore,
        on_recorded: Callable[[Path], object] = _ignore,
    ) -> None:
        self.window = window
        self.on_recorded = on_recorded
        self._on_warning = on_warning
        self._settings_file = SettingsFile(settings_path())
        self.settings = self._settings_file.load(self.warn)
        self.renderer = Renderer()
        self.hud = Hud(self.renderer)
        self.speakers = Speakers(self.warn)
        self._governor = Governor()
        self._reduced = Surface((1, 1), 0, 32)
        window.set_fullscreen(self.settings.fullscreen)
        window.on_fullscreen = self._remember_fullscreen

    def warn(self, message: str) -> None:
        self.window.notify(message[:1].upper() + message[1:])
        self._on_warning(message)

    @contextmanager
    def error_dialog(self, title: str) -> Iterator[None]:
        """Turns a bad file or a failed write into a dialog."""
        try:
            yield
        except ReplayError as error:
            self.window.push(Dialog(title, str(error)))

    def save_settings(self) -> None:
        try:
            self._settings_file.save(self.settings)
        except ReplayError as error:
            self.warn(f"the settings were not saved: {error}")

    def draw_world(self, canvas: Canvas, moment: Moment, camera: Camera) -> View:
        """Fills the canvas as well as the frame rate allows. A still picture gets full quality."""
        settings, surface, screens = self.settings, canvas.surface, self.window.screens
        quality = LADDER[0]
        if settings.adapt_quality and screens and screens[-1].animating():
            if self.window.frame_cost_s:
                self._governor.observe(self.window.frame_cost_s)
            quality = self._governor.quality
        target = surface
        share = max(quality.resolution, _MIN_PIXELS / min(surface.size))
        if share < 0.9:  # Any nearer, and scaling up costs more than is saved.
            size = round(surface.width * share), round(surface.height * share)
            if self._reduced.size != size:
                self._reduced = Surface(size, 0, surface)
            target = self._reduced
        view = self.renderer.draw(
            target,
            moment,
            camera,
            detail=quality.detail,
            shake=settings.shake,
            flashes=settings.flashes,
        )
        if target is not surface:
            pygame.transform.smoothscale(target, surface.size, surface)
        return View(view.camera, *surface.size)

    def sound(
        self, moment: Moment, camera: Camera, speed: float = 1.0, seat: int | None = 0
    ) -> None:
        self.speakers.play(moment, camera, speed=speed, volume=self.settings.volume, seat=seat)

    def _remember_fullscreen(self, fullscreen: bool) -> None:
        self.settings.fullscreen = fullscreen
        self.save_settings()


@contextmanager
def open_app(
    on_warning: Callable[[str], object] = _ignore,
    on_recorded: Callable[[Path], object] = _ignore,
    size: tuple[int, int] | None = None,
) -> Iterator[App]:
    """Raises NoDisplayError where there can be no window."""
    from viewer.screens.theatre import open_theatre  # The theatre is built on this module.

    with Window(NAME, size) as window:
        window.set_icon(_icon(window.cache))
        app = App(window, on_warning, on_recorded)
        window.on_drop = partial(open_theatre, app)
        with closing(app.speakers), showing_notices(app.warn):
            try:
                yield app
            finally:
                window.quit()


def _icon(cache: DrawCache) -> Surface:
    canvas = Canvas(Surface((128, 128), pygame.SRCALPHA), 1.0, cache)
    canvas.box(canvas.rect, theme.NIGHT, 26)
    canvas.text("22", (62, 64), theme.TITLE.sized(88).coloured(theme.ACCENT), "centre")
    return canvas.surface
