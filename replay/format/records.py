"""The inner layer: numbers, and tagged records with lengths."""

from enum import IntEnum

from replay import limits
from replay.errors import DamageError, UnsupportedError

_OPTIONAL = 0x20  # The bit that makes a letter lower case.
_MAX_NUMBER_BYTES = 5


class Tag(IntEnum):
    HEADER = ord("H")
    SETUP = ord("S")
    COMMANDS = ord("C")
    EDIT = ord("E")
    DIGESTS = ord("D")
    END = ord("Z")
    ATTACHMENT = ord("a")


_KNOWN = frozenset(Tag)


def number(value: int) -> bytes:
    """Unsigned LEB128: seven bits a byte, lowest first."""
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """The number at an offset, and the offset after it."""
    if at < len(data) and data[at] < 0x80:  # Nearly all are this small.
        return data[at], at + 1
    value = shift = 0
    for byte in data[at : at + _MAX_NUMBER_BYTES]:
        at += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, at
        shift += 7
    raise DamageError("a number is malformed")


def record(tag: int, *columns: bytes) -> list[bytes]:
    """A record whose payload is the columns, which stay apart so that they pack well."""
    return [bytes([tag]) + number(sum(map(len, columns))), *columns]


def read_records(data: bytes, at: int) -> list[tuple[int, bytes]]:
    """The tag and payload of every record from an offset on."""
    records: list[tuple[int, bytes]] = []
    while at < len(data) and len(records) <= limits.MAX_FRAME_RECORDS:
        tag = data[at]
        if tag not in _KNOWN and not tag & _OPTIONAL:
            raise UnsupportedError(f"needs a newer version (it has a record of type {tag})")
        size, at = read_number(data, at + 1)
        if at + size > len(data):
            raise DamageError("a record runs past its frame")
        records.append((tag, data[at : at + size]))
        at += size
    limits.require(len(records), limits.MAX_FRAME_RECORDS, "records in a frame")
    return records


def skip(tag: int) -> None:
    """Pass over a record that the caller has no use for, if it is optional."""
    if not tag & _OPTIONAL:
        raise DamageError(f"a record of type {chr(tag)} is out of place")
