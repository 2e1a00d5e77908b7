"""A small grid of a height image, which lets the 3D view show the land beside the flight line.

It is no part of the rules. docs/format.md gives its bytes.
"""

import base64
import struct
import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np

from flight.terrain.landscape import Heights
from sim.limits import LOWEST_GROUND_M

MAX_SIDE = 128
MAX_RELIEF_M = 3000.0

_HEAD = struct.Struct("<4sHHfff")
_MAGIC = b"RLF1"
_MAX_BYTES = _HEAD.size + 2 * MAX_SIDE**2


@dataclass(frozen=True, eq=False)
class Relief:
    """Rows run from the image's top, and columns from x = 0 to `length_m`.

    `aspect` is the image's height over its width. `line` is where the flight line crosses it,
    from 0 at the top to 1 at the bottom. `alone` puts open sea round it, as in a preview.
    """

    heights_m: Heights
    aspect: float
    line: float
    length_m: float = 12_000.0
    alone: bool = False

    def to_bytes(self) -> bytes:
        """Each height is in whole metres, less the one before it, which packs well."""
        metres = np.ceil(self.heights_m.clip(LOWEST_GROUND_M, MAX_RELIEF_M))
        head = _HEAD.pack(_MAGIC, *metres.shape, self.aspect, self.line, self.length_m)
        return head + bytes(np.diff(metres.ravel(), prepend=0).astype("<i2"))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self | None:
        """None for anything else. The flight does not depend on it, so that is no error."""
        if len(data) < _HEAD.size:
            return None
        magic, rows, columns, aspect, line, length_m = _HEAD.unpack_from(data)
        if not (
            magic == _MAGIC
            and 2 <= min(rows, columns) <= max(rows, columns) <= MAX_SIDE
            and len(data) == _HEAD.size + 2 * rows * columns
            and 1e-6 <= aspect <= 1e6
            and 0 <= line <= 1
            and 1 <= length_m <= 1e6
        ):
            return None
        metres = np.frombuffer(data, "<i2", offset=_HEAD.size).cumsum(dtype=float)
        heights_m = metres.clip(LOWEST_GROUND_M, MAX_RELIEF_M).reshape(rows, columns)
        return cls(heights_m, aspect, line, length_m)

    def to_text(self) -> str:
        """For a mission file."""
        return base64.b64encode(zlib.compress(self.to_bytes(), 9)).decode()

    @classmethod
    def from_text(cls, text: str) -> Self | None:
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), _MAX_BYTES + 1)
        except (ValueError, zlib.error):
            return None
        return cls.from_bytes(data)
