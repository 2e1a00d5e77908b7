"""Random numbers from integers alone. No product passes 63 bits, so both engines agree."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.intrinsics import as_float

_MASK: Final = 0xFFFFFFFF
_GOLDEN_STEP: Final = 0x9E3779B9


def scramble(value: i64) -> i64:
    """A one-to-one shuffle of 32 bits."""
    value &= _MASK
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _MASK
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _MASK
    return value ^ (value >> 15)


@final
@mypyc_attr(acyclic=True)
class Rng:
    """One stream. The nth number depends on the key and on n alone."""

    def __init__(self, key: i64, drawn: i64) -> None:
        self.key = key
        self.drawn = drawn

    def clone(self) -> Rng:
        return Rng(self.key, self.drawn)

    def fields(self, out: Fields) -> None:
        out.whole("key", self.key)
        out.whole("drawn", self.drawn)

    def fraction(self) -> float:
        """From 0 up to, but not including, 1."""
        self.drawn = (self.drawn + 1) & 0x7FFFFFFF
        return as_float(scramble(scramble(self.drawn * _GOLDEN_STEP) ^ self.key)) / 4294967296.0

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def spread(self, width: float) -> float:
        """Within `width` of zero, and more often near it."""
        first = self.fraction()
        return (first - self.fraction()) * width

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability


def seeded(seed: int, stream: i64) -> Rng:
    """One of a seed's independent streams. Every bit of the seed counts, whatever its size."""
    key = scramble(stream * 2 + (2 if seed < 0 else 1))
    rest = abs(seed)
    while True:
        key = scramble(key + i64(rest & _MASK) + _GOLDEN_STEP)
        rest >>= 32
        if rest == 0:
            return Rng(key, 0)
