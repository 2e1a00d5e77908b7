"""The source for any game on the explicit API that has a `draw(surface)` method."""

from collections.abc import Sequence
from math import floor
from pathlib import Path
from time import perf_counter
from typing import Any

import pygame
from pygame import Surface

from replay import Game, Playhead, Recording, ReplayError
from replay.capture import MUSIC, Cue
from replay.errors import reason
from replay.game import UNSAVED
from replay.play.playhead import try_to_save
from replay.times import clock_and_tick
from viewer.source.pictures import PictureSource
from viewer.source.protocol import FrameTime, Size, Stereo

_DEFAULT_SIZE = 1280, 720
_SLICE_S, _SLICE_TICKS = 0.03, 8  # How a window replays a game that cannot be saved.


class GameSource(PictureSource):
    """The game may have a `size`, a `music_file` and `sound_for(event)`; see docs/toolkit.md."""

    playhead: Playhead

    def __init__(
        self, recording: Recording, game: Game, subframes: int = 1, **playhead_options: Any
    ) -> None:
        super().__init__(subframes)
        self._game: Any = game
        if not callable(getattr(game, "draw", None)):
            name = type(game).__name__
            raise ReplayError(f"{name} cannot be watched or filmed: it has no draw(surface) method")
        pygame.font.init()
        self.tick_rate = recording.header.tick_rate
        on_tick = self._cue_sounds if hasattr(game, "sound_for") else None
        self.playhead = Playhead(recording, game, on_tick=on_tick, **playhead_options)
        self._copyable = try_to_save(self.playhead.game) is not UNSAVED
        self._drawn: tuple[int, Surface] | None = None
        self._music = getattr(game, "music_file", None)
        if self._music:
            self.soundtrack.add(Cue(0, 0.0, MUSIC, "play", Path(self._music), loops=-1))

    @property
    def audible(self) -> bool:
        return bool(self._music) or hasattr(self._game, "sound_for")

    @property
    def seeks_quickly(self) -> bool:
        return self._copyable

    def picture(self, time: float) -> Surface:
        tick = min(floor(time), self.playhead.length)
        if self._drawn is None or self._drawn[0] != tick:
            self.playhead.seek(tick)
            picture = Surface(getattr(self._game, "size", _DEFAULT_SIZE), 0, 32)
            try:
                self._game.draw(picture)
            except Exception as error:
                where = clock_and_tick(self.playhead.tick, self.tick_rate)
                raise ReplayError(f"the game failed to draw {where}: {reason(error)}") from error
            self._drawn = tick, picture
        return self._drawn[1]

    def picture_if_ready(self, time: float) -> Surface | None:
        playhead, tick, deadline = self.playhead, floor(time), perf_counter() + _SLICE_S
        if self._copyable:
            return self.picture(tick) if tick <= playhead.indexed else None
        if tick < playhead.tick:
            playhead.seek(0)
        while playhead.tick < min(tick, playhead.length):
            if perf_counter() > deadline:
                return None
            playhead.seek(min(tick, playhead.tick + _SLICE_TICKS))
        return self.picture(tick)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        if self.playhead.indexed < floor(frame.next_time):
            self.playhead.seek(floor(frame.next_time))
        return super().sound(size, frame, samples)

    def _cue_sounds(self, tick: int, events: Sequence[Any]) -> None:
        time_s = tick / self.tick_rate
        for event in events or ():
            try:
                file = self._game.sound_for(event)
                path = None if file is None else Path(file)
            except Exception as error:
                where = clock_and_tick(tick, self.tick_rate)
                raise ReplayError(f"sound_for failed at {where}: {reason(error)}") from error
            if path:
                channel = self.soundtrack.free_channel(time_s)
                self.soundtrack.add(Cue(tick, time_s, channel, "play", path))
