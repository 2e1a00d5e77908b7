"""The scrubbing window for any game that can draw itself."""

from typing import Protocol, runtime_checkable

import pygame
from pygame import Surface

from replay import Game, Playhead, Recording, ReplayError
from replay.errors import reason
from viewer.gfx.canvas import Canvas
from viewer.ui.timeline.scrubber import Scrubber

_USUAL_SIZE = 1280, 720


@runtime_checkable
class _Draws(Protocol):
    def draw(self, surface: Surface) -> None: ...


class GameScrubber(Scrubber):
    """Calls `game.draw(surface)` on a surface of `game.size`, and fits that to the window."""

    def __init__(self, recording: Recording, game: Game, at_s: float = 0.0) -> None:
        if not isinstance(game, _Draws):
            raise ReplayError(f"{game.name} cannot be watched: it has no draw(surface) method")
        super().__init__(Playhead(recording, game), at_s)
        self._game = game
        self._stage = Surface(getattr(game, "size", _USUAL_SIZE), 0, 32)

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        self.draw_preview(canvas.surface, round(time))

    def draw_preview(self, surface: Surface, tick: int) -> None:
        self.playhead.seek(tick)
        self._stage.fill("black")
        try:
            self._game.draw(self._stage)
        except Exception as error:
            raise ReplayError(f"the game could not draw tick {tick}: {reason(error)}") from error
        area = self._stage.get_rect().fit(surface.get_rect())
        surface.fill("black")
        surface.blit(pygame.transform.smoothscale(self._stage, area.size), area)
