"""A parsed script, and how far a flight has come through it."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.fields import Fields
from sim.script.amounts import Template

if TYPE_CHECKING:
    from sim.world import World

STATUSES: Final = ("hidden", "active", "done", "failed")

# Ten looks a second are plenty for a trigger, and make a long script nearly free.
LOOK_TICKS: Final = 6

_IDLE: Final = -1


class Condition:
    def holds(self, world: World) -> bool:
        return True


class Reaction:
    def perform(self, world: World) -> i64:
        """Does its work, and returns the ticks to wait before the next reaction."""
        raise NotImplementedError


class Repeat(Enum):
    ONCE = "when"
    EACH_TIME = "whenever"  # Each time that the condition turns true.
    BY_THE_CLOCK = "every"


@final
class Rule:
    def __init__(self, repeat: Repeat, condition: Condition, period_ticks: i64) -> None:
        self.repeat = repeat
        self.condition = condition
        self.period_ticks = period_ticks
        self.reactions: list[Reaction] = []


@final
class Script:
    def __init__(
        self,
        rules: list[Rule],
        counters: list[str],
        objective_texts: list[Template],
        final_landings: list[tuple[int, Condition]],
    ) -> None:
        self.rules = rules
        self.counters = counters  # A flag is a counter that is 0 or not.
        self.objective_texts = objective_texts

        # For each win that waits for a landing: who must land, and all else that must hold.
        self.final_landings = final_landings


@final
class RuleState:
    def __init__(self, spent: bool, next_reaction: i64, due_tick: i64) -> None:
        self.spent = spent
        self.next_reaction = next_reaction
        self.due_tick = due_tick

    def run(self, rule: Rule, world: World) -> None:
        if self.next_reaction == _IDLE and self._triggered(rule, world):
            self.next_reaction = 0
            self.due_tick = world.tick
        while self.next_reaction != _IDLE and world.tick >= self.due_tick:
            if self.next_reaction == len(rule.reactions):
                self.next_reaction = _IDLE
            else:
                self.due_tick = world.tick + rule.reactions[self.next_reaction].perform(world)
                self.next_reaction += 1

    def _triggered(self, rule: Rule, world: World) -> bool:
        if rule.repeat is Repeat.BY_THE_CLOCK:
            on_the_beat = world.tick > 0 and world.tick % rule.period_ticks < LOOK_TICKS
            return on_the_beat and rule.condition.holds(world)
        if self.spent and rule.repeat is Repeat.ONCE:
            return False
        was_spent = self.spent
        self.spent = rule.condition.holds(world)
        return self.spent and not was_spent


@final
class Progress:
    """The script's own state, and the tallies by group that its triggers read."""

    def __init__(self) -> None:
        self.rules: list[RuleState] = []
        self.counters: list[int] = []
        self.objectives: list[str] = []
        self.alive: list[int] = []
        self.lost: list[int] = []
        self.captured: list[int] = []
        self.outcome = ""

    def begin(self, script: Script, objectives: list[str], groups: int) -> None:
        self.rules = [RuleState(False, _IDLE, 0) for _ in script.rules]
        self.counters = [0] * len(script.counters)
        self.objectives = objectives
        self.alive = [0] * groups
        self.lost = [0] * groups
        self.captured = [0] * groups

    def clone(self) -> Progress:
        twin = Progress()
        twin.rules = [RuleState(it.spent, it.next_reaction, it.due_tick) for it in self.rules]
        twin.counters = self.counters.copy()
        twin.objectives = self.objectives.copy()
        twin.alive = self.alive.copy()
        twin.lost = self.lost.copy()
        twin.captured = self.captured.copy()
        twin.outcome = self.outcome
        return twin

    def fields(self, out: Fields, script: Script) -> None:
        out.text("outcome", self.outcome)
        for number, state in enumerate(self.rules):
            outer = out.enter("rule", number + 1)
            out.flag("spent", state.spent)
            out.whole("next_reaction", state.next_reaction)
            out.whole("due_tick", state.due_tick)
            out.prefix = outer
        for number, count in enumerate(self.counters):
            outer = out.enter("counter", number + 1)
            out.whole(script.counters[number], count)
            out.prefix = outer
        for number, status in enumerate(self.objectives):
            outer = out.enter("objective", number + 1)
            out.text("status", status)
            out.prefix = outer
        for number, alive in enumerate(self.alive):
            outer = out.enter("group", number)
            out.whole("alive", alive)
            out.whole("lost", self.lost[number])
            out.whole("captured", self.captured[number])
            out.prefix = outer

    def run(self, script: Script, world: World) -> None:
        """Once the mission is decided, the script has no more to say."""
        for number, rule in enumerate(script.rules):
            if not self.outcome:
                self.rules[number].run(rule, world)
