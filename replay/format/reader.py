"""Reads a file frame by frame, accepting each only if it is whole and its hash matches."""

import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import zstandard

from replay import limits
from replay.errors import DamageError, ReplayError, UnsupportedError, reason
from replay.format.frames import (
    CHAIN_HASH_BYTES,
    ZSTD_MAGIC,
    UnpackedFrame,
    chain_hash_after,
    unpack_frame,
)
from replay.format.header import End, decode_end, decode_header
from replay.format.records import Tag, read_number, read_records
from replay.format.spans import PackedSpan, decode_span

_OPEN_RETRIES = 10 if sys.platform == "win32" else 0
_OPEN_RETRY_S = 0.02


def _open_patiently(path: Path) -> BinaryIO:
    """Windows refuses to open a file during the moment in which its recorder replaces it."""
    for _ in range(_OPEN_RETRIES):
        with suppress(PermissionError):
            return path.open("rb")
        time.sleep(_OPEN_RETRY_S)
    return path.open("rb")


class Reader:
    """The good part of a file. `damage` says why reading stopped, unless at a clean end."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.spans: list[PackedSpan] = []
        self.end: End | None = None
        self.damage: str | None = None
        self._unpacker = zstandard.ZstdDecompressor()
        self._weight = 0
        start = self._read(0, len(ZSTD_MAGIC))
        if not start or not ZSTD_MAGIC.startswith(start):
            raise ReplayError(f"{path}: {'not a recording' if start else 'the file is empty'}")
        data = self._read(0, limits.MAX_FILE_WEIGHT)
        try:
            frame = unpack_frame(data, 0, self._unpacker)
            self.header = decode_header(frame.content)
        except DamageError as error:
            raise ReplayError(f"{path}: no readable header: {error}") from None
        except UnsupportedError as error:
            raise UnsupportedError(f"{path}: {error}") from None
        self._chain_hash = chain_hash_after(b"", frame.content)
        self._weight = frame.weight
        # The last good frame and its offset show whether the file is still the one being read.
        self._last_frame, self._last_offset = data[: frame.end], 0
        self._read_frames(data, frame.end)

    @property
    def ticks(self) -> int:
        return self.spans[-1].stop if self.spans else 0

    def resume(self) -> bool:
        """Read what was appended. False if the file was rewritten, and must be read afresh."""
        data = self._read(self._last_offset, limits.MAX_FILE_WEIGHT)
        if not data.startswith(self._last_frame):
            return False
        self._read_frames(data, len(self._last_frame))
        return True

    def _read(self, offset: int, maximum: int) -> bytes:
        try:
            status = self.path.stat()
            if not stat.S_ISREG(status.st_mode):  # Opening a pipe could wait for ever.
                kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
                raise ReplayError(f"{self.path}: {kind}, not a recording")
            with _open_patiently(self.path) as file:
                file.seek(offset)
                return file.read(max(0, min(maximum, status.st_size - offset)))
        except OSError as error:
            raise ReplayError(f"{self.path}: {reason(error)}") from None

    def _read_frames(self, data: bytes, at: int) -> None:
        base = self._last_offset
        try:
            while at < len(data):
                if self.end is not None:
                    raise DamageError("something follows the end record")
                frame = unpack_frame(data, at, self._unpacker)
                self._add_frame(frame)
                self._last_frame, self._last_offset = data[at : frame.end], base + at
                at = frame.end
        except DamageError as error:
            self.damage = f"{error}, at byte {base + at:,}"
        except UnsupportedError as error:
            raise UnsupportedError(f"{self.path}: {error}") from None
        else:
            self.damage = None if self.end else "it has no end record"

    def _add_frame(self, frame: UnpackedFrame) -> None:
        chain_hash, body = frame.content[:CHAIN_HASH_BYTES], frame.content[CHAIN_HASH_BYTES:]
        if chain_hash != chain_hash_after(self._chain_hash, body):
            raise DamageError("a frame is missing, repeated or from another recording")
        first, at = read_number(body, 0)
        ticks, at = read_number(body, at)
        if first + ticks > limits.max_ticks(self.header.tick_rate):
            raise UnsupportedError(f"past the limit of {limits.MAX_HOURS} hours")
        limits.require(ticks, limits.MAX_FRAME_TICKS, "ticks in a frame")
        if first != self.ticks:
            raise DamageError("a frame starts at the wrong tick")
        records = read_records(body, at)
        weight = frame.weight + limits.FRAME_WEIGHT + len(records) * limits.RECORD_WEIGHT
        limits.require(self._weight + weight, limits.MAX_FILE_WEIGHT, "unpacked bytes in a file")
        end = None
        if records and records[-1][0] == Tag.END:
            end = decode_end(records.pop()[1], self.header)
            if end.ticks != first + ticks:
                raise DamageError("the end record has the wrong number of ticks")
        span = decode_span(first, first + ticks, records, self.header)
        if ticks:
            self.spans.append(span)
        self.end, self._chain_hash, self._weight = end, chain_hash, self._weight + weight
