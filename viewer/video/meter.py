"""How fast an export is going, and how long it has left."""

from math import ceil
from time import monotonic

from replay import clock


class ProgressMeter:
    def __init__(self) -> None:
        self.done, self.total = 0, 1
        self._first = 0, 0.0  # The speed is measured from the first frame, to leave out start-up.
        self._per_second = 0.0
        self._replay: tuple[float, float] | None = None

    @property
    def share(self) -> float:
        done, total = self._replay or (self.done, self.total)
        return done / total

    def replaying(self, done_s: float, total_s: float) -> None:
        self._replay = done_s, total_s

    def advance(self, done: int, total: int) -> None:
        if done < self.done or not self.done:
            self._first = done, monotonic()
        elif done > self.done:
            self._per_second = (done - self._first[0]) / max(monotonic() - self._first[1], 1e-6)
        self.done, self.total = done, total
        self._replay = None

    def __str__(self) -> str:
        if self._replay:
            return "Replaying, {} of {}".format(*(clock(int(it), 1) for it in self._replay))
        if not self._per_second:
            return "Starting"
        left = clock(ceil((self.total - self.done) / self._per_second), 1)
        return f"{self._per_second:.0f} frames a second, {left} left"
