"""Works out which game time each frame of a video shows."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from math import ceil

from viewer.source.protocol import SAMPLE_RATE, FrameTime

_DIGITS = 6  # Without rounding, a range could end on frame 30.000000000000004 and gain a frame.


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


class FrameSchedule:
    """The frames from `start` up to but not including `end`, in ticks of video.

    Frames are counted from 0, wherever the range starts, so two adjoining ranges have exactly the
    frames of one that spans both.
    """

    def __init__(self, start: float, end: float, tick_rate: int, fps: Fraction) -> None:
        self.fps = fps
        self._start, self._end = start, end
        self._frame_ticks = tick_rate / fps
        self._numbers = range(self._number(start), self._number(end))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, frame: int) -> FrameTime:
        number = self._numbers[frame]
        return FrameTime(float(number * self._frame_ticks), float((number + 1) * self._frame_ticks))

    def frame_at(self, time: float) -> int | None:
        """Returns the first frame at or after a time, or None if the time is out of range."""
        return self._number(time) - self._numbers.start if self._start <= time < self._end else None

    def samples(self, frame: int) -> int:
        """Returns the length of a frame's sound. Integer arithmetic keeps it from drifting."""
        return (frame + 1) * SAMPLE_RATE // self.fps - frame * SAMPLE_RATE // self.fps

    def _number(self, time: float) -> int:
        return ceil(round(time / self._frame_ticks, _DIGITS))
