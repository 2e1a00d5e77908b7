"""The source for a captured program.

Its frames last as long as they did in play, so its ticks are milliseconds as played, not frames.
"""

from bisect import bisect_right
from itertools import groupby
from math import ceil
from typing import NamedTuple

from pygame import Surface

from replay.capture import CaptureLog, CapturePlayer, Cue, Frame
from replay.capture.hook.clock import FRAME
from viewer.source.pictures import PictureSource
from viewer.source.protocol import FrameTime, Size, Stereo

TICK_RATE = 1000

_LAST_FRAME_MS = 16  # The log does not say how long the last frame stayed.
_MAX_DRAWING_MS = 500


class TimedFault(NamedTuple):
    tick: int
    message: str

    def __str__(self) -> str:
        return self.message


class CapturePlayhead:
    """A player as a `Seekable`, in milliseconds."""

    def __init__(self, player: CapturePlayer) -> None:
        self.recording = player.log.recording
        self.frame_times = frame_times(player.log)
        self._player = player
        self._tick = 0

    @property
    def tick(self) -> int:
        return self._tick

    @property
    def indexed(self) -> int:
        return self._end_of(self._player.indexed)

    @property
    def length(self) -> int:
        return self._end_of(self._player.length)

    @property
    def divergence(self) -> TimedFault | None:
        fault = self._player.fault
        if fault is None or fault.failed:
            return None
        return TimedFault(round(self._player.time_at(fault.tick) * TICK_RATE), fault.message)

    @property
    def failure(self) -> TimedFault | None:
        fault = self._player.fault
        return TimedFault(self.length, fault.message) if fault and fault.failed else None

    def frame_at(self, time: float) -> int:
        return min(max(0, bisect_right(self.frame_times, time) - 1), self._player.length)

    def seek(self, tick: int) -> None:
        self._player.seek(self.frame_at(tick))
        self._tick = min(tick, self.length)

    def index(self, seconds: float) -> bool:
        return self._player.index(seconds)

    def _end_of(self, frame: int) -> int:
        times = self.frame_times
        return ceil(times[frame + 1] if frame + 1 < len(times) else times[-1] + _LAST_FRAME_MS)


class CaptureSource(PictureSource):
    playhead: CapturePlayhead
    tick_rate = TICK_RATE

    def __init__(self, player: CapturePlayer, subframes: int = 1) -> None:
        super().__init__(subframes)
        self.player = player
        self.playhead = CapturePlayhead(player)
        self.frame_times = self.playhead.frame_times
        self._cued = 0
        self._shown: tuple[Frame, Surface] | None = None

    @property
    def audible(self) -> bool:
        return any(cue.file for cue in self.player.cues)

    @property
    def seeks_quickly(self) -> bool:
        return self.player.forks

    @property
    def problem(self) -> str | None:
        return self.player.log.problem

    @property
    def warnings(self) -> list[str]:
        return [*self.player.log.warnings, *super().warnings]

    def picture(self, time: float) -> Surface:
        self.player.seek(self.playhead.frame_at(time))
        return self._as_surface(self.player.frame)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        self._follow_cues()
        return super().sound(size, frame, samples)

    def close(self) -> None:
        self.player.close()

    def _follow_cues(self) -> None:
        for cue in self.player.cues[self._cued :]:
            self.soundtrack.add(_with_its_frame(cue, self.player.log))
            self._cued += 1

    def _as_surface(self, frame: Frame) -> Surface:
        if self._shown is None or self._shown[0] is not frame:
            self._shown = frame, Surface(frame.size, 0, 32)
            self._shown[1].get_buffer().write(frame.pixels)
        return self._shown[1]


def frame_times(log: CaptureLog) -> list[float]:
    """Frames that share a millisecond are set apart by fractions, so that each can be shown."""
    times: list[float] = []
    for ms, same in groupby(round(log.time_at(frame) * TICK_RATE) for frame in range(log.frames)):
        count = len(list(same))
        first = 1 - count if ms else 0
        times += [ms + step / (2 * count) for step in range(first, first + count)]
    return times


def _with_its_frame(cue: Cue, log: CaptureLog) -> Cue:
    """A sound that began while a slow frame was being drawn is moved to when that frame shows."""
    shown_s = log.time_at(cue.tick)
    drawing_ms = sum(it.value for it in log.answers[cue.tick] if it.question == FRAME)
    during = 0 < round((shown_s - cue.time_s) * TICK_RATE) <= drawing_ms <= _MAX_DRAWING_MS
    return cue._replace(time_s=shown_s) if during else cue


def played_ticks(log: CaptureLog) -> int:
    """The length of its source, if the game replays to the end."""
    return round(log.seconds * TICK_RATE) + _LAST_FRAME_MS
