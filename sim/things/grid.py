"""Finds the combatants near a place, at a cost that does not grow with the map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.trig import clamp

if TYPE_CHECKING:
    from sim.things.combatant import Combatant

CELL_M: Final = 128.0


@final
class Grid:
    """A cache, rebuilt after a restore. No answer may depend on the order within a cell."""

    def __init__(self, length_m: float) -> None:
        self._last_cell = length_m / CELL_M
        self.cells: list[list[Combatant]] = []

    def rebuild(self, combatants: list[Combatant]) -> None:
        self.cells = [[] for _ in range(int(self._last_cell) + 1)]
        for thing in combatants:
            self.add(thing)

    def cell(self, x: float) -> i64:
        return i64(clamp(x / CELL_M, 0.0, self._last_cell))

    def add(self, thing: Combatant) -> None:
        thing.first_cell = self.cell(thing.x - thing.model.half_length_m)
        thing.last_cell = self.cell(thing.x + thing.model.half_length_m)
        for number in range(thing.first_cell, thing.last_cell + 1):
            self.cells[number].append(thing)

    def remove(self, thing: Combatant) -> None:
        for number in range(thing.first_cell, thing.last_cell + 1):
            self.cells[number].remove(thing)

    def refile(self, thing: Combatant) -> None:
        half_m = thing.model.half_length_m
        first, last = self.cell(thing.x - half_m), self.cell(thing.x + half_m)
        if first != thing.first_cell or last != thing.last_cell:
            self.remove(thing)
            self.add(thing)

    def near(self, x: float, reach_m: float) -> list[Combatant]:
        """Those with any part within `reach_m` of `x`, at any height, in id order."""
        found: list[Combatant] = []
        first = self.cell(x - reach_m)
        for number in range(first, self.cell(x + reach_m) + 1):
            for thing in self.cells[number]:
                repeated = number != first and number != thing.first_cell
                if not repeated and abs(thing.x - x) <= reach_m + thing.model.half_length_m:
                    _insert_by_id(found, thing)
        return found


def _insert_by_id(things: list[Combatant], thing: Combatant) -> None:
    index = len(things)
    while index > 0 and things[index - 1].id > thing.id:
        index -= 1
    things.insert(index, thing)
