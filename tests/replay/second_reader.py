"""A reader of `.a22` files written from docs/format.md, sharing no code with `replay`.

It shows that the page is enough. It does not enforce the limits, so give it only trusted files.
"""

import hashlib
import json
from dataclasses import dataclass, field

import zstandard

MAGIC = b"A22\n"
OPTIONAL = 0x20


class DamageError(Exception):
    """A frame cannot be trusted."""


class TooNewError(Exception):
    """The file needs a later reader."""


@dataclass
class Contents:
    header: dict
    setup: bytes
    commands: list = field(default_factory=list)  # for each tick, one for each seat
    edits: list = field(default_factory=list)  # (tick, bytes), in the order that they apply
    check_bytes: bytes = b""
    end: dict | None = None
    complete: bool = False


class Cursor:
    def __init__(self, data):
        self.rest = data

    def take(self, size):
        if size > len(self.rest):
            raise DamageError("short of bytes")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def number(self):
        value = 0
        for shift in range(0, 35, 7):
            (byte,) = self.take(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise DamageError("a number of more than 5 bytes")

    def records(self):
        while self.rest:
            tag = self.take(1)
            payload = self.take(self.number())
            if tag in b"HSCEDZ":
                yield tag, payload
            elif not tag[0] & OPTIONAL:
                raise TooNewError(tag)


def read(data):
    """The good part of a file's bytes."""
    content, data = _unpack_frame(data)
    contents = _read_first_frame(content)
    link = _short_hash(content)
    try:
        while contents.end is None:
            content, data = _unpack_frame(data)
            link = _short_hash(link + content[8:])
            if link != content[:8]:
                raise DamageError("the chain is broken")
            _add_frame(contents, Cursor(content[8:]))
    except DamageError:
        return contents
    contents.complete = not data
    return contents


def check_bytes(digests_by_second):
    """What the `D` records hold for a game that gave these digests, a row for each second."""
    running, result = {}, bytearray()
    for digests in digests_by_second:
        for subsystem, digest in enumerate(digests):
            running[subsystem] = _short_hash(running.get(subsystem, b"") + digest)
            result.append(running[subsystem][0])
    return bytes(result)


def printed_digest(end):
    """The single digest that `a22 info` and `a22 verify` print."""
    hashes = (hashlib.sha256(bytes.fromhex(digest)).digest() for digest in end["digests"])
    return hashlib.sha256(b"".join(hashes)).hexdigest()


def _short_hash(data):
    return hashlib.sha256(data).digest()[:8]


def _unpack_frame(data):
    unpacker = zstandard.ZstdDecompressor().decompressobj()
    try:
        if not zstandard.get_frame_parameters(data).has_checksum:
            raise DamageError("no checksum")
        content = unpacker.decompress(data)
    except zstandard.ZstdError as error:
        raise DamageError(error) from error
    if not unpacker.eof:
        raise DamageError("cut short")
    return content, unpacker.unused_data


def _read_first_frame(content):
    cursor = Cursor(content)
    if cursor.take(4) != MAGIC:
        raise DamageError("not a recording")
    if (version := cursor.number()) != 1:
        raise TooNewError(version)
    records = dict(cursor.records())
    return Contents(json.loads(records[b"H"]), records[b"S"])


def _add_frame(contents, cursor):
    first, count = cursor.number(), cursor.number()
    if first != len(contents.commands):
        raise DamageError("the wrong first tick")
    commands = [[0] * contents.header["seats"] for _ in range(count)]
    edits, checks, end = [], b"", None
    for tag, payload in cursor.records():
        if tag == b"C":
            _flip_lane(commands, Cursor(payload))
        elif tag == b"E":
            edit = Cursor(payload)
            edits.append((first + edit.number(), edit.rest))
        elif tag == b"D":
            checks = payload
        elif tag == b"Z":
            end = json.loads(payload)
    contents.commands += map(tuple, commands)
    contents.edits += sorted(edits, key=lambda edit: edit[0])
    contents.check_bytes += checks
    contents.end = end


def _flip_lane(commands, cursor):
    seat, lane = cursor.number(), cursor.number()
    gaps = cursor.take(len(cursor.rest) // 2)
    offset = -1
    for gap, flip in zip(gaps, cursor.rest, strict=True):
        offset += gap + 1
        if offset >= len(commands):
            raise DamageError("a change outside its frame")
        mask = flip << 8 * (lane - 1) if lane else -flip
        for of_tick in commands[offset:]:
            of_tick[seat] ^= mask
