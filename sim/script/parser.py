"""Turns a script's text into rules, a line at a time. docs/scripts.md gives the grammar."""

from typing import Final, final

from sim import limits
from sim.script import reactions, triggers
from sim.script.rules import (
    LOOK_TICKS,
    MAX_COUNT,
    STATUSES,
    Condition,
    Reaction,
    Repeat,
    Rule,
    Script,
)
from sim.script.triggers import COMPARISONS, Area, Compared, Joined, Quantity, State
from sim.script.words import ScriptError, Words, read_order
from sim.setup.placements import Placement
from sim.setup.table import Table, plain
from sim.weather import DIALS

_HEADINGS: Final = ("area", "when", "whenever", "every")
_REACTIONS: Final = (
    *("say", "wait", "spawn", "reinforce", "order", "objective", "weather"),
    *("set", "clear", "add", "win", "lose"),
)
_TESTS: Final = ("in", "destroyed", "captured", "damaged", "airborne", "approaching", "landed")


def parse_script(
    table: Table, groups: dict[str, int], objectives: list[str], placements: list[Placement]
) -> Script:
    """Reads the table's `script`, and records a fault for every line that is wrong."""
    text = table.text("script", "", limits.MAX_SCRIPT_CHARS)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    parser = _Parser(groups, objectives, placements)
    for line in lines:
        parser.declare(Words(line))
    for number, line in enumerate(lines, 1):
        try:
            parser.read_line(Words(line), number)
        except ScriptError as error:
            table.fault("script", str(error), number)
        if parser.terms > limits.MAX_SCRIPT_TERMS:
            limit = f"{limits.MAX_SCRIPT_TERMS:,} triggers and reactions"
            table.fault("script", f"is past the limit of {limit}", number)
            break
    for number in parser.bare_rule_lines:
        table.fault("script", "this rule has no reaction under it", number)
    return Script(parser.rules, parser.counters)


@final
class _Parser:
    def __init__(
        self, groups: dict[str, int], objectives: list[str], placements: list[Placement]
    ) -> None:
        self.groups = groups
        self.objectives = objectives
        self.placements = placements
        self.areas: dict[str, Area] = {}
        self.counters: list[str] = []
        self.rules: list[Rule] = []
        self.bare_rule_lines: list[int] = []
        self.terms = 0
        self._rule_line = 0

    def declare(self, words: Words) -> None:
        """Notes the areas and counters that a line makes, so that any line may use them."""
        try:
            if words.skip("area"):
                self.areas[plain(words.text(""))] = Area(0.0, 0.0, 0.0, 0.0)
                return
            if words.peek() in _HEADINGS:
                while not words.done() and not words.skip(":"):
                    words.drop()
            if words.skip("add"):
                words.drop()
                words.expect("to")
            elif not words.skip("set"):
                return
            name = plain(words.text(""))
        except ScriptError:
            return  # The second reading reports it.
        if name not in self.counters:
            self.counters.append(name)

    def read_line(self, words: Words, number: int) -> None:
        if words.done():
            return
        if words.peek() not in _HEADINGS:
            self._note_a_reaction()
        verb = words.one_of("word", [*_HEADINGS, *_REACTIONS])
        if verb == "area":
            self._read_area(words)
        elif verb in _HEADINGS:
            self._read_heading(Repeat(verb), words, number)
        else:
            self._add_reaction(verb, words)
        words.end()

    def _read_area(self, words: Words) -> None:
        area = self.areas[words.one_of("area", self.areas)]
        if area.top > area.bottom:
            raise ScriptError("another area has this name")
        words.expect("from")
        first = words.place()
        words.expect("to")
        second = words.place()
        area.left, area.right = min(first, second), max(first, second)
        area.bottom, area.top = -limits.FARTHEST_M, limits.FARTHEST_M
        while not words.done():
            if words.one_of("word", ("above", "below")) == "above":
                area.bottom = words.place()
            else:
                area.top = words.place()
        if area.top <= area.bottom:
            raise ScriptError("no height is both above and below those")

    def _read_heading(self, repeat: Repeat, words: Words, number: int) -> None:
        # The rule goes in first, so that a fault here does not orphan the lines under it.
        rule = Rule(repeat, Condition(), 0)
        self.rules.append(rule)
        self.terms += 1
        self._rule_line = number
        if repeat is Repeat.BY_THE_CLOCK:
            rule.period_ticks = max(words.ticks(), LOOK_TICKS)
        if repeat is not Repeat.BY_THE_CLOCK or words.skip("if"):
            rule.condition = self._either(words, 0)
        if not words.done():
            words.expect(":")
        self.bare_rule_lines.append(number)
        if not words.done():
            self._note_a_reaction()
            self._add_reaction(words.one_of("reaction", _REACTIONS), words)

    def _note_a_reaction(self) -> None:
        """Even a faulty one, so that one slip gets one message."""
        if self._rule_line in self.bare_rule_lines:
            self.bare_rule_lines.remove(self._rule_line)

    def _either(self, words: Words, depth: int) -> Condition:
        parts = [self._both(words, depth)]
        while words.skip("or"):
            parts.append(self._both(words, depth))
        return parts[0] if len(parts) == 1 else Joined(parts, False)

    def _both(self, words: Words, depth: int) -> Condition:
        parts = [self._single(words, depth)]
        while words.skip("and"):
            parts.append(self._single(words, depth))
        return parts[0] if len(parts) == 1 else Joined(parts, True)

    def _single(self, words: Words, depth: int) -> Condition:
        self.terms += 1
        if depth > limits.MAX_CONDITION_DEPTH:
            raise ScriptError(f"a condition nests at most {limits.MAX_CONDITION_DEPTH} deep")
        if words.skip("not"):
            return triggers.Not(self._single(words, depth + 1))
        if words.skip("("):
            inner = self._either(words, depth + 1)
            words.expect(")")
            return inner
        if words.skip("time"):
            comparison = words.one_of("comparison", (">=", ">", "<", "<="))
            return Compared(Quantity.TIME, 0, comparison, words.ticks())
        if words.peek() in ("alive", "lost", "kills"):
            quantity = Quantity(words.one_of("word", [words.peek()]))
            return self._compared(quantity, words.group(self.groups), words)
        return self._about_a_name(words)

    def _about_a_name(self, words: Words) -> Condition:
        """The word after the name tells what sort of name it is, so the sorts cannot clash."""
        after = words.peek(1)
        if after in STATUSES:
            objective = self.objectives.index(words.one_of("objective", self.objectives))
            return triggers.ObjectiveIs(objective, words.one_of("status", STATUSES))
        if after in COMPARISONS:
            return self._compared(Quantity.COUNTER, self._counter(words), words)
        if after in ("", ":", ")", "and", "or"):
            return Compared(Quantity.COUNTER, self._counter(words), "!=", 0)
        if words.peek() in self.objectives and words.peek() not in self.groups:
            words.drop()
            words.one_of("status", STATUSES)

        group = words.group(self.groups)
        test = words.one_of("test", _TESTS)
        if test == "in":
            return triggers.InArea(group, self.areas[words.one_of("area", self.areas)])
        if test == "captured":
            return Compared(Quantity.CAPTURED, group, ">", 0)
        any_lost = Compared(Quantity.LOST, group, ">", 0)
        if test == "destroyed":
            return Joined([any_lost, Compared(Quantity.ALIVE, group, "=", 0)], True)
        state = triggers.InState(group, State(test))
        return Joined([any_lost, state], False) if test == "damaged" else state

    def _compared(self, quantity: Quantity, subject: int, words: Words) -> Condition:
        return Compared(quantity, subject, words.one_of("comparison", COMPARISONS), _count(words))

    def _counter(self, words: Words) -> int:
        return self.counters.index(words.one_of("flag or counter", self.counters))

    def _add_reaction(self, verb: str, words: Words) -> None:
        if not self.rules:
            raise ScriptError(f"{verb!r} must come under a line that starts with when or every")
        self.terms += 1
        self.rules[-1].reactions.append(self._reaction(verb, words))

    def _reaction(self, verb: str, words: Words) -> Reaction:
        if verb == "say":
            speaker = words.text("who speaks")
            return reactions.Say(speaker, words.text("the words, in quotes"))
        if verb == "wait":
            return reactions.Wait(words.ticks())
        if verb in ("spawn", "reinforce"):
            return self._spawn(words.group(self.groups), verb == "reinforce")
        if verb == "order":
            group = words.group(self.groups)
            return reactions.GiveOrder(group, read_order(words, self.groups, []))
        if verb == "objective":
            objective = self.objectives.index(words.one_of("objective", self.objectives))
            return reactions.SetObjective(objective, words.one_of("status", STATUSES))
        if verb == "weather":
            dial = words.one_of("weather", DIALS)
            goal = words.number(DIALS[dial][0], DIALS[dial][1])
            return reactions.TurnWeather(dial, goal, words.ticks() if words.skip("over") else 0)
        if verb in ("win", "lose"):
            reason = "" if words.done() else words.text("the reason, in quotes")
            return reactions.Decide("won" if verb == "win" else "lost", reason)
        if verb == "add":
            amount = _count(words)
            words.expect("to")
            return reactions.Count(self._counter(words), amount, True)
        counter = self._counter(words)
        if verb == "clear":
            return reactions.Count(counter, 0, False)
        return reactions.Count(counter, _count(words) if words.skip("to") else 1, False)

    def _spawn(self, group: int, only_missing: bool) -> Reaction:
        members = [
            placement
            for placement in self.placements
            if group in placement.groups and (placement.model.domain or not only_missing)
        ]
        if not members:
            raise ScriptError("no [[thing]] that could be brought in has this name or group")
        return reactions.Spawn(members, only_missing)


def _count(words: Words) -> int:
    number = words.number(-float(MAX_COUNT), float(MAX_COUNT))
    if number != float(int(number)):
        raise ScriptError(f"expected a whole number, but found {number:g}")
    return int(number)
