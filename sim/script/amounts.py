"""The whole numbers that a script can name, and the texts that quote them."""

from __future__ import annotations

import re
from enum import Enum
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.limits import MAX_COUNT
from sim.rulesets import Ruleset
from sim.script.words import ScriptError, Words
from sim.setup.table import plain

if TYPE_CHECKING:
    from sim.world import World

TALLIES: Final = ("alive", "lost", "kills")

_BRACES: Final = re.compile(r"(\{[^{}]*\})")


class Quantity(Enum):
    NUMBER = "number"
    TIME = "time"
    ALIVE = "alive"
    LOST = "lost"
    CAPTURED = "captured"
    KILLS = "kills"
    COUNTER = "counter"


@final
class Amount:
    """`subject` is the group or the counter that the quantity belongs to, or the number itself."""

    def __init__(self, quantity: Quantity, subject: i64) -> None:
        self.quantity = quantity
        self.subject = subject

    def value(self, world: World) -> i64:
        if self.quantity is Quantity.NUMBER:
            return self.subject
        if self.quantity is Quantity.TIME:
            return world.tick
        if self.quantity is Quantity.ALIVE:
            return world.progress.alive[self.subject]
        if self.quantity is Quantity.LOST:
            return world.progress.lost[self.subject]
        if self.quantity is Quantity.CAPTURED:
            return world.progress.captured[self.subject]
        if self.quantity is Quantity.COUNTER:
            return world.progress.counters[self.subject]
        kills: i64 = 0
        for seat in world.seats:
            if self.subject in seat.placement.groups:
                kills += seat.kills
        return kills


def fixed(number: i64) -> Amount:
    return Amount(Quantity.NUMBER, number)


@final
class Template:
    """A text with gaps for amounts, such as "Wave {wave}"."""

    def __init__(self, parts: list[str | Amount]) -> None:
        self.parts = parts

    def filled(self, world: World) -> str:
        return "".join([it if isinstance(it, str) else str(it.value(world)) for it in self.parts])


@final
class AmountReader:
    def __init__(self, ruleset: Ruleset, groups: dict[str, int]) -> None:
        self.counters: list[str] = []
        self._groups = groups
        self._only_numbers = not ruleset.scripts_have_amounts

    def amount(self, words: Words) -> Amount:
        if self.at_tally(words):
            return self.tally(words)
        if words.at_name() and not self._only_numbers:
            return Amount(Quantity.COUNTER, self.counter(words))
        number = words.number(-float(MAX_COUNT), float(MAX_COUNT))
        if number != float(int(number)):
            raise ScriptError(f"expected a whole number, but found {number:g}")
        return fixed(int(number))

    def counter(self, words: Words) -> int:
        return self.counters.index(words.one_of("flag or counter", self.counters))

    def at_tally(self, words: Words) -> bool:
        """With no group after it, the same word is a counter's name."""
        named = words.peek(1) not in ("", ":", ")", "to", "of", "and", "or")
        return words.peek() in TALLIES and named and not self._only_numbers

    def tally(self, words: Words) -> Amount:
        return Amount(Quantity(words.one_of("word", TALLIES)), words.group(self._groups))

    def template(self, text: str) -> Template:
        """Braces that hold anything but a counter or a tally are just text."""
        if self._only_numbers:
            return Template([text])
        return Template([self._quoted(part) for part in _BRACES.split(text)])

    def _quoted(self, part: str) -> str | Amount:
        if _BRACES.fullmatch(part) is None:
            return part
        name = plain(part[1:-1])
        if name in self.counters:
            return Amount(Quantity.COUNTER, self.counters.index(name))
        tally, _, group = name.partition("_")
        if tally in TALLIES and group in self._groups:
            return Amount(Quantity(tally), self._groups[group])
        return part
