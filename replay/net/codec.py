"""Messages as bytes: a kind, a length, then the fields as their annotations describe them.

A number is a varint. Text, bytes and a sequence each follow their count.
"""

import struct
from collections.abc import Iterator
from typing import Any, get_args

from replay.errors import ReplayError
from replay.format.records import number
from replay.net.messages import Message

KINDS: tuple[type[Message], ...] = get_args(Message)
HEAD = struct.Struct("!BI")

_MAX_NUMBER = 2**64 - 1
_MAX_NUMBER_BYTES = 10


class PeerError(ReplayError):
    """A peer broke the protocol. The message follows the peer's name, as in "sent ..."."""


def encode(message: Message) -> bytes:
    body = b"".join(_encode_value(message))
    return HEAD.pack(KINDS.index(type(message)), len(body)) + body


def decode(kind: type[Message], body: bytes) -> Message:
    message: Message
    try:
        message, end = _read(kind, body, 0)
    except ValueError:
        end = -1
    if end != len(body):
        raise PeerError("sent a malformed message")
    return message


def _encode_value(value: object) -> Iterator[bytes]:
    if isinstance(value, str):
        value = value.encode(errors="replace")
    if isinstance(value, int) and 0 <= value <= _MAX_NUMBER:
        yield number(value)
    elif isinstance(value, bytes):
        yield number(len(value)) + value
    elif isinstance(value, tuple):
        if type(value) is tuple:  # A NamedTuple needs no count, since its class gives it.
            yield number(len(value))
        for item in value:
            yield from _encode_value(item)
    else:
        raise ValueError(f"cannot send {value!r}; a number must fit 64 bits, with no sign")


def _read(shape: Any, body: bytes, at: int) -> tuple[Any, int]:
    if hasattr(shape, "_fields"):
        fields, at = _read_each([shape.__annotations__[name] for name in shape._fields], body, at)
        return shape(*fields), at
    count, at = _read_number(body, at)
    maximum = _MAX_NUMBER if shape is int else 1 if shape is bool else len(body) - at
    if count > maximum:
        raise ValueError("out of range")
    if shape in (int, bool):
        return shape(count), at
    if shape in (bytes, str):
        data = body[at : at + count]
        return data if shape is bytes else data.decode(), at + count
    return _read_each([get_args(shape)[0]] * count, body, at)


def _read_number(body: bytes, at: int) -> tuple[int, int]:
    """Reads a 64-bit varint. The file format's varints are too short for a seed."""
    value = 0
    for place, byte in enumerate(body[at : at + _MAX_NUMBER_BYTES]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, at + place + 1
    raise ValueError("a number does not end")


def _read_each(shapes: list[Any], body: bytes, at: int) -> tuple[tuple[Any, ...], int]:
    values = []
    for shape in shapes:
        value, at = _read(shape, body, at)
        values.append(value)
    return tuple(values), at
