"""The source for any game on the explicit API that has a `draw(surface)` method."""

from math import floor
from typing import Any

import numpy as np
import pygame
from pygame import Surface

from replay import Playhead, ReplayError
from replay.errors import reason
from replay.times import clock_and_tick
from viewer.source.blur import draw_blurred
from viewer.source.protocol import FrameTime, Size, Stereo

_DEFAULT_SIZE = 1280, 720


class GameSource:
    """Has the game draw at its own `size`, and scales that to fit. It is silent."""

    def __init__(self, playhead: Playhead, subframes: int = 1) -> None:
        self._game: Any = playhead.game
        if not callable(getattr(self._game, "draw", None)):
            name = type(self._game).__name__
            raise ReplayError(f"{name} cannot be watched or filmed: it has no draw(surface) method")
        pygame.font.init()
        self.playhead = playhead
        self._subframes = subframes
        self._picture = Surface(getattr(self._game, "size", _DEFAULT_SIZE), 0, 32)

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        draw_blurred(self._picture, frame, self._subframes, self._draw_at)
        area = self._picture.get_rect().fit(surface.get_rect())
        if area.size != surface.size:
            surface.fill("black")
        surface.blit(pygame.transform.smoothscale(self._picture, area.size), area)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        return np.zeros((2, samples), np.float32)

    def _draw_at(self, time: float) -> None:
        self.playhead.seek(floor(time))
        self._picture.fill("black")  # A frame must not depend on the one drawn before it.
        try:
            self._game.draw(self._picture)
        except Exception as error:
            where = clock_and_tick(self.playhead.tick, self._game.tick_rate)
            raise ReplayError(f"the game failed to draw {where}: {reason(error)}") from error
