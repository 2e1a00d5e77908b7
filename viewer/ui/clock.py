"""How much of the wall clock's time each frame of a window is given."""

import time

FRAME_S = 1 / 60

# A longer gap between frames means that the machine slept or the process was stopped.
SLEEP_S = 2.0
# The most time that one frame passes on, so that a stall brings no burst of ticks.
MAX_FRAME_S = 0.25


class Stopwatch:
    """Some systems stop the steady clock while they sleep, so it reads the wall clock too."""

    def __init__(self) -> None:
        self._start = self._clocks()

    def running_s(self) -> float:
        return time.perf_counter() - self._start[0]

    def lap(self) -> float:
        """The time to pass on to a frame: SLEEP_S after a gap that was not spent working."""
        start, self._start = self._start, self._clocks()
        steady_s, wall_s, working_s = (b - a for a, b in zip(start, self._start, strict=True))
        return SLEEP_S if wall_s - working_s > SLEEP_S else min(steady_s, MAX_FRAME_S)

    @staticmethod
    def _clocks() -> tuple[float, float, float]:
        return time.perf_counter(), time.time(), time.thread_time()
