"""Turns a script's text into rules, a line at a time. docs/scripts.md gives the grammar."""

from typing import Final, final

from sim import limits
from sim.rulesets import Ruleset
from sim.script import reactions, triggers
from sim.script.amounts import TALLIES, Amount, AmountReader, Quantity, fixed
from sim.script.rules import (
    LOOK_TICKS,
    STATUSES,
    Condition,
    Reaction,
    Repeat,
    Rule,
    Script,
)
from sim.script.triggers import COMPARISONS, Area, Compared, Joined, State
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
    table: Table,
    ruleset: Ruleset,
    groups: dict[str, int],
    objectives: list[tuple[str, str]],
    placements: list[Placement],
) -> Script:
    """Reads the table's `script`, and records a fault for every line that is wrong.

    `objectives` are the name and the text of each.
    """
    text = table.text("script", "", limits.MAX_SCRIPT_CHARS)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    parser = _Parser(ruleset, groups, [name for name, _ in objectives], placements)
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
    texts = [parser.amounts.template(text) for _, text in objectives]
    return Script(parser.rules, parser.amounts.counters, texts, _final_landings(parser.rules))


def _final_landings(rules: list[Rule]) -> list[tuple[int, Condition]]:
    found: list[tuple[int, Condition]] = []
    for rule in rules:
        landing = triggers.split_landing(rule.condition)
        outcomes = [it.outcome for it in rule.reactions if isinstance(it, reactions.Decide)]
        if landing is not None and outcomes[:1] == ["won"]:
            found.append(landing)
    return found


@final
class _Parser:
    def __init__(
        self,
        ruleset: Ruleset,
        groups: dict[str, int],
        objectives: list[str],
        placements: list[Placement],
    ) -> None:
        self.ruleset = ruleset
        self.groups = groups
        self.objectives = objectives
        self.placements = placements
        self.areas: dict[str, Area] = {}
        self.amounts = AmountReader(ruleset, groups)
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
                if self.amounts.at_tally(words):
                    words.drop()
                words.drop()
                words.expect("to")
            elif not words.skip("set"):
                return
            name = plain(words.text(""))
        except ScriptError:
            return  # The second reading reports it.
        if name not in self.amounts.counters:
            self.amounts.counters.append(name)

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
            return Compared(Amount(Quantity.TIME, 0), comparison, fixed(words.ticks()))
        if words.peek() in TALLIES:
            return self._compared(self.amounts.tally(words), words)
        return self._about_a_name(words)

    def _about_a_name(self, words: Words) -> Condition:
        """The word after the name tells what sort of name it is, so the sorts cannot clash."""
        after = words.peek(1)
        if after in STATUSES:
            objective = self.objectives.index(words.one_of("objective", self.objectives))
            return triggers.ObjectiveIs(objective, words.one_of("status", STATUSES))
        if after in COMPARISONS:
            return self._compared(Amount(Quantity.COUNTER, self.amounts.counter(words)), words)
        if after in ("", ":", ")", "and", "or"):
            return Compared(Amount(Quantity.COUNTER, self.amounts.counter(words)), "!=", fixed(0))
        if words.peek() in self.objectives and words.peek() not in self.groups:
            words.drop()
            words.one_of("status", STATUSES)

        group = words.group(self.groups)
        test = words.one_of("test", _TESTS)
        if test == "in":
            return triggers.InArea(group, self.areas[words.one_of("area", self.areas)])
        if test == "captured":
            return Compared(Amount(Quantity.CAPTURED, group), ">", fixed(0))
        any_lost = Compared(Amount(Quantity.LOST, group), ">", fixed(0))
        if test == "destroyed":
            return Joined([any_lost, Compared(Amount(Quantity.ALIVE, group), "=", fixed(0))], True)
        state = triggers.InState(group, State(test))
        return Joined([any_lost, state], False) if test == "damaged" else state

    def _compared(self, amount: Amount, words: Words) -> Condition:
        return Compared(amount, words.one_of("comparison", COMPARISONS), self.amounts.amount(words))

    def _add_reaction(self, verb: str, words: Words) -> None:
        if not self.rules:
            raise ScriptError(f"{verb!r} must come under a line that starts with when or every")
        self.terms += 1
        self.rules[-1].reactions.append(self._reaction(verb, words))

    def _reaction(self, verb: str, words: Words) -> Reaction:
        if verb == "say":
            speaker = words.text("who speaks")
            return reactions.Say(speaker, self.amounts.template(words.text("the words, in quotes")))
        if verb == "wait":
            return reactions.Wait(words.ticks())
        if verb in ("spawn", "reinforce"):
            return self._spawn(words, verb == "reinforce")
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
            return reactions.Decide(
                "won" if verb == "win" else "lost", self.amounts.template(reason)
            )
        if verb == "add":
            amount = self.amounts.amount(words)
            words.expect("to")
            return reactions.Count(self.amounts.counter(words), amount, True)
        counter = self.amounts.counter(words)
        if verb == "clear":
            return reactions.Count(counter, fixed(0), False)
        amount = self.amounts.amount(words) if words.skip("to") else fixed(1)
        return reactions.Count(counter, amount, False)

    def _spawn(self, words: Words, only_missing: bool) -> Reaction:
        count = fixed(limits.MAX_COUNT)
        if self.ruleset.scripts_have_amounts and "of" in (words.peek(1), words.peek(2)):
            count = self.amounts.amount(words)
            words.expect("of")
        group = words.group(self.groups)
        members = [
            placement
            for placement in self.placements
            if group in placement.groups and (placement.model.domain or not only_missing)
        ]
        if not members:
            raise ScriptError("no [[thing]] that could be brought in has this name or group")
        return reactions.Spawn(members, count, only_missing)
