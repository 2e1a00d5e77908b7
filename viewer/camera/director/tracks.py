"""The trajectories of things over a range of the history, sampled on the same ticks."""

from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS, History, Rows
from viewer.camera.framing import Floats

_DRIFT_TICKS = 12


class Trajectory(NamedTuple):
    x: Floats
    y: Floats


class Tracks:
    """`ticks` are those of the history's samples, so any two ranges agree where they overlap."""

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
        """The path holds its first position until the thing appears, and its last after it goes.

        If the thing is not in this range and there is no `default`, earlier ticks are searched.
        """
        seen = _positions(self.samples, self._events, thing)
        if default is None and not (len(seen) and seen[0, 0] <= self._first):
            seen = np.concatenate([self._last_before(thing), seen])
        if not len(seen):
            return self.still(*(default or (0.0, 0.0)))
        latest = np.maximum(seen[:, 0].searchsorted(self.ticks, "right") - 1, 0)
        return Trajectory(seen[latest, 1], seen[latest, 2])

    def to_burst(self, victim: int, place: tuple[float, float], tick: int) -> Trajectory:
        """A victim's path as far as its fireball drifts, since the wreck flies on without that."""
        until = np.minimum(self.ticks, tick + _DRIFT_TICKS)
        return Trajectory(*(np.interp(until, self.ticks, it) for it in self.path(victim, place)))

    def model(self, thing: int) -> int | None:
        """The index of a thing's model, if it moves or anything happens to it in this range."""
        models = self.samples["model"][self.samples["thing"] == thing]
        if not len(models):
            models = self._events["model"][self._events["thing"] == thing]
        return int(models[0]) if len(models) else None

    def slots(self, samples: Rows) -> Rows:
        """Returns the index in `ticks` of each sample."""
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
    """Returns rows of tick, x and y in order. Events locate things that are still or just gone."""
    samples = samples.compress(samples["thing"] == thing)
    events = events.compress(events["thing"] == thing)
    seen = np.empty((len(events) + len(samples), 3))
    for column, name in enumerate(("tick", "x", "y")):
        seen[: len(events), column], seen[len(events) :, column] = events[name], samples[name]
    seen[: len(events), 0] += 1
    return seen[seen[:, 0].argsort(kind="stable")]
