"""One line of a script, as words to take from left to right."""

import re
from collections.abc import Collection
from typing import Final, final

from sim.limits import FARTHEST_M, MAX_ROUTE_POINTS
from sim.orders import NO_GROUP, Order, Verb
from sim.setup.table import plain, shown, unknown
from sim.units import TICK_RATE

# Word processors curl quotes, so those count too. A backslash keeps the next character.
_QUOTED: Final = re.compile(r"""["“](?:\\.|[^"”\\])*["”]""")
_WORD: Final = re.compile(
    _QUOTED.pattern + r""" | ["“\#].* | [<>=!]=? | [():] | [^\s<>=!():"“\#,]+""",
    re.VERBOSE | re.ASCII,
)
_NUMBER: Final = re.compile(r"[-+]?([0-9]{1,12}(\.[0-9]{0,17})?|\.[0-9]{1,17})")
_UNITS_S: Final = {"second": 1.0, "seconds": 1.0, "s": 1.0, "minute": 60.0, "minutes": 60.0}
_LONGEST_S: Final = 86_400.0


class ScriptError(Exception):
    """What is wrong with a line."""


@final
class Words:
    def __init__(self, line: str) -> None:
        found: list[str] = _WORD.findall(line.replace("\N{NO-BREAK SPACE}", " "))
        self._words = [word for word in found if not word.startswith("#")]
        self._next = 0

    def done(self) -> bool:
        return self._next == len(self._words)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in its plain spelling, or an empty text past the end."""
        index = self._next + ahead
        return plain(self._words[index]) if index < len(self._words) else ""

    def skip(self, word: str) -> bool:
        """Takes `word` if it comes next."""
        if self.peek() != word:
            return False
        self._next += 1
        return True

    def drop(self) -> None:
        self._next = min(self._next + 1, len(self._words))

    def expect(self, word: str) -> None:
        if not self.skip(word):
            raise self._wanted(repr(word))

    def end(self) -> None:
        if not self.done():
            raise self._wanted("the end of the line")

    def text(self, what: str) -> str:
        """A word as it is written, or the text between quotes."""
        if self.done() or self.peek() in ("(", ")", ":"):
            raise self._wanted(what)
        word = self._words[self._next]
        self._next += 1
        if word[0] not in '"“':
            return word
        if _QUOTED.fullmatch(word) is None:
            raise ScriptError("a quote is opened and never closed")
        return re.sub(r"\\(.)", r"\1", word[1:-1])

    def one_of(self, what: str, known: Collection[str]) -> str:
        word = self.text(f"a name for the {what}")
        if plain(word) not in known:
            raise ScriptError(unknown(what, word, known))
        return plain(word)

    def group(self, groups: dict[str, int]) -> int:
        return groups[self.one_of("name or group", groups)]

    def at_number(self) -> bool:
        return not self.done() and _NUMBER.fullmatch(self._words[self._next]) is not None

    def at_name(self) -> bool:
        """Whether the next word starts as no number does, not even a faulty one."""
        return not self.done() and self._words[self._next][0] not in "+-.0123456789"

    def number(self, low: float, high: float) -> float:
        if not self.at_number() or not low <= float(self._words[self._next]) <= high:
            raise self._wanted(f"a number from {low:g} to {high:g}")
        return float(self.text("a number"))

    def place(self) -> float:
        return self.number(-FARTHEST_M, FARTHEST_M)

    def ticks(self) -> int:
        """A span of time: a number of seconds, or of minutes if that word follows."""
        seconds = self.number(0.0, _LONGEST_S)
        if self.peek() in _UNITS_S:
            seconds *= _UNITS_S[self.one_of("unit", _UNITS_S)]
        return int(seconds * TICK_RATE + 0.5)

    def _wanted(self, what: str) -> ScriptError:
        found = "the line ends" if self.done() else f"found {shown(self._words[self._next])}"
        return ScriptError(f"expected {what}, but {found}")


def read_order(words: Words, groups: dict[str, int], usual_route: list[float]) -> Order:
    verb = Verb(words.one_of("order", [each.value for each in Verb]))
    if verb is Verb.ATTACK or verb is Verb.GUARD:
        return Order(verb, usual_route, words.group(groups))
    route: list[float] = []
    if verb is Verb.MOVE or verb is Verb.PATROL:
        words.skip("to")
        while words.at_number() or not (route or usual_route):
            if len(route) == MAX_ROUTE_POINTS:
                raise ScriptError(f"a route has at most {MAX_ROUTE_POINTS} places")
            route.append(words.place())
            words.skip("to")
    return Order(verb, route or usual_route, NO_GROUP)
