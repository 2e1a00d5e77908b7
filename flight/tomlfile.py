"""A TOML file's data, and the line that each part of it came from."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from flight.textfile import read_text
from replay import ReplayError
from sim.setup.table import Fault, Place, SetupError, Table, plain

Result = TypeVar("Result")

_KEY = r"""(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
_PATH = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*"
_TOKEN = re.compile(
    rf"""(?P<long>\"\"\"(?:\\.|[^\\])*?\"{{3,5}}|'''.*?'{{3,5}})
    | (?P<key>{_PATH})[ \t]*=
    | (?P<text>"(?:\\.|[^"\\\n])*"|'[^'\n]*')
    | (?P<comment>\#[^\n]*)
    | (?P<word>[\w.:+-]+)
    | (?P<mark>[][{{}},])""",
    re.VERBOSE | re.DOTALL,
)
_HEADING = re.compile(rf"(\[\[?)[ \t]*({_PATH})[ \t]*\]\]?")


class FaultyFileError(ReplayError):
    """Says the first fault in one line. `messages` has them all."""

    def __init__(self, messages: list[str]) -> None:
        more = f" (and {len(messages) - 1} more)" if len(messages) > 1 else ""
        super().__init__(messages[0] + more)
        self.messages = messages


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str
    data: dict[str, Any]

    def line_of(self, fault: Fault) -> int:
        """The line of the faulty value, or else of the nearest table around it."""
        place = tuple(plain(step) if isinstance(step, str) else step for step in fault.place)
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1) + self._lines_into(place, fault.line)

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

    def _lines_into(self, place: Place, line_in_text: int) -> int:
        if not line_in_text or place not in self._lines:
            return 0
        opening = self.text.split("\n")[self._lines[place] - 1]
        if opening.endswith(('"""', "'''")) and opening.count(opening[-3:]) == 1:
            return line_in_text  # TOML drops a line end that follows the opening quotes.
        return line_in_text - 1 if '"""' in opening or "'''" in opening else 0

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return _LineFinder(self.text).lines


def read_toml(path: Path) -> TomlFile:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> TomlFile:
    try:
        return TomlFile(path, text, tomllib.loads(_tidied(text)))
    except (ValueError, RecursionError) as error:
        cause, _, where = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        raise FaultyFileError([f"{path}:{line}: not valid TOML: {cause}"]) from None


def _tidied(text: str) -> str:
    """Forgives `True`, `FALSE` and no-break spaces, wherever they are not within quotes."""
    pieces, done = [], 0
    for token in _TOKEN.finditer(text):
        pieces.append(text[done : token.start()].replace("\xa0", " "))
        is_flag = token.lastgroup == "word" and token[0].lower() in ("true", "false")
        pieces.append(token[0].lower() if is_flag else token[0])
        done = token.end()
    return "".join([*pieces, text[done:].replace("\xa0", " ")])


class _LineFinder:
    """Walks text that is known to be valid TOML. No library for it keeps positions."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._counts: dict[Place, int] = {}
        self._table: Place = ()
        self._value: Place | None = None  # Whose value comes next.
        self._open: list[tuple[Place, int | None]] = []  # Lists, with an index, and inline tables.
        line, position = 1, 0
        while token := _TOKEN.search(text, position):
            line += text.count("\n", position, token.start())
            heading = _HEADING.match(text, token.start())
            if heading and self._value is None and not self._open:
                token = heading
                self._enter_table(heading[2], heading[1] == "[[", line)
            else:
                self._take(token, line)
            line += token[0].count("\n")
            position = token.end()

    def _enter_table(self, path: str, repeats: bool, line: int) -> None:
        place: Place = ()
        keys = _keys(path)
        for number, key in enumerate(keys, 1):
            place = (*place, key)
            self.lines.setdefault(place, line)
            if repeats and number == len(keys):
                self._counts[place] = self._counts.get(place, -1) + 1
            if place in self._counts:
                place = (*place, self._counts[place])
        self.lines.setdefault(place, line)
        self._table = place

    def _take(self, token: re.Match[str], line: int) -> None:
        if token.lastgroup == "key":
            self._value = (
                *(self._open[-1][0] if self._open else self._table),
                *_keys(token["key"]),
            )
            self.lines.setdefault(self._value, line)
        elif token[0] in "]}" and self._open:
            self._open.pop()
        elif token[0] == "," and self._open:
            place, index = self._open[-1]
            self._open[-1] = (place, None if index is None else index + 1)
        elif token.lastgroup != "comment":
            if self._value is None and self._open and self._open[-1][1] is not None:
                self._value = (*self._open[-1][0], self._open[-1][1])
                self.lines.setdefault(self._value, line)
            if token[0] in "[{":
                self._open.append((self._value or (), 0 if token[0] == "[" else None))
            self._value = None


def _keys(path: str) -> list[str]:
    return [plain(key.strip("\"'")) for key in re.findall(_KEY, path)]
