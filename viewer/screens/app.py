"""What all the game's screens share: the window, the settings, the renderer and the speakers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import overload

import pygame
from pygame import Surface

from flight.session.moment import Moment
from replay import ReplayError
from viewer.camera.perspective import AnyCamera, PerspectiveView
from viewer.camera.view import Camera, View
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas
from viewer.hud import Hud
from viewer.picture.figure import Figure
from viewer.renderers import Renderers
from viewer.screens.navigator import Navigator
from viewer.screens.open_film import OpenFilm
from viewer.screens.quality import QUALITY_LEVELS, QualityController
from viewer.settings import SettingsFile, settings_path
from viewer.sound.speakers import Speakers
from viewer.ui.notice import capitalised
from viewer.ui.widgets import Dialog
from viewer.ui.window import Window

NAME = "Angels 22"

_MIN_PIXELS = 500  # Along the shorter side. With fewer, a jet is too blurred to read.


class App:
    """`on_warning` and `on_recorded` let the terminal report warnings and closed recordings."""

    def __init__(
        self,
        window: Window,
        new_navigator: Callable[["App"], Navigator],
        on_warning: Callable[[str], object],
        on_recorded: Callable[[Path], object],
    ) -> None:
        self.window = window
        self.navigator = new_navigator(self)
        self.on_recorded = on_recorded
        self._on_warning = on_warning
        self._settings_file = SettingsFile(settings_path())
        self.settings = self._settings_file.load(self.warn)
        self.renderer = Renderer()
        self.renderers = Renderers(self.renderer, window.announce_wait)
        self.hud = Hud(self.renderer)
        self.speakers = Speakers(self.warn)
        self.film = OpenFilm(window.notify, self.warn)
        self._quality_controller = QualityController()
        self._reduced = Surface((1, 1), 0, 32)
        window.set_fullscreen(self.settings.fullscreen)
        window.on_fullscreen = self._remember_fullscreen

    def warn(self, message: str) -> None:
        self.window.notify(capitalised(message))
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

    @overload
    def draw_world(self, canvas: Canvas, moment: Moment, camera: Camera) -> View: ...

    @overload
    def draw_world(
        self, canvas: Canvas, moment: Moment, camera: AnyCamera, ghosts: Sequence[Figure]
    ) -> View | PerspectiveView: ...

    def draw_world(
        self, canvas: Canvas, moment: Moment, camera: AnyCamera, ghosts: Sequence[Figure] = ()
    ) -> View | PerspectiveView:
        """Fills the canvas as well as the frame rate allows. A still picture gets full quality."""
        settings, surface, screens = self.settings, canvas.surface, self.window.screens
        quality = QUALITY_LEVELS[0]
        if settings.adapt_quality and screens and screens[-1].animating():
            if self.window.frame_cost_s:
                self._quality_controller.observe(self.window.frame_cost_s)
            quality = self._quality_controller.quality
        target = surface
        share = max(quality.resolution, _MIN_PIXELS / min(surface.size))
        if share < 0.9:  # Above this, scaling up costs more time than it saves.
            size = round(surface.width * share), round(surface.height * share)
            if self._reduced.size != size:
                self._reduced = Surface(size, 0, surface)
            target = self._reduced
        view = self.renderers.draw(
            target,
            moment,
            camera,
            detail=quality.detail,
            shake=settings.shake,
            flashes=settings.flashes,
            ghosts=ghosts,
        )
        if target is not surface:
            pygame.transform.smoothscale(target, surface.size, surface)
        return replace(view, width=surface.width, height=surface.height)

    def sound(
        self, moment: Moment, camera: AnyCamera, speed: float = 1.0, seat: int | None = 0
    ) -> None:
        self.speakers.play(moment, camera, speed=speed, volume=self.settings.volume, seat=seat)

    def _remember_fullscreen(self, fullscreen: bool) -> None:
        self.settings.fullscreen = fullscreen
        self.save_settings()
