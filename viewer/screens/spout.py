"""The sandbox's toy: flaming chunks that pour from the mouse, recorded as edits."""

import pygame
from pygame import Event

from flight.edits import chunks
from viewer.camera.view import View
from viewer.devices import is_click

_PERIOD_TICKS = 4


class Spout:
    def __init__(self) -> None:
        self.view: View | None = None  # That of the last frame, which is what the mouse points at.
        self._pointer = 0, 0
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
        return [chunks(*self.view.to_world(*self._pointer))] if due and self.view else []
