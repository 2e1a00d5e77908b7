"""Finds missions that cannot be won. It assumes the best, so what it reports is certain.

A rule needs facts, such as a group being on the map, and its reactions supply others.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sim.script.amounts import Quantity
from sim.script.reactions import Count, Decide, SetObjective, Spawn
from sim.script.rules import Condition, Rule
from sim.script.triggers import AnyMember, Compared, InState, Joined, ObjectiveIs, State
from sim.setup.placements import Placement
from sim.setup.reader import Setup

_TALLIES = Quantity.ALIVE, Quantity.LOST, Quantity.CAPTURED


class Fact(NamedTuple):
    kind: str  # "group", "counter", "airfield", or an objective's status.
    subject: int  # The number of the group, counter, side or objective.


def why_unwinnable(setup: Setup) -> str | None:
    """None too for a mission that is not meant to be won, such as a sandbox or a last stand."""
    rules = setup.script.rules
    wins = [rule for rule in rules if any(map(_is_win, rule.reactions))]
    if not wins:
        endless = setup.debriefing.get("lost") and not setup.debriefing.get("won")
        return (
            "it has objectives, but no rule says `win`"
            if setup.objectives and not endless
            else None
        )
    facts = _reachable(setup)
    if any(_missing(rule.condition, setup, facts) is None for rule in wins):
        return None
    # Follows the chain of rules back, to name the first link that is missing.
    rule: Rule | None = wins[0]
    untried = list(rules)
    while rule:
        untried.remove(rule)
        fact = _missing(rule.condition, setup, facts)
        rule = next((each for each in untried if fact in set(_supplied_by(each))), None)
    assert fact
    return f"`win` waits for {_in_words(fact, setup)}"


def _is_win(reaction: object) -> bool:
    return isinstance(reaction, Decide) and reaction.outcome == "won"


def _reachable(setup: Setup) -> set[Fact]:
    facts = set(_placed([*setup.seats, *(it for it in setup.placements if not it.reserve)]))
    facts |= {Fact(each.status, number) for number, each in enumerate(setup.objectives)}
    waiting = list(setup.script.rules)
    while ready := [rule for rule in waiting if _missing(rule.condition, setup, facts) is None]:
        for rule in ready:
            waiting.remove(rule)
            facts.update(_supplied_by(rule))
    return facts


def _placed(placements: Iterable[Placement]) -> Iterator[Fact]:
    for each in placements:
        yield from (Fact("group", group) for group in (*each.groups, *each.cargo_groups))
        if each.model.type in ("carrier", "runway"):
            yield Fact("airfield", each.side)


def _supplied_by(rule: Rule) -> Iterator[Fact]:
    for reaction in rule.reactions:
        if isinstance(reaction, Spawn):
            yield from _placed(reaction.placements)
        elif isinstance(reaction, SetObjective):
            yield Fact(reaction.status, reaction.objective)
        elif isinstance(reaction, Count):
            yield Fact("counter", reaction.counter)


def _missing(condition: Condition, setup: Setup, facts: set[Fact]) -> Fact | None:
    """A fact for lack of which the condition can never hold."""
    if not isinstance(condition, Joined):
        return next((fact for fact in _needed_by(condition, setup) if fact not in facts), None)
    lacks = [_missing(part, setup, facts) for part in condition.parts]
    if None in lacks and not condition.needs_all:
        return None
    return next(filter(None, lacks), None)


def _needed_by(condition: Condition, setup: Setup) -> Iterator[Fact]:
    if isinstance(condition, ObjectiveIs):
        yield Fact(condition.status, condition.objective)
    elif isinstance(condition, AnyMember):
        yield Fact("group", condition.group)
        if isinstance(condition, InState) and condition.state is State.LANDED:
            everyone = [*setup.seats, *setup.placements]
            sides = {each.side for each in everyone if condition.group in each.groups}
            if len(sides) == 1:
                yield Fact("airfield", sides.pop())
    elif isinstance(condition, Compared) and _fails_at_zero(condition):
        if condition.amount.quantity is Quantity.COUNTER:
            yield Fact("counter", condition.amount.subject)
        elif condition.amount.quantity in _TALLIES:
            yield Fact("group", condition.amount.subject)


def _fails_at_zero(test: Compared) -> bool:
    limit = test.limit.subject
    holds = test.below if limit > 0 else test.above if limit < 0 else test.at
    return test.limit.quantity is Quantity.NUMBER and not holds


def _in_words(fact: Fact, setup: Setup) -> str:
    if fact.kind == "group":
        name = next(name for name, number in setup.groups.items() if number == fact.subject)
        return f"{name!r}, which is in reserve and is never spawned"
    if fact.kind == "counter":
        return f"{setup.script.counters[fact.subject]!r}, which is never set"
    if fact.kind == "airfield":
        return "a landing, and that side has no carrier or runway"
    return f"the objective {setup.objectives[fact.subject].name!r}, which never becomes {fact.kind}"
