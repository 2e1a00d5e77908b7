"""Where things were through a stretch of the history, as paths on one grid of ticks."""

from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS, History, Rows
from viewer.camera.framing import Floats


class Trajectory(NamedTuple):
    x: Floats
    y: Floats


class Tracks:
    """The grid is that of the history's samples, so any two stretches agree where they overlap."""

    def __init__(self, history: History, first_tick: int, last_tick: int) -> None:
        self._first = first_tick // SAMPLE_TICKS * SAMPLE_TICKS
        self._history = history
        self.ticks: Floats = np.arange(
            self._first, last_tick + SAMPLE_TICKS, SAMPLE_TICKS, dtype=float
        )
        self.samples = history.samples(self._first, int(self.ticks[-1]) + 1)
        self._events = history.events(self._first, int(self.ticks[-1]))

    def still(self, x: float, y: float) -> Trajectory:
        return Trajectory(np.full_like(self.ticks, x), np.full_like(self.ticks, y))

    def path(self, thing: int, default: tuple[float, float] | None = None) -> Trajectory:
        """A thing waits at its first place until it appears, and stays at its last.

        With no `default` for one that is not seen here, the past is searched for it.
        """
        seen = _positions(self.samples, self._events, thing)
        if default is None and not (len(seen) and seen[0, 0] <= self._first):
            seen = np.concatenate([self._last_before(thing), seen])
        if not len(seen):
            return self.still(*(default or (0.0, 0.0)))
        latest = np.maximum(seen[:, 0].searchsorted(self.ticks, "right") - 1, 0)
        return Trajectory(seen[latest, 1], seen[latest, 2])

    def slots(self, samples: Rows) -> Rows:
        """Where on the grid each of these samples lies."""
        slots: Rows = (samples["tick"] - self._first) // SAMPLE_TICKS
        return slots

    def _last_before(self, thing: int) -> Floats:
        end, span = self._first, 600
        while end > 0:
            history, first = self._history, end - span
            seen = _positions(
                history.samples(first + 1, end + 1), history.events(first, end), thing
            )
            if len(seen):
                return seen[-1:]
            end, span = first, span * 2
        return np.empty((0, 3))


def _positions(samples: Rows, events: Rows, thing: int) -> Floats:
    """Rows of tick, x and y in tick order. Events place what stands still or has just ended."""
    samples, events = samples[samples["thing"] == thing], events[events["thing"] == thing]
    seen = np.concatenate(
        [
            np.column_stack([events["tick"] + 1.0, events["x"], events["y"]]),
            np.column_stack([samples["tick"].astype(float), samples["x"], samples["y"]]),
        ]
    )
    return seen[seen[:, 0].argsort(kind="stable")]
