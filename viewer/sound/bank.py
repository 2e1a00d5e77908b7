"""Sounds ready to be mixed, each made when it is first needed."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sim.units import TICK_RATE
from viewer.sound.recipes import LOOPS, ONE_SHOTS
from viewer.sound.synth import filtered
from viewer.source.protocol import SAMPLE_RATE

SAMPLES_PER_TICK = SAMPLE_RATE // TICK_RATE

_FAR_HZ = 800  # Distance removes the frequencies above this.
_LOOP_RMS = 0.25


class Sound:
    """Two rows of samples: the near version and the muffled far one. A one-shot peaks at 1."""

    def __init__(self, name: str) -> None:
        self.looped = name in LOOPS
        wave = LOOPS[name]() if self.looped else ONE_SHOTS[name]()
        rows = np.stack([wave, filtered(wave, 1, _FAR_HZ)])
        if self.looped:
            rows *= _LOOP_RMS / wave.std()
        else:
            rows *= np.minimum(1, np.linspace(6, 0, len(wave))) / np.abs(wave).max()
            rows[:, 0] = 0
        self._rows = rows.astype(np.float16)
        self.ticks = len(wave) // SAMPLES_PER_TICK
        by_tick = rows[0, : self.ticks * SAMPLES_PER_TICK].reshape(self.ticks, -1)
        # The level only falls, so that the voices turned down for this sound come back smoothly.
        self._levels: list[float] = np.maximum.accumulate(by_tick.std(1)[::-1])[::-1].tolist()

    def level(self, age_ticks: float) -> float:
        """Its RMS level at this age."""
        if self.looped:
            return _LOOP_RMS
        return self._levels[max(0, int(age_ticks))] if age_ticks < self.ticks else 0.0

    def samples(self, first: int, count: int) -> NDArray[np.float16]:
        """Returns any range of samples, even before the start or past the end."""
        length = self._rows.shape[1]
        if self.looped:
            first %= length
        if 0 <= first <= length - count:
            return self._rows[:, first : first + count]
        places = np.arange(first, first + count)
        return self._rows.take(places, axis=1, mode="wrap" if self.looped else "clip")


@cache
def sound_named(name: str) -> Sound:
    return Sound(name)


def make_sounds(wanted: Callable[[], bool]) -> None:
    """Makes them ahead of need, for as long as they are wanted. It is meant for a thread."""
    for name in (*LOOPS, *ONE_SHOTS):
        if wanted():
            sound_named(name)
