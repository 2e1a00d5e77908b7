"""The sandbox's tool: flaming chunks that pour from the mouse, recorded as edits."""

import pygame
from pygame import Event

from flight.edits import chunks
from sim.limits import HIGHEST_PLACE_M
from sim.trig import clamp
from sim.units import TICK_RATE
from viewer.camera.view import View
from viewer.ui.devices import is_click

_PERIOD_TICKS = 4
_THROW_FACTOR = 0.3
_MAX_SPEED_MPS = 120.0


class ChunkTool:
    def __init__(self) -> None:
        self.view: View | None = None  # The last frame's, to turn pixels into metres.
        self._pointer = self._last_pointer = 0, 0
        self._held = False
        self._clicked = False

    def handle(self, event: Event) -> None:
        if hasattr(event, "point"):
            self._pointer = event.pos
        if is_click(event):
            self._held = self._clicked = True
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._held = False

    def let_go(self) -> None:
        self._held = self._clicked = False

    def edits(self, tick: int) -> list[bytes]:
        due = self._clicked or (self._held and tick % _PERIOD_TICKS == 0)
        self._clicked = False
        (last_x, last_y), (x, y) = self._last_pointer, self._pointer
        self._last_pointer = self._pointer
        if not due or self.view is None:
            return []
        # They are thrown the way that the mouse moves.
        mps_per_pixel = _THROW_FACTOR * TICK_RATE / self.view.scale
        vx, vy = (
            clamp(mps_per_pixel * pixels, -_MAX_SPEED_MPS, _MAX_SPEED_MPS)
            for pixels in (x - last_x, last_y - y)
        )
        x_m, y_m = self.view.to_world(x, y)
        return [chunks(x_m, clamp(y_m, 0.0, HIGHEST_PLACE_M), vx, vy, count=2)]
