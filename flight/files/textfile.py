"""Reads a text file however its editor chose to save it, and writes one whole or not at all."""

from math import inf
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from flight.files.notices import post_notice
from replay import ReplayError
from replay.errors import reason
from replay.files import cannot_write, replacing

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, max_bytes: int = 64 << 20) -> str:
    """The file's text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise ReplayError(f"{path}: {reason(error)}") from None
    if len(data) > max_bytes:
        raise ReplayError(f"{path}: is larger than the limit of {max_bytes >> 20} MB")
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    reading = max(readings, key=_syntax_share, default=None)
    if reading is None:
        raise ReplayError(f"{path}: is not a text file; save it as UTF-8")
    text = str(reading).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ReplayError(f"{path}:{line}: has a zero byte, so it is damaged or not a text file")
    if reading.encoding == "cp1252":
        post_notice(f"{path}: is not Unicode, so it is read as Windows-1252; save it as UTF-8")
    return text.lstrip("\ufeff").rstrip("\x1a")


def save_text(path: Path, text: str) -> None:
    """Raises ReplayError, with the file as it was."""
    try:
        with replacing(path) as file:
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise cannot_write(path, error) from None


def _syntax_share(reading: CharsetMatch) -> float:
    """The library's own ranking expects prose, and can take a short UTF-8 file for UTF-16."""
    text = str(reading)
    return sum(map(text.count, ' \t\n"#=,;')) / (len(text) or 1)
