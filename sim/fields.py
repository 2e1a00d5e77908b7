"""Each part of the state lists its fields once, and that list serves both digests and diffs."""

import hashlib
import struct
from typing import Final, final

from mypy_extensions import i64

from sim.rulesets import Ruleset

DIGEST_BYTES: Final = 16

# Whole numbers are folded into one as they come, which is far cheaper than keeping each.
# Both of these are prime, and no product passes 63 bits.
_FOLD_BASE: Final = 32749
_FOLD_MODULUS: Final = (1 << 47) - 115

# A float splits into two whole numbers, with no bit lost between a micrometre and a million km.
_TWO_TO_20: Final = 1048576.0
_TWO_TO_52: Final = 4503599627370496.0


@final
class Fields:
    """Collects exact values in order. With `named`, it also keeps each under its path."""

    def __init__(self, ruleset: Ruleset, named: bool = False) -> None:
        self.ruleset: Final = ruleset
        self.named = named
        self.by_name: dict[str, object] = {}
        self.prefix = ""
        self._reals: Final[list[float]] = []
        self._wholes: i64 = 1
        self._texts: Final[list[str]] = []

    def real(self, name: str, value: float) -> None:
        self._reals.append(value)
        if self.named:
            self._name(name, value)

    def whole(self, name: str, value: i64) -> None:
        self._wholes = folded(self._wholes, value)
        if self.named:
            self._name(name, value)

    def flag(self, name: str, value: bool) -> None:
        self._wholes = folded(self._wholes, 1 if value else 0)
        if self.named:
            self._name(name, value)

    def text(self, name: str, value: str) -> None:
        self._texts.append(value)
        if self.named:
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
        return digest_of(pack(self._reals) + "\0".join([str(self._wholes), *self._texts]).encode())

    def fingerprint(self) -> i64:
        """Far cheaper than a digest, for the numbers of one thing among thousands."""
        mark = self._wholes
        for value in self._reals:
            scaled = value * _TWO_TO_20
            high = int(scaled)
            mark = folded(folded(mark, high), int((scaled - float(high)) * _TWO_TO_52))
        return mark


def folded(mark: i64, value: i64) -> i64:
    return (mark * _FOLD_BASE + value) % _FOLD_MODULUS


def pack(numbers: list[float]) -> bytes:
    return struct.pack(f"<{len(numbers)}d", *numbers)


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:DIGEST_BYTES]
