"""Mission files: finding them, checking them, and turning one and a seed into a setup."""

import secrets
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from flight.files.tomlfile import TomlFile, read_toml
from flight.game import encode
from flight.terrain.maps import MapPlan, read_map_plan, read_scenery
from replay import ReplayError
from sim.limits import MAX_INACTIVE, MAX_SEATS
from sim.setup.catalogue import EMPTY_PYLON
from sim.setup.models import INACTIVE_TYPES
from sim.setup.reader import Setup, read_setup
from sim.setup.table import Table, plain, unknown
from sim.units import RULESET

DEFAULT_MISSION = "first-strike"

_DATA = Path(__file__).parents[1] / "data"
_SETUP_KEYS = (
    *("title", "briefing", "debriefing", "sandbox", "weather"),
    *("seat", "thing", "objective", "script"),
)
_STACK_GAP_M = 60.0


@dataclass(frozen=True)
class Mission:
    """A mission that has passed every check. `outline` is its setup on a level, bare map."""

    name: str
    campaign_place: int
    plan: MapPlan
    data: Mapping[str, Any]
    outline: Setup

    @property
    def title(self) -> str:
        return self.outline.title

    @property
    def briefing(self) -> str:
        return self.outline.briefing

    @property
    def campaign(self) -> bool:
        return self.campaign_place > 0

    def setup(
        self,
        seed: int,
        *,
        jet: str | None = None,
        loadout: Sequence[str | None] | None = None,
        seats: int = 1,
        climate: str | None = None,
        weather: Mapping[str, float] | None = None,
    ) -> bytes:
        """Everything that a flight starts from. `jet` and `loadout` are for the first seat."""
        climate = climate or self.plan.climate
        seat_tables = self._seat_tables(seats, jet)
        if loadout is not None:
            seat_tables[0]["loadout"] = [name or EMPTY_PYLON for name in loadout]
        ground = self.plan.setup_fields(
            seed, climate, self.outline.catalogue, self.outline.placements
        )
        chosen = {
            "climate": climate,
            "weather": {**self.outline.weather, **(weather or {})},
            "seat": seat_tables,
        }
        return encode({**self.data, **chosen, **ground})

    def attachment(self) -> bytes:
        """What a recording carries for the viewer alone."""
        return self.plan.relief.to_bytes() if self.plan.relief else b""

    def changed(self, plan: MapPlan, tables: Mapping[str, Any]) -> "Mission":
        """A copy on another map of the same length, with some tables replaced by valid ones."""
        data = {**self.data, **tables}
        return replace(self, plan=plan, data=data, outline=_flat_setup(data, plan))

    def seat_table(self, index: int, lap: int, jet: str | None) -> dict[str, Any]:
        """A listed seat, raised for each `lap` through the list, and with `jet` if given."""
        listed = self.data["seat"] if isinstance(self.data["seat"], list) else [self.data["seat"]]
        table = {plain(key): value for key, value in listed[index].items()}
        if lap and "y" in table:
            table["y"] += lap * _STACK_GAP_M
        if jet is not None and jet != self.outline.seats[index].model.name:
            table["model"] = jet
            table.pop("loadout", None)
        return table

    def _seat_tables(self, seats: int, first_jet: str | None) -> list[dict[str, Any]]:
        """Seats beyond those that the mission lists reuse the list from its start."""
        if not 1 <= seats <= MAX_SEATS:
            raise ReplayError(f"{self.name}: a flight has from 1 to {MAX_SEATS} seats, not {seats}")
        listed = len(self.outline.seats)
        return [
            self.seat_table(seat % listed, seat // listed, None if seat else first_jet)
            for seat in range(seats)
        ]


def fresh_seed() -> int:
    """A random seed that is short enough to read out."""
    return secrets.randbelow(100_000)


def load_mission(name_or_path: str | Path) -> Mission:
    """A built-in mission by name, or a TOML file. Raises ReplayError for every kind of fault."""
    return mission_from(read_toml(mission_path(name_or_path)))


def mission_path(name_or_path: str | Path) -> Path:
    path = Path(name_or_path)
    builtin = {plain(each.stem): each for each in _builtin_paths()}
    if isinstance(name_or_path, str) and plain(name_or_path) in builtin and not path.is_file():
        path = builtin[plain(name_or_path)]
    elif not path.suffix and len(path.parts) <= 1 and not path.is_file():
        if Path(f"{path}.toml").is_file():
            raise ReplayError(f"unknown mission {str(path)!r}; did you mean '{path}.toml'?")
        names = [each.stem for each in builtin.values()]
        raise ReplayError(f"{unknown('mission', str(name_or_path), names)} (see a22 missions)")
    return path


def is_builtin(path: Path) -> bool:
    return path.resolve().parent == (_DATA / "missions").resolve()


def builtin_missions() -> list[Mission]:
    """The campaign in order, then the others."""
    missions = [mission_from(read_toml(path)) for path in _builtin_paths()]
    return sorted(missions, key=lambda each: (not each.campaign, each.campaign_place))


def mission_from(file: TomlFile) -> Mission:
    return file.check(lambda table: _read_mission(table, file.path.stem))


def _read_mission(table: Table, name: str) -> Mission:
    campaign_place = table.whole("campaign", 0, 1000, 0)
    plan = read_map_plan(table.table("terrain"))
    data: dict[str, Any] = {key: table.raw(key) for key in _SETUP_KEYS if table.has(key)}
    data |= {"name": name, "catalogue": _catalogue_with(table.table("catalogue"))}
    listed = table.table("scenery")
    table.finish()
    outline = _flat_setup(data, plan)
    scenery = read_scenery(listed, outline.catalogue, plan.length_m)
    placed = sum(each.model.type in INACTIVE_TYPES for each in outline.placements)
    if placed + sum(len(places) for places in scenery.values()) > MAX_INACTIVE:
        listed.fault("", f"more than the limit of {MAX_INACTIVE:,} inactive things")
    return Mission(name, campaign_place, replace(plan, scenery=scenery), data, outline)


def _flat_setup(data: Mapping[str, Any], plan: MapPlan) -> Setup:
    return read_setup({**data, "heights": [0] * plan.points}, 0, RULESET)


def _catalogue_with(changes: Table) -> dict[str, dict[str, Any]]:
    """The built-in catalogue, overridden by a mission's own numbers and models."""
    catalogue = {type: dict(models) for type, models in _builtin_catalogue().items()}
    for type in changes.names():
        models = changes.table(type)
        for name in models.names():
            keys = models.table(name)
            old = catalogue.setdefault(type, {}).get(name, {})
            catalogue[type][name] = {**old, **{key: keys.raw(key) for key in keys.names()}}
    return catalogue


@cache
def _builtin_catalogue() -> dict[str, Any]:
    return tomllib.loads((_DATA / "catalogue.toml").read_text(encoding="utf-8"))


def _builtin_paths() -> list[Path]:
    return sorted((_DATA / "missions").glob("*.toml"))
