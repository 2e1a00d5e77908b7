"""The relief as a widget: drag to turn it, turn the wheel to zoom, and drag the flight line."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame
from pygame import Surface

from flight.heights.images import HeightImage
from viewer.devices import Intent
from viewer.draw import theme
from viewer.draw.canvas import Canvas, Point
from viewer.editor import marks
from viewer.editor.relief.mesh import MOST_SIDE, Mesh, Orbit
from viewer.editor.relief.raster import rasterise
from viewer.widgets import Widget

BACKGROUND = (15, 23, 36)

_SUN = np.array([-0.62, -0.25, 0.74], np.float32)
_SHADES, _LEVELS = 64, 512
_TINTS = (  # By the share of the full height.
    (0.0, (36, 104, 150)),
    (0.004, (70, 160, 186)),
    (0.012, (226, 208, 154)),
    (0.05, (116, 172, 84)),
    (0.3, (72, 130, 74)),
    (0.55, (160, 138, 96)),
    (0.78, (136, 122, 116)),
    (0.9, (240, 244, 248)),
)
_GRIP = 16
_MOST_PIXELS = 500_000
_TURNS = {Intent.LEFT: -0.2, Intent.RIGHT: 0.2}


class ReliefView(Widget):
    def __init__(self, on_row: Callable[[int], object]) -> None:
        super().__init__()
        self.orbit = Orbit()
        self.row = 0
        self.mesh: Mesh | None = None
        self._rows = 1
        self._on_row = on_row
        self._colours = _colours()
        self._drawn: object = None
        self._picture = Surface((1, 1))
        self._last: Point = 0.0, 0.0
        self._holding_line = False

    def show(self, image: HeightImage, max_height_m: float) -> None:
        shrink = min(1.0, MOST_SIDE / max(image.rows, image.columns))
        picks = [
            np.linspace(0, side - 1, max(round(side * shrink), 2)).round().astype(int)
            for side in (image.rows, image.columns)
        ]
        heights_m = image.metres(image.samples[np.ix_(*picks)], max_height_m)
        if image.full_scale is None:  # A plateau is shown from its own foot.
            heights_m -= max(heights_m.min() * 0.9, 0.0)
        full_m = max(float(heights_m.max()), 450.0 if image.full_scale else 1.0)
        self.mesh, self._rows = Mesh(heights_m, image.rows / image.columns, full_m), image.rows

    def line(self, row: float) -> list[Point]:
        """A row of the image, as it lies on the canvas."""
        assert self.mesh, "there is a picture"
        along = row / max(self._rows - 1, 1) * (len(self.mesh.points) - 1)
        above, below = self.mesh.points[int(along)], self.mesh.points[int(np.ceil(along))]
        size = round(self.rect.width), round(self.rect.height)
        places = self.orbit.project(above + (below - above) * np.float32(along % 1), size)
        return [(x + self.rect.left, y + self.rect.top) for x, y, _ in places.tolist()]

    def act(self, intent: Intent) -> bool:
        self.orbit = replace(self.orbit, turn_rad=self.orbit.turn_rad + _TURNS.get(intent, 0.0))
        return intent in _TURNS

    def press(self, point: Point) -> None:
        self._last = point
        self._holding_line = self.mesh is not None and self._gap(self.row, point) < _GRIP

    def drag(self, point: Point) -> None:
        right, down = point[0] - self._last[0], point[1] - self._last[1]
        self._last = point
        if self._holding_line:
            rows = np.unique(np.linspace(0, self._rows - 1, MOST_SIDE).round()).tolist()
            self._on_row(
                int(
                    min(
                        rows,
                        key=lambda row: (
                            self._gap(row, point) + abs(row - self.row) / self._rows * 20
                        ),
                    )
                )
            )
        else:
            tilt_rad = min(max(self.orbit.tilt_rad + down / 300, 0.2), 1.5)
            self.orbit = Orbit(self.orbit.turn_rad + right / 300, tilt_rad, self.orbit.zoom)

    def scroll(self, rows: float) -> None:
        self.orbit = replace(self.orbit, zoom=min(max(self.orbit.zoom / 1.15**rows, 0.6), 6.0))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        area = canvas.pixels(self.rect)
        if self.mesh is None:
            canvas.box(self.rect, BACKGROUND)
            return
        if self._drawn != (wanted := (self.mesh, self.orbit, area.size)):
            self._drawn, self._picture = wanted, self._render(self.mesh, area.size)
        canvas.surface.blit(self._picture, area)
        with canvas.clipped(self.rect):
            line = self.line(self.row)
            marks.trace(canvas, [(x, y + 2) for x, y in line], theme.NIGHT)
            marks.trace(canvas, line, theme.ACCENT)
            for name, end in (("W", line[0]), ("E", line[-1])):
                canvas.circle(end, 15, theme.ACCENT)
                canvas.text(name, end, theme.NUMBER.sized(18).coloured(theme.NIGHT), "centre")

    def _gap(self, row: float, point: Point) -> float:
        line = np.array(self.line(row))
        fine = np.linspace(line[:-1], line[1:], 1 + 256 // len(line)).reshape(-1, 2)
        return float(np.hypot(*(fine - point).T).min())

    def _render(self, mesh: Mesh, full_size: tuple[int, int]) -> Surface:
        shrink = min(1.0, (_MOST_PIXELS / (full_size[0] * full_size[1])) ** 0.5)
        size = round(full_size[0] * shrink), round(full_size[1] * shrink)
        projected = self.orbit.project(mesh.points, size)
        triangles = mesh.triangles(mesh.squares_in_view(projected, size))
        values = np.dstack([mesh.levels * _LEVELS, (mesh.normals @ _SUN).clip(0) * _SHADES])
        corners = projected.reshape(-1, 3)[triangles, :2]
        pixels, blended = rasterise(
            corners, values.reshape(-1, 2).astype(np.float32)[triangles], size
        )
        level = blended[:, 0].clip(0, _LEVELS - 1).astype(np.intp)
        shade = blended[:, 1].clip(0, _SHADES - 1).astype(np.intp)
        words = np.full(size[0] * size[1], int.from_bytes(bytes(BACKGROUND), "little"), "<u4")
        words[pixels] = self._colours[level * _SHADES + shade]
        picture = pygame.image.frombytes(words.tobytes(), size, "RGBX")
        return picture if size == full_size else pygame.transform.smoothscale(picture, full_size)


def _colours() -> np.typing.NDArray[np.uint32]:
    """A packed pixel for each level and shade. Shadows are blue, as the sky lights them."""
    shares, tints = zip(*_TINTS, strict=True)
    levels = np.linspace(0, 1, _LEVELS)
    tint = np.stack([np.interp(levels, shares, part) for part in np.transpose(tints)], -1)
    light = (0.26, 0.31, 0.44) + np.linspace(0, 1, _SHADES)[:, None] * (0.92, 0.84, 0.64)
    parts = (tint[:, None] * light).clip(0, 255).astype(np.uint32).reshape(-1, 3)
    packed: np.typing.NDArray[np.uint32] = parts @ np.array([1, 1 << 8, 1 << 16], np.uint32)
    return packed
