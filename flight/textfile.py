"""Reads a text file however its editor chose to save it."""

import codecs
from pathlib import Path

from replay import ReplayError

MOST_BYTES = 64 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: Path) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ReplayError(f"{path}: {error.strerror or error}") from None
    if len(data) > MOST_BYTES:
        raise ReplayError(f"{path}: is larger than the limit of {MOST_BYTES >> 20} MB")
    text = _decoded(data)
    if text is None or "\0" in text:
        raise ReplayError(f"{path}: is not a text file")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:200]:
        # UTF-16 with no mark shows by which of each pair of bytes is mostly zero.
        big_endian = data[0:200:2].count(0) > data[1:200:2].count(0)
        encodings = ["utf-16-be" if big_endian else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
