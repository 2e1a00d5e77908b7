"""A mission's `[variation]` table: how a seed moves its targets and changes its weather."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flight.files.tomlfile import listed_tables
from flight.terrain.landscape import Heights
from flight.terrain.maps import built_on, read_span, stranded
from sim.limits import FARTHEST_M
from sim.orders import NO_GROUP
from sim.rng import seeded
from sim.setup.placements import Placement
from sim.setup.table import Table
from sim.terrain.ground import SPACING_M
from sim.weather import DIALS

_MAX_SHIFTS = 32
_MAX_WEATHER_VALUES = 20
_SHIFT_STREAM, _WEATHER_STREAM = 100, 101  # Apart from the streams that the rules draw on.
_RETRIES = 1.0, -1.0, 0.5, -0.5  # Shares of the drawn distance, in the order that they are tried.

Thing = dict[str, Any]


class Shift(NamedTuple):
    """The things that start in this stretch move together, by up to `by_m` either way."""

    left_x: float
    right_x: float
    by_m: float

    def holds(self, x: float) -> bool:
        return self.left_x <= x <= self.right_x


@dataclass(frozen=True)
class Variation:
    shifts: Sequence[Shift] = ()
    weather: Mapping[str, Sequence[float]] = field(default_factory=dict)

    def weather_for(self, seed: int) -> dict[str, float]:
        """Each value is drawn from between two neighbours in its list, so [0, 0, 1] is often 0."""
        rng, weather = seeded(seed, _WEATHER_STREAM), {}
        for name, values in self.weather.items():
            first = int(rng.fraction() * (len(values) - 1))
            weather[name] = round(rng.between(values[first], values[first + 1]), 2)
        return weather

    def moved(
        self, seed: int, things: Any, placements: Sequence[Placement], bare_ground: Heights
    ) -> list[Thing]:
        """The `[[thing]]` tables, moved. No move leaves a tank in the sea or a ship ashore."""
        rows = list(rows_of(things, placements))
        moves: dict[int, tuple[Shift, int]] = {}  # By the number of the table.
        rng, already = seeded(seed, _SHIFT_STREAM), _misplaced(rows, moves, bare_ground)
        for shift in self.shifts:
            drawn_m = rng.between(-shift.by_m, shift.by_m)
            movers = [
                number
                for number, row in enumerate(rows)
                if shift.holds(row[0].x) and row[0].airfield == NO_GROUP
            ]
            for share in _RETRIES:
                tried = moves | dict.fromkeys(movers, (shift, round(drawn_m * share)))
                if _misplaced(rows, tried, bare_ground) <= already:
                    moves = tried
                    break
        tables = enumerate(listed_tables(things))
        return [_moved(it, *moves[number]) if number in moves else it for number, it in tables]


def read_variation(table: Table) -> Variation:
    shifts = [_read_shift(each) for each in table.tables("shift", _MAX_SHIFTS)]
    weather = {}
    for name, (low, high, _) in DIALS.items():
        if table.has(name):
            weather[name] = table.numbers(name, low, high, _MAX_WEATHER_VALUES)
            if len(weather[name]) < 2 and not table.is_faulty(name):
                table.fault(name, f"needs two numbers or more, as in [{low:g}, {high:g}]")
    table.finish()
    return Variation(shifts, weather)


def _read_shift(table: Table) -> Shift:
    shift = Shift(*read_span(table), table.number("by_m", 0.0, FARTHEST_M))
    table.finish()
    return shift


def rows_of(things: Any, placements: Sequence[Placement]) -> Iterator[Sequence[Placement]]:
    """The placements that each `[[thing]]` table stands for."""
    first = 0
    for table in listed_tables(things):
        count = int(table.get("count", 1))
        yield placements[first : first + count]
        first += count


def _moved(table: Thing, shift: Shift, by_m: int) -> Thing:
    """The part of a route that lies in the stretch goes along."""
    moved = {**table, "x": table["x"] + by_m}
    if "route" in table:
        moved["route"] = [x + by_m if shift.holds(x) else x for x in table["route"]]
    return moved


def _misplaced(
    rows: Sequence[Sequence[Placement]], moves: Mapping[int, tuple[Shift, int]], bare: Heights
) -> set[int]:
    """The numbers of the placements that would be off the map, in the sea or ashore."""
    placements = [
        each.at(each.x + moves[number][1]) if number in moves else each
        for number, row in enumerate(rows)
        for each in row
    ]
    length_m = (len(bare) - 1) * SPACING_M
    built = built_on(bare, placements)
    # Levelling would make an island for a building, so the bare ground must do as well.
    return {
        each.number
        for each in placements
        if not 0.0 <= each.x <= length_m or stranded(each, built) or stranded(each, bare)
    }
