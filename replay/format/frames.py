"""The outer layer: checksummed zstd frames, each chained by a hash to the one before."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import zstandard

from replay import limits
from replay.errors import DamageError

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
CHAIN_HASH_BYTES = 8

_MAX_ZSTD_HEADER_BYTES = 18
_CHECKSUM_BYTES = 4
_RUN_LENGTH_BLOCK = 1
_OWN_BLOCK_BYTES = 64  # A shorter column would not save the size of its own Huffman table.
_SLOW_TO_PACK_BYTES = 256 << 10


class CutShortError(DamageError):
    """The bytes stop inside a frame, as after a crash or while the file is being written."""

    def __init__(self) -> None:
        super().__init__("the file stops in the middle of a frame")


class UnpackedFrame(NamedTuple):
    content: bytes
    end: int
    weight: int


def chain_hash_after(chain_hash: bytes, body: bytes) -> bytes:
    return sha256(chain_hash + body).digest()[:CHAIN_HASH_BYTES]


def pack_frame(columns: Sequence[bytes]) -> bytes:
    """One frame of the columns, joined. Each long column gets its own entropy table."""
    size = sum(map(len, columns))
    level = 19 if _OWN_BLOCK_BYTES < size < _SLOW_TO_PACK_BYTES else 6
    packer = zstandard.ZstdCompressor(level, write_checksum=True).compressobj(size)
    packed = []
    for number, column in enumerate(columns, 1):
        packed.append(packer.compress(column))
        if len(column) >= _OWN_BLOCK_BYTES and number < len(columns):
            packed.append(packer.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK))
    return b"".join([*packed, packer.flush()])


def unpack_frame(data: bytes, start: int, unpacker: zstandard.ZstdDecompressor) -> UnpackedFrame:
    """The frame at `start`. Its size is checked before a byte of it is unpacked."""
    head = data[start : start + _MAX_ZSTD_HEADER_BYTES]
    if not ZSTD_MAGIC.startswith(head[: len(ZSTD_MAGIC)]):
        raise DamageError("what follows is not a frame")
    try:
        declared = zstandard.get_frame_parameters(head)
    except zstandard.ZstdError:
        if len(head) < _MAX_ZSTD_HEADER_BYTES:
            raise CutShortError from None
        raise DamageError("a frame's header is unreadable") from None
    if not declared.has_checksum or declared.content_size in (0, zstandard.CONTENTSIZE_UNKNOWN):
        raise DamageError("a frame lacks its checksum or its size")
    if max(declared.content_size, declared.window_size) > limits.MAX_FRAME_BYTES:
        raise DamageError(f"a frame is past the limit of {limits.MAX_FRAME_BYTES:,} unpacked bytes")
    end, blocks = _skip_blocks(data, start + zstandard.frame_header_size(head))
    try:
        content = unpacker.decompress(data[start:end])
    except zstandard.ZstdError:
        raise DamageError("a frame fails its checksum") from None
    return UnpackedFrame(content, end, len(content) + blocks * limits.ZSTD_BLOCK_WEIGHT)


def _skip_blocks(data: bytes, at: int) -> tuple[int, int]:
    """Where the frame ends, and its number of zstd blocks. The library reports neither."""
    for blocks in range(1, 2 * limits.MAX_FRAME_RECORDS + 1):
        head = int.from_bytes(data[at : at + 3], "little")
        is_last, kind, size = head & 1, head >> 1 & 3, head >> 3
        at += 3 + (1 if kind == _RUN_LENGTH_BLOCK else size)
        if at + _CHECKSUM_BYTES > len(data):
            raise CutShortError
        if is_last:
            return at + _CHECKSUM_BYTES, blocks
    raise DamageError("a frame never ends")
