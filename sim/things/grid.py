"""Finds the combatants near a place, at a cost that does not grow with the map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.intrinsics import as_float, floor_within
from sim.units import BLUE, RED, SEA

if TYPE_CHECKING:
    from sim.things.combatant import Combatant

CELL_M: Final = 128.0

# Far more than any rounding, so that a thing is always in just the cells that it touches.
_SLACK_M: Final = 0.001


def kinds_of(side: i64, domains: i64) -> i64:
    """A bit for each of these domains on one side."""
    return domains << (side * 4)


@final
class Cell:
    """Blue things come first and red ones last, so that the foes of either side are in one run."""

    def __init__(self) -> None:
        self.things: Final[list[Combatant]] = []
        self.ships: i64 = 0  # A falling wreck need only look for a deck where there are some.
        self._blue_end: i64 = 0
        self._red_start: i64 = 0
        self._end: i64 = 0  # Their number, which saves a look at the list.
        self.kinds: i64 = 0  # The `kinds_of` all that it may hold.

    def add(self, thing: Combatant) -> None:
        self.things.insert(self._red_start if thing.side == RED else self._blue_end, thing)
        self._count(thing, 1)
        self.kinds |= thing.filed_kinds

    def remove(self, thing: Combatant) -> None:
        place: i64 = 0
        self.kinds = 0
        for index in range(i64(len(self.things))):
            if self.things[index] is thing:
                place = index
            else:
                self.kinds |= self.things[index].filed_kinds
        self.things.pop(place)
        self._count(thing, -1)

    def _count(self, thing: Combatant, change: i64) -> None:
        self._end += change
        if thing.model.domain == SEA:
            self.ships += change
        if thing.side == BLUE:
            self._blue_end += change
        if thing.side != RED:
            self._red_start += change

    def first_foe(self, side: i64) -> i64:
        """Up to `end_of_foes` run all that are not of this side. A neutral gets the whole cell."""
        return self._blue_end if side == BLUE else i64(0)

    def end_of_foes(self, side: i64) -> i64:
        return self._red_start if side == RED else self._end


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
        return floor_within(x / CELL_M, self._last_cell)

    def add(self, thing: Combatant) -> None:
        thing.filed_kinds = kinds_of(thing.side, thing.possible_domains())
        half_m = thing.model.half_length_m
        thing.first_cell = self.cell(thing.x - half_m)
        thing.last_cell = self.cell(thing.x + half_m)
        one_x = as_float(thing.first_cell) * CELL_M + half_m
        other_x = as_float(thing.last_cell) * CELL_M - half_m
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
    index: i64 = len(things)
    while index > 0 and things[index - 1].id > thing.id:
        index -= 1
    things.insert(index, thing)
