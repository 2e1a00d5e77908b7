"""The whole map in a strip, with the part that is in view. A click or a drag goes there."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from flight.landscape import Heights
from viewer.draw import theme
from viewer.draw.canvas import Canvas, Point
from viewer.draw.palette import SIDE_COLOURS
from viewer.editor.desk import Desk
from viewer.editor.marks import outline
from viewer.widgets import Widget

_LOW_M, _HIGH_M = -110.0, 620.0
_SKY, _SEA, _LAND, _BED = (20, 30, 46), (30, 78, 122), (104, 140, 96), (52, 62, 74)


class Overview(Widget):
    height = 0.0

    def __init__(self, desk: Desk, on_move: Callable[[float], object]) -> None:
        super().__init__()
        self._desk, self._on_move = desk, on_move
        self._ground: Heights | None = None
        self._picture = Surface((1, 1))

    def press(self, point: Point) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        share = min(max((point[0] - self.rect.left) / self.rect.width, 0.0), 1.0)
        self._on_move(share * self._desk.draft.length_m)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        desk, area = self._desk, canvas.pixels(self.rect)
        if desk.stage.ground is not self._ground or self._picture.size != area.size:
            self._ground, self._picture = desk.stage.ground, profile(desk.stage.ground, area.size)
        canvas.surface.blit(self._picture, area)
        across = self.rect.width / desk.draft.length_m
        self._draw_dots(canvas, area)
        left, _, right, _ = desk.view.bounds
        seen = FRect(self.rect.left + left * across, self.rect.top, (right - left) * across, 999)
        outline(canvas, seen.clip(self.rect), theme.WHITE, 0.12)

    def _draw_dots(self, canvas: Canvas, area: Rect) -> None:
        side_px = max(round(5 * canvas.unit), 2)
        across = (area.width - side_px) / self._desk.draft.length_m / side_px
        up = area.height / (_HIGH_M - _LOW_M)
        things = self._desk.showing.scene().things
        dots = {(int(it.x * across), it.side, it.domain): it.y for it in things if it.domain}
        for (cell, side, _), y in dots.items():
            top = area.bottom - (min(y, 560.0) - _LOW_M) * up - side_px
            dot = Rect(area.left + cell * side_px, top, side_px, side_px).clip(area)
            canvas.surface.fill(SIDE_COLOURS[side], dot)


def profile(heights: Heights, size: tuple[int, int]) -> Surface:
    """The ground and the sea from the side, with a smooth edge."""
    width, height = size
    ground = np.interp(np.linspace(0, 1, width), np.linspace(0, 1, len(heights)), heights)[:, None]
    levels = np.linspace(_HIGH_M, _LOW_M, height)[None, :]
    cover = ((ground - levels) * height / (_HIGH_M - _LOW_M) + 0.5).clip(0, 1)[..., None]
    behind = np.where(levels[..., None] < 0, _SEA, _SKY)
    solid = np.where(levels[..., None] < 0, _BED, _LAND)
    return pygame.surfarray.make_surface((behind + (solid - behind) * cover).astype(np.uint8))
