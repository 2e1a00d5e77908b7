"""The overview of the whole map under the view. A click or a drag moves the camera."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import Color, FRect, Surface

from flight.terrain.landscape import Heights
from sim.scene import Scene
from sim.units import SIDES
from viewer.editor.overlay import draw_outline
from viewer.editor.state import EditorState
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets import Widget

_LOW_M, _MIN_HIGH_M = -110.0, 320.0
_SKY, _SEA, _LAND, _BED = (20, 30, 46), (30, 78, 122), (104, 140, 96), (52, 62, 74)
_SHADES = 16
_PALETTE = [
    Color(behind).lerp(solid, shade / (_SHADES - 1))
    for behind, solid in ((_SKY, _LAND), (_SEA, _BED))
    for shade in range(_SHADES)
]


class MapOverview(Widget):
    height = 0.0

    def __init__(self, state: EditorState, on_move: Callable[[float], object]) -> None:
        super().__init__()
        self._state, self._on_move = state, on_move
        self._ground: Heights | None = None
        self._high_m = _MIN_HIGH_M
        self._scene: Scene | None = None
        self._profile = self._picture = Surface((1, 1))

    def press(self, point: Point) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        share = min(max((point[0] - self.rect.left) / self.rect.width, 0.0), 1.0)
        self._on_move(share * self._state.draft.length_m)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        state, area = self._state, canvas.pixels(self.rect)
        if state.preview.ground is not self._ground or self._picture.size != area.size:
            self._ground, self._scene = state.preview.ground, None
            self._high_m = max(1.25 * float(self._ground.max()), _MIN_HIGH_M)
            self._profile = profile(self._ground, area.size, self._high_m)
        if (scene := state.source.scene()) is not self._scene:
            self._scene = scene
            self._draw_dots(scene, max(round(5 * canvas.unit), 2))
        canvas.surface.blit(self._picture, area)
        across = self.rect.width / state.draft.length_m
        left, _, right, _ = state.view.bounds
        seen = FRect(self.rect.left + left * across, self.rect.top, (right - left) * across, 999)
        draw_outline(canvas, seen.clip(self.rect), theme.WHITE, 0.12)

    def _draw_dots(self, scene: Scene, side_px: int) -> None:
        area, top_m = self._profile.get_rect(), 0.85 * self._high_m
        across = (area.width - side_px) / self._state.draft.length_m / side_px
        up = area.height / (self._high_m - _LOW_M)
        sea_row = area.bottom + _LOW_M * up - side_px
        cells = {(int(it.x * across), it.side, it.domain): it.y for it in scene.things if it.domain}
        dots = [_dot(side, side_px) for side in range(len(SIDES))]
        self._picture = self._profile.copy()
        self._picture.fblits(
            [
                (dots[side], (cell * side_px, sea_row - (y if y < top_m else top_m) * up))
                for (cell, side, _), y in cells.items()
            ]
        )


def _dot(side: int, side_px: int) -> Surface:
    dot = Surface((side_px, side_px), 0, 32)
    dot.fill(SIDE_COLOURS[side])
    return dot


def profile(heights: Heights, size: tuple[int, int], high_m: float) -> Surface:
    """The ground and the sea from the side, with a smooth edge."""
    width, height = size
    ground = np.interp(np.linspace(0, 1, width), np.linspace(0, 1, len(heights)), heights)[:, None]
    levels = np.linspace(high_m, _LOW_M, height)[None, :]
    cover = ((ground - levels) * height / (high_m - _LOW_M) + 0.5).clip(0, 1)
    picture = Surface(size, 0, 8)
    picture.set_palette(_PALETTE)
    shades = (cover * (_SHADES - 1)).astype(np.uint8) + (levels < 0) * np.uint8(_SHADES)
    pygame.surfarray.blit_array(picture, shades)
    return picture.convert(32)
