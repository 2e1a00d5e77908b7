"""Measures the time that passes between a window's frames."""

import time

FRAME_S = 1 / 60

# A longer gap between frames means that the machine slept or the process was stopped.
SLEEP_S = 2.0
# A frame's time is capped, so that a stall does not cause a burst of ticks.
MAX_FRAME_S = 0.25


class Stopwatch:
    """Some systems stop the steady clock while they sleep, so it reads the wall clock too."""

    def __init__(self) -> None:
        self._start = self._clocks()

    def running_s(self) -> float:
        return time.perf_counter() - self._start[0]

    def lap(self) -> float:
        """The time since the last lap, or SLEEP_S if the process was suspended meanwhile."""
        start, self._start = self._start, self._clocks()
        steady_s, wall_s, working_s = (b - a for a, b in zip(start, self._start, strict=True))
        return SLEEP_S if wall_s - working_s > SLEEP_S else min(steady_s, MAX_FRAME_S)

    @staticmethod
    def _clocks() -> tuple[float, float, float]:
        return time.perf_counter(), time.time(), time.thread_time()
