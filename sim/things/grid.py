"""Finds the combatants near a place, at a cost that does not grow with the map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.trig import clamp

if TYPE_CHECKING:
    from sim.things.combatant import Combatant

CELL_M: Final = 128.0

# Far more than any rounding, so that a thing is always in just the cells that it touches.
_SLACK_M: Final = 0.001


@final
class Cell:
    def __init__(self) -> None:
        self.things: Final[list[Combatant]] = []
        self._sides: i64 = 0  # A bit for each side that is here.

    def add(self, thing: Combatant) -> None:
        self.things.append(thing)
        self._sides |= 1 << thing.side

    def remove(self, thing: Combatant) -> None:
        self.things.remove(thing)
        self._sides = 0
        for other in self.things:
            self._sides |= 1 << other.side

    def has_other_than(self, side: i64) -> bool:
        return self._sides & ~(1 << side) != 0


@final
class Grid:
    """A cache, rebuilt after a restore. No answer may depend on the order within a cell."""

    def __init__(self, length_m: float) -> None:
        self._last_cell = length_m / CELL_M
        self.cells: Final[list[Cell]] = []

    def rebuild(self, combatants: list[Combatant]) -> None:
        self.cells.extend([Cell() for _ in range(int(self._last_cell) + 1)])
        for thing in combatants:
            self.add(thing)

    def cell(self, x: float) -> i64:
        return int(clamp(x / CELL_M, 0.0, self._last_cell))

    def add(self, thing: Combatant) -> None:
        half_m = thing.model.half_length_m
        thing.first_cell = self.cell(thing.x - half_m)
        thing.last_cell = self.cell(thing.x + half_m)
        one_x = float(thing.first_cell) * CELL_M + half_m
        other_x = float(thing.last_cell) * CELL_M - half_m
        thing.filed_from_x = max(one_x, other_x) + _SLACK_M
        thing.filed_to_x = min(one_x, other_x) + CELL_M - _SLACK_M
        for number in range(thing.first_cell, thing.last_cell + 1):
            self.cells[number].add(thing)

    def remove(self, thing: Combatant) -> None:
        for number in range(thing.first_cell, thing.last_cell + 1):
            self.cells[number].remove(thing)

    def refile(self, thing: Combatant) -> None:
        if not thing.filed_from_x < thing.x < thing.filed_to_x:
            self.remove(thing)
            self.add(thing)

    def near(self, x: float, reach_m: float) -> list[Combatant]:
        """Those with any part within `reach_m` of `x`, at any height, in id order."""
        found: list[Combatant] = []
        for thing in self.around(x, reach_m):
            _insert_by_id(found, thing)
        return found

    def around(self, x: float, reach_m: float) -> list[Combatant]:
        """The same as `near`, but in no order."""
        found: list[Combatant] = []
        first = self.cell(x - reach_m)
        for number in range(first, self.cell(x + reach_m) + 1):
            for thing in self.cells[number].things:
                repeated = number != first and number != thing.first_cell
                if not repeated and abs(thing.x - x) <= reach_m + thing.model.half_length_m:
                    found.append(thing)
        return found


def _insert_by_id(things: list[Combatant], thing: Combatant) -> None:
    index = len(things)
    while index > 0 and things[index - 1].id > thing.id:
        index -= 1
    things.insert(index, thing)
