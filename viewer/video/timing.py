"""Works out which game time each frame of a video shows."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import ceil

from viewer.source.protocol import SAMPLE_RATE, FrameTime

_DIGITS = 6  # Without rounding, tick 30 could be 30.000000000000004 and be drawn from tick 31.


class TimeMap:
    """Maps game time to video time, both in ticks from the start of the recording.

    `speed_at` is called for each tick of `ramps`. Outside that range the speed stays constant.
    """

    def __init__(
        self, speed_at: Callable[[float], float] = lambda _: 1.0, ramps: range = range(0)
    ) -> None:
        self._game = [0]
        self._video = [0.0]
        self._speeds = [speed_at(ramps.start - 0.5)]
        for tick in range(ramps.start, ramps.stop + 1):
            if (speed := speed_at(tick + 0.5)) != self._speeds[-1]:
                self._video.append(self.video_time(tick))
                self._game.append(tick)
                self._speeds.append(speed)

    def video_time(self, game_time: float) -> float:
        step = max(0, bisect_right(self._game, game_time) - 1)
        return self._video[step] + (game_time - self._game[step]) / self._speeds[step]

    def game_time(self, video_time: float) -> float:
        step = max(0, bisect_right(self._video, video_time) - 1)
        return self._game[step] + (video_time - self._video[step]) * self._speeds[step]


@dataclass(frozen=True)
class Segment:
    """An unbroken stretch of the game, from `start` up to but not including `end`, in ticks."""

    start: float
    end: float
    time_map: TimeMap = field(default_factory=TimeMap)

    @property
    def video_ticks(self) -> float:
        return self.time_map.video_time(self.end) - self.time_map.video_time(self.start)


class FrameSchedule:
    """The frames of a list of segments, one segment after another.

    Frames are counted from the start of the recording, wherever a segment starts, so two adjoining
    segments have exactly the frames of one that spans both.
    """

    def __init__(self, segments: Sequence[Segment], tick_rate: int, fps: Fraction) -> None:
        self.segments = segments
        self.fps = fps
        self._frame_ticks = tick_rate / fps
        self._numbers = [range(self._number(s, s.start), self._number(s, s.end)) for s in segments]
        self._firsts = [0, *accumulate(map(len, self._numbers))]

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, frame: int) -> FrameTime:
        index = min(bisect_right(self._firsts, frame), len(self.segments)) - 1
        numbers, time_map = self._numbers[index], self.segments[index].time_map
        done = frame - self._firsts[index]
        time, next_time = (
            round(time_map.game_time(float(number * self._frame_ticks)), _DIGITS)
            for number in (numbers.start + done, numbers.start + done + 1)
        )
        since_s, left_s = float(done / self.fps), float((len(numbers) - done) / self.fps)
        return FrameTime(time, next_time, index, since_s, left_s)

    def frame_at(self, time: float) -> int | None:
        """Returns the first frame at or after a game time, or None if the video skips that time."""
        for index, segment in enumerate(self.segments):
            if segment.start <= time < segment.end:
                into_segment = self._number(segment, time) - self._numbers[index].start
                return self._firsts[index] + into_segment
        return None

    def samples(self, frame: int) -> int:
        """Returns the length of a frame's sound. Integer arithmetic keeps it from drifting."""
        return (frame + 1) * SAMPLE_RATE // self.fps - frame * SAMPLE_RATE // self.fps

    def _number(self, segment: Segment, time: float) -> int:
        return ceil(round(segment.time_map.video_time(time) / self._frame_ticks, _DIGITS))
