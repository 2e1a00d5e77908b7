"""The bytes of a capture's log: a row of entries, each spelled out once and then named by number.

docs/format.md specifies them.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from replay import limits
from replay.capture.hook.channel import to_json
from replay.capture.pointer import PointerModel
from replay.errors import DamageError
from replay.format.records import number, read_number

# A few bytes can name a long entry many times, so these bound what a log unfolds to.
MAX_ENTRIES = 20_000_000
MAX_FRAME_TEXT_BYTES = 128 << 20

_NOTHING, _NEW = 0, 1
_FIRST_KNOWN = 2


class Answer(NamedTuple):
    """The question was asked `repeats` times with no news, and then had this answer."""

    question: str
    repeats: int
    value: Any


class Note(NamedTuple):
    """A fact that belongs to no frame, such as a file that the game uses."""

    kind: str
    name: str
    value: Any


Entry = Answer | Note


class StreamWriter:
    def __init__(self) -> None:
        self._known: dict[str, int] = {}
        self._pointer = PointerModel()

    def encode(self, entries: Sequence[Entry], ends_frame: bool) -> bytes:
        if not entries:
            return number(_NOTHING << 1 | 1) if ends_frame else b""
        return b"".join(
            self._encode(entry, ends_frame and count == len(entries))
            for count, entry in enumerate(entries, 1)
        )

    def _encode(self, entry: Entry, ends_frame: bool) -> bytes:
        moves: list[int] = []
        if isinstance(entry, Answer):
            entry = entry._replace(value=self._pointer.take_out(entry.question, entry.value, moves))
        text = to_json(entry)
        if text in self._known:
            head = number(self._known[text] << 1 | ends_frame)
        else:
            self._known[text] = _FIRST_KNOWN + len(self._known)
            head = number(_NEW << 1 | ends_frame) + number(len(text)) + text.encode()
        return head + b"".join(number(move << 1 ^ -(move < 0)) for move in moves)


class StreamReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self._known: list[tuple[Entry, int]] = []
        self._pointer = PointerModel()

    def entries(self) -> Iterator[Entry | None]:
        """Each entry, and None at the end of each frame. The bytes may stop inside an entry."""
        text_bytes = 0
        for _ in range(MAX_ENTRIES):
            try:
                index, ends_frame = divmod(self._number(), 2)
                if index != _NOTHING:
                    entry, size = self._define() if index == _NEW else self._known[index - 2]
                    text_bytes += size
                    limits.require(text_bytes, MAX_FRAME_TEXT_BYTES, "bytes of answers in a frame")
                    yield self._unfold(entry)
            except EOFError:
                return
            except (ValueError, TypeError, IndexError, RecursionError):
                raise DamageError(f"its log is malformed, at byte {self._at:,}") from None
            if ends_frame:
                text_bytes = 0
                yield None
        limits.require(MAX_ENTRIES + 1, MAX_ENTRIES, "entries in a log")

    def _number(self) -> int:
        if all(byte >= 0x80 for byte in self._data[self._at : self._at + 6]):
            raise EOFError
        value, self._at = read_number(self._data, self._at)
        return value

    def _move(self) -> int:
        folded = self._number()
        return folded >> 1 ^ -(folded & 1)

    def _define(self) -> tuple[Entry, int]:
        size = self._number()
        if self._at + size > len(self._data):
            raise EOFError
        first, second, value = json.loads(self._data[self._at : self._at + size])
        self._at += size
        if type(first) is not str or type(second) not in (int, str):
            raise ValueError
        entry = Note(first, second, value) if type(second) is str else Answer(first, second, value)
        self._known.append((entry, size))
        return entry, size

    def _unfold(self, entry: Entry) -> Entry:
        if isinstance(entry, Note):
            return entry
        value = self._pointer.put_back(entry.question, entry.value, self._move)
        return entry if value is entry.value else entry._replace(value=value)
