"""The relief as a widget: drag to turn it, turn the wheel to zoom, and drag the flight line."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Surface

from flight.missions.terrain_fitting import thinned
from flight.terrain.images import HeightImage
from flight.terrain.relief import MAX_SIDE
from viewer.editor import overlay
from viewer.editor.relief.models import BACKGROUND, ReliefOrbit, ShadedMap, SolidRelief
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.opengl import NoOpenGLError
from viewer.solid import open_renderer
from viewer.ui.devices import Intent
from viewer.ui.widgets import Widget

if TYPE_CHECKING:
    from viewer.solid.renderer import SolidRenderer

_PICK_RADIUS = 16
_USUAL_HEIGHT_M = 450.0
# It is drawn coarsely while it moves, and finely once it has come to rest.
_MOVING_PIXELS, _STILL_PIXELS, _SETTLING_S = 200_000, 2_600_000, 0.25
_TURNS = {Intent.LEFT: -0.2, Intent.RIGHT: 0.2}


class ReliefView(Widget):
    def __init__(self, on_row: Callable[[int], object]) -> None:
        super().__init__()
        self.orbit = ReliefOrbit()
        self.row = 0
        self.model: SolidRelief | ShadedMap | None = None
        self._rows = 1
        self._on_row = on_row
        self._still_s = 0.0
        self._drawn: object = None
        self._picture = Surface((2, 2))
        self._last: Point = 0.0, 0.0
        self._holding_line = False

    def show(self, image: HeightImage, max_height_m: float) -> None:
        heights_m = thinned(image, max_height_m)
        if not image.scalable:  # A plateau is shown from its lowest point, at a usual height.
            heights_m -= max(heights_m.min() * 0.9, 0.0)
            heights_m *= _USUAL_HEIGHT_M / max(heights_m.max(), 1.0)
        self._rows, aspect = image.rows, image.rows / image.columns
        if self._renderer:
            self.model = SolidRelief(self._renderer, heights_m, aspect)
        else:
            self.model = ShadedMap(heights_m, aspect)

    @cached_property
    def _renderer(self) -> "SolidRenderer | None":
        try:
            return open_renderer()
        except NoOpenGLError:
            return None

    def line(self, row: float) -> list[Point]:
        """A row of the image, as it lies on the canvas."""
        assert self.model, "there is a picture"
        size = round(self.rect.width), round(self.rect.height)
        places = self.model.line(row / max(self._rows - 1, 1), self.orbit, size)
        return [(x + self.rect.left, y + self.rect.top) for x, y in places.tolist()]

    def settle(self, elapsed_s: float) -> bool:
        """Advances time. Returns True when the picture has just been redrawn in full detail."""
        before_s, self._still_s = self._still_s, self._still_s + elapsed_s
        if self.model is None or not before_s < _SETTLING_S <= self._still_s:
            return False
        self._picture = self._render(self.model, self._picture.size)
        return True

    def handle_intent(self, intent: Intent) -> bool:
        self.orbit = replace(self.orbit, turn_rad=self.orbit.turn_rad + _TURNS.get(intent, 0.0))
        return intent in _TURNS

    def press(self, point: Point) -> None:
        self._last = point
        self._holding_line = self.model is not None and self._gap(self.row, point) < _PICK_RADIUS

    def drag(self, point: Point) -> None:
        right, down = point[0] - self._last[0], point[1] - self._last[1]
        self._last = point
        if self._holding_line:
            self._on_row(self._row_under(point))
        else:
            tilt_rad = min(max(self.orbit.tilt_rad + down / 300, 0.2), 1.5)
            self.orbit = ReliefOrbit(self.orbit.turn_rad + right / 300, tilt_rad, self.orbit.zoom)

    def scroll(self, rows: float) -> None:
        self.orbit = replace(self.orbit, zoom=min(max(self.orbit.zoom / 1.15**rows, 0.6), 6.0))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        area = canvas.pixels(self.rect)
        if self.model is None:
            canvas.box(self.rect, BACKGROUND)
            return
        if self._drawn != (wanted := (self.model, self.orbit, area.size)):
            self._drawn, self._still_s = wanted, 0.0
            self._picture = self._render(self.model, area.size)
        canvas.surface.blit(self._picture, area)
        with canvas.clipped(self.rect):
            line = self.line(self.row)
            overlay.draw_line(canvas, [(x, y + 2) for x, y in line], theme.NIGHT)
            overlay.draw_line(canvas, line, theme.ACCENT)
            for name, end in (("W", line[0]), ("E", line[-1])):
                canvas.circle(end, 15, theme.ACCENT)
                canvas.text(name, end, theme.NUMBER.sized(18).coloured(theme.NIGHT), "centre")

    def _gap(self, row: float, point: Point) -> float:
        line = np.array(self.line(row))
        fine = np.linspace(line[:-1], line[1:], 1 + 256 // len(line)).reshape(-1, 2)
        return float(np.hypot(*(fine - point).T).min())

    def _row_under(self, point: Point) -> int:
        """A hill can put two rows there, and then the nearer to the present one wins."""
        rows = np.unique(np.linspace(0, self._rows - 1, MAX_SIDE).round()).astype(int).tolist()
        costs = [self._gap(row, point) + 20 * abs(row - self.row) / self._rows for row in rows]
        return int(rows[np.argmin(costs)])

    def _render(self, model: SolidRelief | ShadedMap, size: tuple[int, int]) -> Surface:
        max_pixels = _MOVING_PIXELS if self._still_s < _SETTLING_S else _STILL_PIXELS
        scale = min(1.0, (max_pixels / (size[0] * size[1])) ** 0.5)
        picture = model.paint(self.orbit, (round(size[0] * scale), round(size[1] * scale)))
        return pygame.transform.smoothscale(picture, size)
