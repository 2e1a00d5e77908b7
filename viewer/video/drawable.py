"""Footage of any game that can draw itself on a surface."""

from math import floor
from typing import Any

import numpy as np
import pygame
from pygame import Surface

from replay import Game, Playhead, Recording, ReplayError
from replay.errors import reason
from replay.loading import load_game
from replay.times import clock_and_tick
from viewer.video.blur import draw_blurred
from viewer.video.plan import KEYFRAME_BYTES, Size, Stereo
from viewer.video.timing import FrameTime

_USUAL_SIZE = 1280, 720


class DrawableFootage:
    """Calls `game.draw(surface)` at the game's own size, and scales that to fit. It is silent."""

    def __init__(self, recording: Recording, game: str, subframes: int) -> None:
        pygame.font.init()
        self._playhead = Playhead(recording, load_game(game)(), budget_bytes=KEYFRAME_BYTES)
        self._subframes = subframes
        self._picture = Surface(picture_size(self._playhead.game), 0, 32)

    def draw(self, surface: Surface, frame_time: FrameTime) -> None:
        draw_blurred(self._picture, frame_time, self._subframes, self._draw_at)
        area = self._picture.get_rect().fit(surface.get_rect())
        if area.size != surface.size:
            surface.fill("black")
        surface.blit(pygame.transform.smoothscale(self._picture, area.size), area)

    def sound(self, size: Size, frame_time: FrameTime, samples: int) -> Stereo:
        return np.zeros((2, samples), np.float32)

    def _draw_at(self, time: float) -> None:
        self._playhead.seek(floor(time))
        game: Any = self._playhead.game
        try:
            game.draw(self._picture)
        except Exception as error:
            where = clock_and_tick(self._playhead.tick, game.tick_rate)
            raise ReplayError(f"the game failed to draw {where}: {reason(error)}") from error


def picture_size(game: Game) -> Size:
    """Raises ReplayError if the game cannot draw."""
    if not callable(getattr(game, "draw", None)):
        raise ReplayError(f"{type(game).__name__} cannot be filmed: it has no draw(surface) method")
    width, height = getattr(game, "size", _USUAL_SIZE)
    return int(width), int(height)
