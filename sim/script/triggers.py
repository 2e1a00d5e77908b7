"""The conditions that a rule can wait for."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.phases import Phase
from sim.script.amounts import Amount
from sim.script.rules import Condition
from sim.things.airplane import Airplane
from sim.things.combatant import Combatant
from sim.units import AIR

if TYPE_CHECKING:
    from sim.world import World

# For each comparison: whether it holds below, at and above the limit.
COMPARISONS: Final = {
    "<": (True, False, False),
    "<=": (True, True, False),
    "=": (False, True, False),
    "==": (False, True, False),
    "!=": (True, False, True),
    ">=": (False, True, True),
    ">": (False, False, True),
}


class State(Enum):
    DAMAGED = "damaged"
    AIRBORNE = "airborne"
    APPROACHING = "approaching"
    LANDED = "landed"


@final
class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        self.inner = inner

    def holds(self, world: World) -> bool:
        return not self.inner.holds(world)


@final
class Joined(Condition):
    """All of its parts (`and`), or any of them (`or`)."""

    def __init__(self, parts: list[Condition], needs_all: bool) -> None:
        self.parts = parts
        self.needs_all = needs_all

    def holds(self, world: World) -> bool:
        for part in self.parts:
            if part.holds(world) != self.needs_all:
                return not self.needs_all
        return self.needs_all


@final
class Compared(Condition):
    def __init__(self, amount: Amount, comparison: str, limit: Amount) -> None:
        self.amount = amount
        self.below, self.at, self.above = COMPARISONS[comparison]
        self.limit = limit

    def holds(self, world: World) -> bool:
        value, limit = self.amount.value(world), self.limit.value(world)
        return self.below if value < limit else self.above if value > limit else self.at


@final
class ObjectiveIs(Condition):
    def __init__(self, objective: i64, status: str) -> None:
        self.objective = objective
        self.status = status

    def holds(self, world: World) -> bool:
        return world.progress.objectives[self.objective] == self.status


class AnyMember(Condition):
    """True when any living member of a group passes a test."""

    def __init__(self, group: i64) -> None:
        self.group = group

    def holds(self, world: World) -> bool:
        if world.progress.alive[self.group] == 0:
            return False
        return any(
            thing.belongs_to(self.group) and self.passes(thing) for thing in world.combatants
        )

    def passes(self, thing: Combatant) -> bool:
        raise NotImplementedError


@final
class Area:
    def __init__(self, left: float, right: float, bottom: float, top: float) -> None:
        self.left = left
        self.right = right
        self.bottom = bottom
        self.top = top


@final
class InArea(AnyMember):
    def __init__(self, group: i64, area: Area) -> None:
        super().__init__(group)
        self.area = area

    def passes(self, thing: Combatant) -> bool:
        area = self.area
        return area.left <= thing.x <= area.right and area.bottom <= thing.y <= area.top


@final
class InState(AnyMember):
    def __init__(self, group: i64, state: State) -> None:
        super().__init__(group)
        self.state = state

    def passes(self, thing: Combatant) -> bool:
        if self.state is State.DAMAGED:
            return thing.health < thing.model.health
        if self.state is State.AIRBORNE:
            return thing.domain == AIR
        if not isinstance(thing, Airplane):
            return False
        return thing.has_landed() if self.state is State.LANDED else thing.phase is Phase.APPROACH


def split_landing(condition: Condition) -> tuple[int, Condition] | None:
    """For `... and GROUP landed`: that group, and the rest of the condition."""
    if isinstance(condition, Joined) and condition.needs_all:
        for part in condition.parts:
            if isinstance(part, InState) and part.state is State.LANDED:
                return part.group, Joined([it for it in condition.parts if it is not part], True)
    return None
