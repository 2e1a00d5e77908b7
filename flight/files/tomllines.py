"""Where in a TOML text each value stands. No library for TOML keeps positions."""

import re
import tomllib

from sim.setup.table import Place, plain

MAX_KEY_PARTS = 32

# Nothing here backtracks, and an unclosed string still matches, so that any text is one pass.
KEY = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
_PATH = rf"{KEY}(?:[ \t]*+\.[ \t]*+{KEY}){{0,{MAX_KEY_PARTS}}}+"
TOKEN = re.compile(
    rf"""(?P<long>\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"{{0,5}}|'''(?:[^']++|'(?!''))*+'{{0,5}})
    | (?P<key>{_PATH})[ \t]*+=
    | (?P<text>"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?)
    | (?P<comment>\#[^\n]*+)
    | (?P<word>[\w.:+-]++)
    | (?P<mark>[][{{}},])""",
    re.VERBOSE | re.DOTALL,
)
_HEADING = re.compile(rf"(\[\[?)[ \t]*({_PATH})[ \t]*\]\]?")
_ESCAPE_OR_LINE_END = re.compile(r"\\[ \t]*\n[ \t\n]*|\\.|\n")


class LineFinder:
    """Walks text that is known to be valid TOML."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Place, int] = {}
        self._long_texts: dict[Place, str] = {}
        self._counts: dict[Place, int] = {}
        self._table: Place = ()
        self._value: Place | None = None  # The key whose value comes next.
        self._open: list[tuple[Place, int | None]] = []  # Lists, with an index, and inline tables.
        line, position = 1, 0
        while token := TOKEN.search(text, position):
            line += text.count("\n", position, token.start())
            at_top = self._value is None and not self._open
            if at_top and (heading := _HEADING.match(text, token.start())):
                token = heading
                self._enter_table(heading[2], heading[1] == "[[", line)
            else:
                self._take(token, line)
            line += token[0].count("\n")
            position = token.end()

    def line_of(self, place: Place, line_in_text: int = 0) -> int:
        """The line of a value, or of one line of a text, or else of the nearest table around it."""
        place = tuple(plain(step) if isinstance(step, str) else step for step in place)
        while place and place not in self._lines:
            place = place[:-1]
        below = _lines_below(self._long_texts.get(place, ""), line_in_text)
        return self._lines.get(place, 1) + below

    def _enter_table(self, path: str, repeats: bool, line: int) -> None:
        place: Place = ()
        keys = plain_keys(path)
        for number, key in enumerate(keys, 1):
            place = (*place, key)
            self._lines.setdefault(place, line)
            if repeats and number == len(keys):
                self._counts[place] = self._counts.get(place, -1) + 1
            if place in self._counts:
                place = (*place, self._counts[place])
        self._lines.setdefault(place, line)
        self._table = place

    def _take(self, token: re.Match[str], line: int) -> None:
        if token.lastgroup == "key":
            self._value = self._open[-1][0] if self._open else self._table
            for key in plain_keys(token["key"]):
                self._value = (*self._value, key)
                self._lines.setdefault(self._value, line)
        elif token[0] in ("]", "}") and self._open:
            self._open.pop()
        elif token[0] == "," and self._open:
            place, index = self._open[-1]
            self._open[-1] = (place, None if index is None else index + 1)
        elif token.lastgroup != "comment":
            self._take_value(token, line)

    def _take_value(self, token: re.Match[str], line: int) -> None:
        place, self._value = self._value or (), None
        if not place and self._open and (index := self._open[-1][1]) is not None:
            place = (*self._open[-1][0], index)
            self._lines.setdefault(place, line)
        if token.lastgroup == "long":
            self._long_texts[place] = token[0]
        elif token[0] in ("[", "{"):
            self._open.append((place, 0 if token[0] == "[" else None))


def _lines_below(quoted: str, line_in_text: int) -> int:
    """How far under its opening quotes a line of a text begins. Escapes join and split lines."""
    if not quoted or not line_in_text:
        return 0
    start = 4 if quoted[3] == "\n" else 3  # TOML drops a line end straight after the quotes.
    marks = _ESCAPE_OR_LINE_END if quoted[0] == '"' else re.compile("\n")
    ends = [mark.end() for mark in marks.finditer(quoted, start) if mark[0] in ("\n", "\\n")]
    return quoted.count("\n", 0, [start, *ends][min(line_in_text - 1, len(ends))])


def plain_keys(path: str) -> list[str]:
    return [plain(_unquoted(key)) for key in re.findall(KEY, path)]


def _unquoted(key: str) -> str:
    if "\\" in key:
        return next(iter(tomllib.loads(f"{key} = 0")))
    return key[1:-1] if key[0] in "\"'" else key
