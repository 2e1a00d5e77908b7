"""Takes recordings apart and forges new ones, from docs/format.md and with none of replay/."""

import json
from hashlib import sha256

import zstandard

from tests.support.games import Tally


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def record(tag, payload):
    return tag.encode() + number(len(payload)) + payload


def header(version=1, setup=b"", extra=b"", **changes):
    fields = {
        "game": "tally",
        "ruleset": 1,
        "tick_rate": 60,
        "subsystems": Tally.subsystems,
        "seed": 0,
        "seats": 1,
        "date": "2030-01-02T03:04:05Z",
        "title": "",
        "id": "0123456789abcdef",
    }
    text = json.dumps(fields | changes).encode()
    return b"A22\n" + number(version) + record("H", text) + record("S", setup) + extra


def body(first, ticks, *records):
    return number(first) + number(ticks) + b"".join(records)


def forge(head, *bodies):
    """A file whose checksums and links all hold, whatever is inside."""
    pack = zstandard.ZstdCompressor(1, write_checksum=True).compress
    link, packed = sha256(head).digest()[:8], [pack(head)]
    for content in bodies:
        link = sha256(link + content).digest()[:8]
        packed.append(pack(link + content))
    return b"".join(packed)


def frames(data):
    """The zstd frames of a file, still packed."""
    found = []
    while data:
        unpacker = zstandard.ZstdDecompressor().decompressobj()
        unpacker.decompress(data)
        found.append(data[: len(data) - len(unpacker.unused_data)])
        data = unpacker.unused_data
    return found


def contents(data):
    """The header and the bodies of a file, as `forge` takes them."""
    head, *rest = map(zstandard.decompress, frames(data))
    return [head, *(content[8:] for content in rest)]
