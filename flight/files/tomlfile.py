"""A TOML file's data, and the line that each part of it came from."""

import re
import tomllib
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from flight.files.textfile import read_text
from flight.files.tomllines import KEY, MAX_KEY_PARTS, TOKEN, LineFinder
from replay import ReplayError
from sim.setup.table import Fault, SetupError, Table, plain

Result = TypeVar("Result")

# Room for the largest map and the most things that the rules allow.
_MAX_BYTES = 4 << 20
_MAX_PUNCTUATION = 500_000  # Parsing time depends on this more than on the size.

# The parser's work grows with the square of a key's parts, and Python cannot print a huge number.
_TOO_COSTLY = (
    (rf"(?:\.[ \t]*+{KEY}[ \t]*+){{{MAX_KEY_PARTS}}}", f"a key has at most {MAX_KEY_PARTS} parts"),
    (r"0[xob][0-9a-fA-F_]{500}", "a number has too many digits"),
)
_ODD_SPACES = dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000\u200b\ufeff"), " ")

# What a line that is not TOML most likely meant.
_HINTS = (
    (r"=[\s\[]*[\u2018-\u201e]", "use straight quotes"),
    (r"=\s*[-+]?\d+,\d+\s*(#.*)?$", "write a number with a point, and no commas"),
    (r"=\s*\d+:\d", 'a time needs quotes, as in "1:30.5"'),
    (r'=\s*"[^"]*\\[^"\\n]', "write folders with /, not \\"),
    (r"=\s*[−–]\d", "use a plain hyphen for a minus"),
    (r"=\s*[^\W\d][\w ]*(#.*)?$", "text needs quotes, and a flag is true or false"),
    (r"^\s*(?:[^\W\d]|`)[^=]*(?<!,)$", "write key = value, or put # before a title or a note"),
)


class FaultyFileError(ReplayError):
    """Says the first fault in one line. `messages` has them all."""

    def __init__(self, messages: list[str]) -> None:
        more = f" (and {len(messages) - 1} more)" if len(messages) > 1 else ""
        super().__init__(messages[0] + more)
        self.messages = messages


@dataclass(frozen=True)
class TomlFile:
    """`text` is strict TOML, with the lines of the file: edit that, not the file's own text."""

    path: Path
    text: str
    data: dict[str, Any]

    def line_of(self, fault: Fault) -> int:
        """The line of the faulty value, or else of the nearest table around it."""
        return self._lines.line_of(fault.place, fault.line)

    def explain(self, faults: Iterable[Fault]) -> list[str]:
        """A message for each fault, in the order of the file."""
        messages = []
        for fault in faults:
            keys = [step for step in fault.place if isinstance(step, str)]
            subject = f"{'.'.join(keys)}: " if keys else ""
            line = self.line_of(fault)
            messages.append((line, f"{self.path}:{line}: {subject}{fault.message}"))
        return list(dict.fromkeys(text for _, text in sorted(messages, key=lambda pair: pair[0])))

    def check(self, read: Callable[[Table], Result]) -> Result:
        """What `read` makes of the file. Raises FaultyFileError for any fault or unread key."""
        faults: list[Fault] = []
        try:
            table = Table(self.data, (), faults)
            result = read(table)
            table.finish()
        except SetupError as error:
            faults += error.args[0]
        if faults:
            raise FaultyFileError(self.explain(faults))
        return result

    @cached_property
    def _lines(self) -> LineFinder:
        return LineFinder(self.text)


def read_toml(path: Path) -> TomlFile:
    return parse_toml(read_text(path, _MAX_BYTES), path)


def parse_toml(text: str, path: Path) -> TomlFile:
    if sum(map(text.count, ",.=[{\n")) > _MAX_PUNCTUATION:
        raise FaultyFileError([f"{path}:1: has more lines and values than any map needs"])
    for pattern, cause in _TOO_COSTLY:
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise FaultyFileError([f"{path}:{line}: {cause}"])
    with suppress(ValueError, RecursionError):  # Most files need no tidying, which takes time.
        return TomlFile(path, text, tomllib.loads(text))
    text = _normalised(text)
    try:
        return TomlFile(path, text, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        line, cause = _line_and_cause(text, error)
        raise FaultyFileError([f"{path}:{line}: not valid TOML: {cause}"]) from None


def listed_tables(value: Any) -> list[dict[str, Any]]:
    """Copies of one valid table or of a list of them, with one spelling for each key."""
    tables = value if isinstance(value, list) else [value]
    return [{plain(key): item for key, item in table.items()} for table in tables]


def _line_and_cause(text: str, error: Exception) -> tuple[int, str]:
    if isinstance(error, RecursionError):
        return _longest_line(text), "lists or tables are nested too deeply"
    if not isinstance(error, tomllib.TOMLDecodeError):
        return _longest_line(text), "a number has too many digits"
    cause, _, where = str(error).rpartition(" (at ")
    if found := re.match(r"line (\d+)", where):
        line = int(found[1])
    else:  # The text ran out, so the fault is where its last token began.
        (last,) = deque(TOKEN.finditer(text), 1) or [None]
        line = text.count("\n", 0, last.start() if last else len(text)) + 1
    written = text.split("\n", line)[line - 1][:200]
    hints = [hint for pattern, hint in _HINTS if re.search(pattern, written)]
    return line, "; ".join([cause[:200], *hints[:1]])


def _longest_line(text: str) -> int:
    lengths = [*map(len, text.split("\n"))]
    return lengths.index(max(lengths)) + 1


def _normalised(text: str) -> str:
    """Accepts `True`, `FALSE` and unusual spaces, and leaves quoted text unchanged."""
    pieces, done = [], 0
    for token in TOKEN.finditer(text):
        pieces.append(text[done : token.start()].translate(_ODD_SPACES))
        is_flag = token.lastgroup == "word" and token[0].lower() in ("true", "false")
        pieces.append(token[0].lower() if is_flag else token[0])
        done = token.end()
    return "".join([*pieces, text[done:].translate(_ODD_SPACES)])
