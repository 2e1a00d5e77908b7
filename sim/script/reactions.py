"""What a rule can do."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from sim.events import Kind
from sim.limits import MAX_COMBATANTS, MAX_COUNT
from sim.orders import Order
from sim.script.amounts import Amount, Template
from sim.script.rules import Reaction
from sim.setup.placements import Placement

if TYPE_CHECKING:
    from sim.world import World


@final
class Say(Reaction):
    def __init__(self, speaker: str, words: Template) -> None:
        self.speaker = speaker
        self.words = words

    def perform(self, world: World) -> i64:
        world.announce(Kind.DIALOG, self.speaker, self.words.filled(world))
        return 0


@final
class Wait(Reaction):
    def __init__(self, ticks: i64) -> None:
        self.ticks = ticks

    def perform(self, world: World) -> i64:
        return self.ticks


@final
class Spawn(Reaction):
    """Brings in the first `count` things of a group; with `only_missing`, those not alive now."""

    def __init__(self, placements: list[Placement], count: Amount, only_missing: bool) -> None:
        self.placements = placements
        self.count = count
        self.only_missing = only_missing

    def perform(self, world: World) -> i64:
        present: dict[int, bool] = {}
        if self.only_missing:
            present = {thing.placement.number: True for thing in world.combatants}
        for placement in self.placements[: max(self.count.value(world), 0)]:
            if len(world.combatants) >= MAX_COMBATANTS:
                break
            if placement.number not in present and world.place(placement) is None:
                break  # The world is full.
        return 0


@final
class GiveOrder(Reaction):
    def __init__(self, group: i64, order: Order) -> None:
        self.group = group
        self.order = order

    def perform(self, world: World) -> i64:
        for thing in world.combatants:
            if thing.belongs_to(self.group):
                thing.obey(self.order)
        return 0


@final
class SetObjective(Reaction):
    def __init__(self, objective: i64, status: str) -> None:
        self.objective = objective
        self.status = status

    def perform(self, world: World) -> i64:
        if world.progress.objectives[self.objective] != self.status:
            world.progress.objectives[self.objective] = self.status
            if self.status != "hidden":
                text = world.setup.script.objective_texts[self.objective].filled(world)
                world.announce(Kind.OBJECTIVE, self.status, text)
        return 0


@final
class TurnWeather(Reaction):
    def __init__(self, dial: str, goal: float, ticks: i64) -> None:
        self.dial = dial
        self.goal = goal
        self.ticks = ticks

    def perform(self, world: World) -> i64:
        world.weather.turn(self.dial, self.goal, self.ticks)
        return 0


@final
class Count(Reaction):
    """Sets a counter to `amount`, or adds that to it."""

    def __init__(self, counter: i64, amount: Amount, adds: bool) -> None:
        self.counter = counter
        self.amount = amount
        self.adds = adds

    def perform(self, world: World) -> i64:
        counters = world.progress.counters
        total: int = self.amount.value(world)
        if self.adds:
            total += counters[self.counter]
        counters[self.counter] = max(-MAX_COUNT, min(total, MAX_COUNT))
        return 0


@final
class Decide(Reaction):
    def __init__(self, outcome: str, reason: Template) -> None:
        self.outcome = outcome
        self.reason = reason

    def perform(self, world: World) -> i64:
        world.decide(self.outcome, self.reason.filled(world))
        return 0
