"""What commands print and return. Results go to stdout; warnings and errors to stderr."""

import json
import sys
from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from unicodedata import category

# Controls, format marks such as a right-to-left override, surrogates and line separators.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"  # Format marks that ordinary words and emoji need.


class ExitCode(IntEnum):
    FINE = 0
    DIFFERENT = 1  # Diverged, failed or different.
    REFUSED = 2  # Bad usage, unreadable input or a failed write.
    INCOMPLETE = 3
    INTERRUPTED = 130


def safe(text: str) -> str:
    """One line that is safe for a terminal: control codes show as escapes like `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if category(char) in _UNSAFE and char not in _JOINERS else char
        for char in text
    )


def say(line: str = "") -> None:
    print(safe(line))


def say_path(path: Path) -> None:
    say(str(path))


def say_json(fields: Mapping[str, object]) -> None:
    """One object on one line, in ASCII. Paths and dates are written as text."""
    print(json.dumps(fields, default=str).replace("\x7f", "\\u007f"))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """Rows in aligned columns. A row's last cell may be long, and widens no column."""
    cells = [[safe(str(cell)) for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for row in cells:
        for column, cell in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), len(cell))
    for row in cells:
        padded = [cell.ljust(widths[column]) for column, cell in enumerate(row[:-1])]
        print("  ".join([*padded, *row[-1:]]).rstrip())


def note(line: str) -> None:
    """Progress, or anything else that is not the result."""
    print(safe(line), file=sys.stderr)


def warn(message: str) -> None:
    note(f"a22: warning: {message}")


def complain(message: str) -> None:
    note(f"a22: {message}")
