"""Each part of the state lists its fields once, and that list serves both digests and diffs."""

import hashlib
import struct
from typing import Final, final

from mypy_extensions import i64

DIGEST_BYTES: Final = 16


@final
class Fields:
    """Collects exact values in order. With `named`, it also keeps each under its path."""

    def __init__(self, named: bool) -> None:
        self.named = named
        self.by_name: dict[str, object] = {}
        self.prefix = ""
        self._numbers: list[float] = []
        self._texts: list[str] = []

    def real(self, name: str, value: float) -> None:
        self._numbers.append(value)
        if self.named:
            self.by_name[self.prefix + name] = value

    def whole(self, name: str, value: i64) -> None:
        self._numbers.append(float(value))
        if self.named:
            self.by_name[self.prefix + name] = value

    def flag(self, name: str, value: bool) -> None:
        self._numbers.append(1.0 if value else 0.0)
        if self.named:
            self.by_name[self.prefix + name] = value

    def text(self, name: str, value: str) -> None:
        self._texts.append(value)
        if self.named:
            self.by_name[self.prefix + name] = value

    def enter(self, part: str, number: i64) -> str:
        """Files what follows under one of a row of parts. Returns the prefix to go back to."""
        outer = self.prefix
        if self.named:
            self.prefix = f"{outer}{part} {number}/"
        return outer

    def digest(self) -> bytes:
        return digest_of(pack(self._numbers) + "\0".join(self._texts).encode())


def pack(numbers: list[float]) -> bytes:
    return struct.pack(f"<{len(numbers)}d", *numbers)


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:DIGEST_BYTES]
