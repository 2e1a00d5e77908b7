"""What takes a processor an instruction or two, but mypyc a call or a boxed number.

Each has a twin in `inline.h`, which gcc and clang use instead. The two must give the same bits.
"""

import struct
from typing import Any, Final

from mypy_extensions import i64

REAL_BYTES: Final = 8

_REAL: Final = struct.Struct("<d")


def truncated(value: float) -> i64:
    return int(value)


def floor_within(value: float, most: float) -> i64:
    """Rounded down, from 0 to `most`, which must be a modest number and not negative."""
    return int(min(value, most)) if value > 0.0 else 0


def as_float(value: i64) -> float:
    return float(value)


def real_at(packed: bytes, index: i64) -> float:
    value: float = _REAL.unpack_from(packed, index * REAL_BYTES)[0]
    return value


def put_real(packed: bytearray, index: i64, value: float) -> None:
    _REAL.pack_into(packed, index * REAL_BYTES, value)


def prefetch(items: list[Any], index: i64) -> None:
    """A hint that this item, if there is one, will soon be wanted in the processor's cache."""
