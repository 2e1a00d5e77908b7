"""Reads a text file however its editor chose to save it."""

import codecs
from contextlib import suppress
from pathlib import Path

from replay import ReplayError
from replay.errors import reason

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: Path, most_bytes: int = 64 << 20) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise ReplayError(f"{path}: {reason(error)}") from None
    if len(data) > most_bytes:
        raise ReplayError(f"{path}: is larger than the limit of {most_bytes >> 20} MB")
    text = _decoded(data)
    if text is None:
        raise ReplayError(f"{path}: is not a text file; save it as UTF-8")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ReplayError(f"{path}:{line}: has a zero byte, so it is damaged or not a text file")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(data: bytes) -> str | None:
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return None


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # UTF-16 with no mark shows by its zeros, which crowd into one byte of each pair.
    head = data[:4096]
    first, second = head[0::2].count(0), head[1::2].count(0)
    if abs(first - second) > len(head) / 8:
        return ("utf-16-be" if first > second else "utf-16-le",)
    return "utf-8", "cp1252"
