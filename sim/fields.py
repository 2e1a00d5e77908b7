"""Each part of the state lists its fields once, and that list serves both digests and diffs."""

import hashlib
from typing import Final, final

from mypy_extensions import i64

from sim.intrinsics import REAL_BYTES, as_float, put_real, real_at, truncated
from sim.rulesets import Ruleset

DIGEST_BYTES: Final = 16

# Whole numbers are folded into one as they come, which is far cheaper than keeping each.
# Both of these are prime, and no product passes 63 bits.
_FOLD_BASE: Final = 32749
_FOLD_BITS: Final = 47
_FOLD_SHORTFALL: Final = 115
_FOLD_MODULUS: Final = (1 << _FOLD_BITS) - _FOLD_SHORTFALL

# A float splits into two whole numbers, with no bit lost between a micrometre and a million km.
_TWO_TO_20: Final = 1048576.0
_TWO_TO_52: Final = 4503599627370496.0


@final
class Fields:
    """Collects exact values in order. With `named`, it also keeps each under its path.

    It starts with `room` for so many floats, and makes more if it must.
    """

    def __init__(self, ruleset: Ruleset, named: bool = False, room: i64 = 8) -> None:
        self.ruleset: Final = ruleset
        self.named = named
        self.by_name: dict[str, object] = {}
        self.prefix = ""
        self._reals: Final = bytearray(room * REAL_BYTES)
        self._room = room
        self._count: i64 = 0
        self._wholes: i64 = 1
        self._texts: Final[list[str]] = []

    def real(self, name: str, value: float) -> None:
        if self._count == self._room:
            self._make_room()
        put_real(self._reals, self._count, value)
        self._count += 1
        if self.named:
            self._name_real(name, value)

    def whole(self, name: str, value: i64) -> None:
        self._wholes = folded(self._wholes, value)
        if self.named:
            self._name_whole(name, value)

    def flag(self, name: str, value: bool) -> None:
        self._wholes = folded(self._wholes, 1 if value else 0)
        if self.named:
            self._name(name, value)

    def text(self, name: str, value: str) -> None:
        self._texts.append(value)
        if self.named:
            self._name(name, value)

    def _make_room(self) -> None:
        self._reals.extend(bytes(3 * self._room * REAL_BYTES))
        self._room *= 4

    def _packed(self) -> bytes:
        return bytes(self._reals[: self._count * REAL_BYTES])

    def _name_real(self, name: str, value: float) -> None:
        """This and the next keep the boxing of a number out of the usual path."""
        self._name(name, value)

    def _name_whole(self, name: str, value: i64) -> None:
        self._name(name, value)

    def _name(self, name: str, value: object) -> None:
        self.by_name[self.prefix + name] = value

    def enter(self, part: str, number: i64) -> str:
        """Files what follows under one of a row of parts. Returns the prefix to go back to."""
        outer = self.prefix
        if self.named:
            self.prefix = f"{outer}{part} {number}/"
        return outer

    def digest(self) -> bytes:
        return digest_of(self._packed() + "\0".join([str(self._wholes), *self._texts]).encode())

    def fingerprint(self) -> i64:
        """Far cheaper than a digest, for the numbers of one thing among thousands."""
        mark, packed = self._wholes, self._packed()
        for index in range(self._count):
            scaled = real_at(packed, index) * _TWO_TO_20
            high = truncated(scaled)
            mark = folded(folded(mark, high), truncated((scaled - as_float(high)) * _TWO_TO_52))
        return mark


def folded(mark: i64, value: i64) -> i64:
    """The remainder of `mark * _FOLD_BASE + value`, found without dividing."""
    total = mark * _FOLD_BASE + value
    rest = (total & ((1 << _FOLD_BITS) - 1)) + (total >> _FOLD_BITS) * _FOLD_SHORTFALL
    return rest if 0 <= rest < _FOLD_MODULUS else rest % _FOLD_MODULUS


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:DIGEST_BYTES]
