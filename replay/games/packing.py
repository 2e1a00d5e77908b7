"""Keys, floats and arrays as the one integer that a command is.

The integer's bytes, lowest first, are a tag and a payload. Recordings hold them, so
they never change.
"""

import math
import struct
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from io import BytesIO
from typing import Any

from replay import limits
from replay.errors import ReplayError

_KEYS, _NONE, _BOOL, _INT, _FLOAT, _TEXT, _LIST, _TUPLE, _DICT, _ARRAY, _SCALAR = range(11)
_NUMBER_KINDS = "biufc"  # numpy's letters for booleans, integers, floats and complex numbers.
_VECTORS = ("Vector2", "Vector3")


class HeldKeys(frozenset[int]):
    """The codes of the keys that are down. `keys[code]` reads as it does in pygame."""

    def __getitem__(self, code: int) -> bool:
        return code in self


def pack(value: object) -> int:
    """A command from which `unpack` gives back exactly this value.

    It may be the result of `pygame.key.get_pressed()`, a number, text, None or a numpy array,
    or a list, tuple or dict of those.
    """
    data = _encode(value)
    if len(data) > limits.MAX_COMMAND_BYTES:
        raise ReplayError(
            f"a command holds at most {limits.MAX_COMMAND_BYTES:,} bytes,"
            f" and this takes {len(data):,}"
        )
    return int.from_bytes(data, "little")


def unpack(command: int) -> Any:
    """The value that `pack` was given. The command 0 is a keyboard with no key down."""
    try:
        data = BytesIO(command.to_bytes(limits.MAX_COMMAND_BYTES, "little"))
        value = _decode(data)
        if not any(data.read()):
            return value
    except (ValueError, TypeError, OverflowError, RecursionError, struct.error):
        pass
    raise ReplayError(f"the command {str(command)[:24]} was not made by replay.pack")


def _encode(value: Any) -> bytes:
    kind = type(value)
    from_pygame = kind.__module__.startswith("pygame")
    if isinstance(value, HeldKeys) or kind.__name__ == "ScancodeWrapper":
        codes = sorted(value if isinstance(value, HeldKeys) else _held_keys(value))
        return _counted(_KEYS, len(codes)) + struct.pack(f"<{len(codes)}i", *codes)
    if (
        kind.__module__ == "numpy"
        and hasattr(value, "tobytes")
        and value.dtype.kind in _NUMBER_KINDS
    ):
        tag = _ARRAY if kind.__name__ == "ndarray" else _SCALAR
        shape = struct.pack(f"<{value.ndim}I", *value.shape)
        return _counted(tag, value.ndim) + shape + _encode(value.dtype.str) + bytes(value.tobytes())
    if value is None:
        return bytes([_NONE])
    if isinstance(value, bool):
        return bytes([_BOOL, value])
    if isinstance(value, int):
        size = value.bit_length() // 32 * 4 + 4  # Steps of four keep what follows in its place.
        return _counted(_INT, size) + value.to_bytes(size, "little", signed=True)
    if isinstance(value, float):
        return struct.pack("<Bd", _FLOAT, value)
    if isinstance(value, str):
        text = value.encode(errors="surrogatepass")
        return _counted(_TEXT, len(text)) + text
    if isinstance(value, Mapping):
        return _counted(_DICT, len(value)) + b"".join(map(_encode, value.items()))
    if isinstance(value, list | tuple) or (from_pygame and kind.__name__ in _VECTORS):
        tag = _LIST if isinstance(value, list) else _TUPLE
        return _counted(tag, len(value)) + b"".join(map(_encode, value))
    raise TypeError(
        f"cannot pack a {kind.__name__}; use keys, numbers, text, arrays, lists, tuples or dicts"
    )


def _counted(tag: int, count: int) -> bytes:
    return struct.pack("<BH", tag, min(count, 0xFFFF))  # `pack` refuses what is that long.


def _held_keys(pressed: Any) -> Iterable[int]:
    """By key code, since the position of a key in `pressed` depends on the keyboard's layout."""
    names = vars(sys.modules["pygame.constants"])
    return {code for name, code in names.items() if name.startswith("K_") and pressed[code]}


def _decode(data: BytesIO) -> Any:
    (tag,) = _read(data, "B")
    if tag == _NONE:
        return None
    if tag in (_BOOL, _FLOAT):
        return _read(data, "?" if tag == _BOOL else "d")[0]
    (count,) = _read(data, "H")
    if tag == _KEYS:
        return HeldKeys(_read(data, f"{count}i"))
    if tag == _INT:
        return int.from_bytes(_read(data, f"{count}s")[0], "little", signed=True)
    if tag == _TEXT:
        return _read(data, f"{count}s")[0].decode(errors="surrogatepass")
    if tag in (_LIST, _TUPLE, _DICT):
        members = [_decode(data) for _ in range(count)]
        return members if tag == _LIST else tuple(members) if tag == _TUPLE else dict(members)
    if tag in (_ARRAY, _SCALAR):
        array = _decode_array(data, _read(data, f"{count}I"))
        return array if tag == _ARRAY else array[()]
    raise ValueError(tag)


def _decode_array(data: BytesIO, shape: tuple[int, ...]) -> Any:
    name = _decode(data)
    if not (isinstance(name, str) and name[2:].isdigit() and name[1] in _NUMBER_KINDS):
        raise ValueError(name)
    numpy = import_module("numpy")  # Only a game that packs arrays needs it.
    (content,) = _read(data, f"{math.prod(shape) * int(name[2:])}s")
    return numpy.frombuffer(content, name).reshape(shape).copy()


def _read(data: BytesIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack(f"<{layout}", data.read(struct.calcsize(f"<{layout}")))
