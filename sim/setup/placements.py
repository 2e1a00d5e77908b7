"""Where things start: a mission's `[[seat]]` and `[[thing]]` tables."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.limits import FARTHEST_M, HIGHEST_PLACE_M, LOWEST_GROUND_M, MAX_ROUTE_POINTS
from sim.orders import NO_GROUP, Order, Verb, move_to, no_orders
from sim.script.words import ScriptError, Words, read_order
from sim.setup.catalogue import read_loadout
from sim.setup.models import Airframe, Catalogue, Model, Weapon
from sim.setup.table import Table, plain, unknown
from sim.units import NEUTRAL, SIDES

PLAYER_GROUP: Final = "player"
UNLIMITED: Final = -1
UNLISTED: Final = -1

_CARGO_ADVANCE_M: Final = 3000.0
_FACINGS: Final = {"east": 1.0, "right": 1.0, "west": -1.0, "left": -1.0}


@final
class Placement:
    """One thing as a mission describes it. It never changes, so states share it."""

    def __init__(self, model: Model, side: i64, x: float, facing: float) -> None:
        self.model = model
        self.side = side
        self.x = x
        self.facing = facing
        self.y: float | None = None  # None: on the surface, or at a usual height above it.
        self.number: i64 = UNLISTED  # Its place among the setup's placements.
        self.name = ""
        self.group = ""
        self.cargo_group = ""
        self.groups: list[int] = []  # Its name and group, as indexes into Setup.groups.
        self.cargo_groups: list[int] = []
        self.order = no_orders()
        self.loadout: list[Weapon | None] | None = None
        self.airfield: i64 = NO_GROUP  # The name of the carrier or runway that it starts on.
        self.reserve = False
        self.lives: i64 = 1
        self.is_cargo = False

    def height_or(self, usual_y: float) -> float:
        return usual_y if self.y is None else self.y

    def at(self, x: float) -> Placement:
        twin = Placement(self.model, self.side, x, self.facing)
        twin.y = self.y
        twin.number = self.number
        twin.name = self.name
        twin.group = self.group
        twin.cargo_group = self.cargo_group
        twin.groups = self.groups
        twin.cargo_groups = self.cargo_groups
        twin.order = self.order
        twin.loadout = self.loadout
        twin.airfield = self.airfield
        twin.reserve = self.reserve
        return twin

    def for_cargo(
        self, model: Model, side: i64, x: float, y: float | None, facing: float
    ) -> Placement:
        """For what this thing sets down, which joins its cargo group and presses on ahead."""
        cargo = Placement(model, side, x, facing)
        cargo.y = y
        cargo.is_cargo = True
        cargo.groups = cargo.cargo_groups = self.cargo_groups
        cargo.group = self.cargo_group
        cargo.cargo_group = self.cargo_group
        cargo.order = move_to(x + facing * _CARGO_ADVANCE_M)
        return cargo


def group_names(tables: list[Table]) -> dict[str, int]:
    """Numbers every name and group that these tables give. The two share one namespace."""
    groups = {PLAYER_GROUP: 0}
    for table in tables:
        for key in ("name", "group", "cargo_group"):
            name = table.raw(key)
            if isinstance(name, str) and plain(name):
                groups.setdefault(plain(name), len(groups))
    return groups


def read_things(table: Table, catalogue: Catalogue, groups: dict[str, int]) -> list[Placement]:
    """A `[[thing]]` table, which with `count` stands for a row of things."""
    names = [model.name for model in catalogue.models if not isinstance(model, Weapon)]
    model = catalogue.by_name.get(table.choice("model", names))
    if model is None:
        return []
    first = _read(table, model, "red" if model.domain else "neutral", catalogue, groups)
    first.reserve = table.flag("reserve")
    first.cargo_group = table.name("cargo_group", "")
    first.cargo_groups = _numbers_of([first.cargo_group], groups)
    first.order = _read_orders(table, groups)
    count = table.whole("count", 1, 200, 1)
    spacing_m = table.number("spacing_m", -FARTHEST_M, FARTHEST_M, model.length_m * 2.0)
    table.finish()
    return [first.at(first.x + spacing_m * float(place)) for place in range(count)]


def read_seat(table: Table, catalogue: Catalogue, groups: dict[str, int]) -> Placement | None:
    names = [jet.name for jet in catalogue.models if isinstance(jet, Airframe) and jet.playable]
    model = catalogue.by_name.get(table.choice("model", names))
    if model is None:
        return None
    seat = _read(table, model, "blue", catalogue, groups)
    if groups[PLAYER_GROUP] not in seat.groups:
        seat.groups.append(groups[PLAYER_GROUP])
    if seat.side == NEUTRAL:
        table.fault("side", "a seat must be blue or red")
    lives = table.raw("lives")
    endless = isinstance(lives, str) and plain(lives) == "unlimited"
    seat.lives = UNLIMITED if endless else table.whole("lives", 1, 1000, 1)
    table.finish()
    return seat


def _read(
    table: Table, model: Model, usual_side: str, catalogue: Catalogue, groups: dict[str, int]
) -> Placement:
    side = SIDES.index(table.choice("side", SIDES, usual_side))
    facing = _FACINGS[table.choice("facing", _FACINGS, "west" if side == 1 else "east")]
    aboard = isinstance(model, Airframe) and table.has("on")
    x = table.number("x", -FARTHEST_M, FARTHEST_M, 0.0 if aboard else None)
    placement = Placement(model, side, x, facing)
    if table.has("y"):
        placement.y = table.number("y", LOWEST_GROUND_M, HIGHEST_PLACE_M)
    placement.name = table.name("name", "")
    placement.group = table.name("group", "")
    placement.groups = _numbers_of([placement.name, placement.group], groups)
    if aboard:
        airfield = table.name("on")
        placement.airfield = groups.get(plain(airfield), NO_GROUP)
        if placement.airfield == NO_GROUP:
            table.fault("on", unknown("airfield", airfield, groups))
    if isinstance(model, Airframe) and table.has("loadout"):
        placement.loadout = _checked_loadout(table, model, catalogue)
    return placement


def _checked_loadout(table: Table, model: Airframe, catalogue: Catalogue) -> list[Weapon | None]:
    loadout = read_loadout(table, catalogue)
    pylons = len(model.loadout)
    if len(loadout) > pylons:
        table.fault("loadout", f"names {len(loadout)} stores, but {model.name} has {pylons} pylons")
    for weapon in loadout:
        if weapon is not None and model.stores and weapon not in model.stores:
            table.fault("loadout", f"{model.name} cannot carry {weapon.name}")
    while len(loadout) < pylons:
        loadout.append(None)
    return loadout


def _read_orders(table: Table, groups: dict[str, int]) -> Order:
    route = table.numbers("route", -FARTHEST_M, FARTHEST_M, MAX_ROUTE_POINTS)
    text = table.text("orders", "")
    if not text.strip():
        return Order(Verb.PATROL, route, NO_GROUP) if route else no_orders()
    try:
        words = Words(text)
        order = read_order(words, groups, route)
        words.end()
    except ScriptError as error:
        table.fault("orders", str(error))
        return no_orders()
    return order


def _numbers_of(names: list[str], groups: dict[str, int]) -> list[int]:
    numbers: list[int] = []
    for name in names:
        number = groups.get(plain(name))
        if number is not None and number not in numbers:
            numbers.append(number)
    return numbers
