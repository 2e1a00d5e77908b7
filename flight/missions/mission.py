"""Mission files: finding them, checking them, and turning one and a seed into a setup."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

from flight.files.folders import own_missions
from flight.files.tomlfile import TomlFile, listed_tables, read_toml
from flight.game import encode
from flight.missions.catalogue import (
    DATA_FOLDER,
    builtin_catalogue,
    builtin_data,
    overridden,
    read_changes,
)
from flight.missions.daily import DAILY, DAILY_SEED, daily_data, daily_name, day_of, today
from flight.missions.difficulty import DIFFICULTIES, NORMAL, Difficulty, read_difficulties
from flight.missions.medals import read_medals
from flight.missions.variation import Variation, read_variation
from flight.terrain.maps import MapPlan, read_map_plan, read_scenery
from replay import ReplayError
from sim.limits import MAX_INACTIVE, MAX_SEATS
from sim.setup.catalogue import EMPTY_PYLON
from sim.setup.models import INACTIVE_TYPES
from sim.setup.reader import Setup, read_setup
from sim.setup.table import Fault, SetupError, Table, plain, unknown
from sim.units import RULESET

DEFAULT_MISSION = "first-strike"

_BUILTIN_FOLDER = DATA_FOLDER / "missions"
_SETUP_KEYS = (
    *("title", "briefing", "debriefing", "sandbox", "weather"),
    *("seat", "thing", "objective", "script"),
)
_STACK_GAP_M = 60.0


@dataclass(frozen=True)
class Mission:
    """A mission that has passed every check.

    `outline` is its setup on a level, bare map, before a seed or the difficulty changes it.
    """

    name: str
    campaign_place: int
    plan: MapPlan
    data: Mapping[str, Any]
    outline: Setup
    variation: Variation
    difficulties: Mapping[str, Difficulty]
    medals: Mapping[str, list[int]]
    difficulty: str = NORMAL

    @property
    def title(self) -> str:
        return self.outline.title

    @property
    def briefing(self) -> str:
        return self.outline.briefing

    @property
    def campaign(self) -> bool:
        return self.campaign_place > 0

    @property
    def fixed_seed(self) -> int | None:
        """The one seed that a daily mission is meant to be flown on."""
        return DAILY_SEED if day_of(self.name) and self.name != DAILY else None

    def choose_seed(self, wanted: int | None = None) -> int:
        return (self.fixed_seed or fresh_seed()) if wanted is None else wanted

    def at(self, difficulty: str) -> "Mission":
        if difficulty not in DIFFICULTIES:
            raise ReplayError(unknown("difficulty", difficulty, DIFFICULTIES))
        return replace(self, difficulty=difficulty)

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
        difficulty, varied = self.difficulties[self.difficulty], self._with_things_moved(seed)
        seat_tables = list(map(difficulty.lives, self._seat_tables(seats, jet)))
        if loadout is not None:
            seat_tables[0]["loadout"] = [name or EMPTY_PYLON for name in loadout]
        ground = self.plan.setup_fields(
            seed, climate, self.outline.catalogue, varied.outline.placements
        )
        weather = {**self.variation.weather_for(seed), **(weather or {})}
        chosen: dict[str, object] = {
            "climate": climate,
            "weather": {**self.outline.weather, **weather},
            "seat": seat_tables,
            "catalogue": difficulty.catalogue_for(self.data["catalogue"], self.outline),
        }
        label = {} if self.difficulty == NORMAL else {"difficulty": self.difficulty}
        if self.difficulty in self.medals:
            chosen["medals"] = self.medals[self.difficulty]
        return encode({**varied.data, **chosen, **label, **ground})

    def attachment(self) -> bytes:
        """What a recording carries for the viewer alone."""
        return self.plan.relief.to_bytes() if self.plan.relief else b""

    def changed(self, plan: MapPlan, tables: Mapping[str, Any]) -> "Mission":
        """A copy on another map of the same length, with some tables replaced by valid ones."""
        data = {**self.data, **tables}
        return replace(self, plan=plan, data=data, outline=_flat_setup(data, plan))

    def seat_table(self, index: int, lap: int, jet: str | None) -> dict[str, Any]:
        """A listed seat, raised for each `lap` through the list, and with `jet` if given."""
        table = listed_tables(self.data["seat"])[index]
        if lap and "y" in table:
            table["y"] += lap * _STACK_GAP_M
        return table if jet is None else with_jet(table, jet)

    def _with_things_moved(self, seed: int) -> "Mission":
        if not self.variation.shifts or not self.outline.placements:
            return self
        things, ground = self.data["thing"], self.plan.bare_ground(seed)
        moved = self.variation.moved(seed, things, self.outline.placements, ground)
        return self.changed(self.plan, {"thing": moved})

    def _seat_tables(self, seats: int, first_jet: str | None) -> list[dict[str, Any]]:
        """Seats beyond those that the mission lists reuse the list from its start."""
        if not 1 <= seats <= MAX_SEATS:
            raise ReplayError(f"{self.name}: a flight has from 1 to {MAX_SEATS} seats, not {seats}")
        listed = len(self.outline.seats)
        return [
            self.seat_table(seat % listed, seat // listed, None if seat else first_jet)
            for seat in range(seats)
        ]


def with_jet(seat: dict[str, Any], jet: str) -> dict[str, Any]:
    """A seat's table. Another jet than its own comes with that jet's usual stores."""
    if plain(seat["model"]) == plain(jet):
        return seat
    return {key: value for key, value in (seat | {"model": jet}).items() if key != "loadout"}


def fresh_seed() -> int:
    """A random seed that is short enough to read out."""
    return secrets.randbelow(100_000)


def load_mission(name_or_path: str | Path) -> Mission:
    """A mission by name, or a TOML file. Raises ReplayError for every kind of fault."""
    return mission_from(mission_file(name_or_path))


def mission_file(name_or_path: str | Path) -> TomlFile:
    named = isinstance(name_or_path, str) and not Path(name_or_path).is_file()
    builtin = _builtin_file(str(name_or_path)) if named else None
    return builtin or read_toml(mission_path(name_or_path))


def mission_path(name_or_path: str | Path) -> Path:
    """A name means a file if there is one, else a built-in mission, else one of the player's."""
    path = Path(name_or_path)
    if path.is_file() or len(path.parts) > 1 or path.suffix.lower() == ".toml":
        return path
    known = _by_name([*own_missions(), *_builtin_paths()])
    if isinstance(name_or_path, str) and plain(name_or_path) in known:
        return known[plain(name_or_path)]
    if path.suffix:
        return path
    if Path(f"{path}.toml").is_file():
        raise ReplayError(f"unknown mission {str(path)!r}; did you mean '{path}.toml'?")
    if day_of(str(path)):
        raise ReplayError("the daily mission is made from the date, and has no file")
    raise ReplayError(f"{unknown('mission', str(path), mission_names())} (see a22 missions)")


def mission_names() -> list[str]:
    """Every name that stands for a mission: built-in, of the day, or the player's own."""
    return sorted({DAILY, *(path.stem for path in (*_builtin_paths(), *own_missions()))})


def is_builtin(path: Path) -> bool:
    return path.resolve().parent == _BUILTIN_FOLDER.resolve()


@lru_cache(maxsize=64)
def builtin_mission(name: str, ruleset: int = RULESET) -> Mission | None:
    """A ruleset's built-in mission with exactly this name, whatever files there are."""
    file = _builtin_file(name) if ruleset == RULESET else _retired_file(name, ruleset)
    return mission_from(file, ruleset) if file and file.path.stem == name else None


def builtin_missions() -> list[Mission]:
    """The campaign in order, then the others."""
    missions = [mission_from(read_toml(path)) for path in _builtin_paths()]
    return sorted(missions, key=lambda each: (not each.campaign, each.campaign_place))


def listed_missions() -> list[Mission]:
    """The built-in missions, with today's daily mission straight after the campaign."""
    missions = builtin_missions()
    missions.insert(sum(each.campaign for each in missions), mission_from(_daily_file(today())))
    return missions


def mission_from(file: TomlFile, ruleset: int = RULESET) -> Mission:
    """The ruleset gives the catalogue and the difficulties that the mission builds on."""
    return file.check(lambda table: _read_mission(table, file.path.stem, ruleset))


def _read_mission(table: Table, name: str, ruleset: int) -> Mission:
    campaign_place = table.whole("campaign", 0, 1000, 0)
    plan = read_map_plan(table.table("terrain"))
    data: dict[str, Any] = {key: table.raw(key) for key in _SETUP_KEYS if table.has(key)}
    catalogue = overridden(builtin_catalogue(ruleset), read_changes(table.table("catalogue")))
    data |= {"name": name, "catalogue": catalogue}
    variation = read_variation(table.table("variation"))
    difficulties = read_difficulties(by_difficulty := table.table("difficulty"), ruleset)
    medals = read_medals(table, DIFFICULTIES)
    listed = table.table("scenery")
    table.finish()
    outline = _flat_setup(data, plan)
    scenery = read_scenery(listed, outline.catalogue, plan.length_m)
    placed = sum(each.model.type in INACTIVE_TYPES for each in outline.placements)
    if placed + sum(len(places) for places in scenery.values()) > MAX_INACTIVE:
        listed.fault("", f"more than the limit of {MAX_INACTIVE:,} inactive things")
    plan = replace(plan, scenery=scenery)
    mission = Mission(name, campaign_place, plan, data, outline, variation, difficulties, medals)
    _check_difficulties(mission, by_difficulty)
    return mission


def _flat_setup(data: Mapping[str, Any], plan: MapPlan) -> Setup:
    return read_setup({**data, "heights": [0] * plan.points}, 0, RULESET)


def _check_difficulties(mission: Mission, table: Table) -> None:
    """A difficulty's own catalogue is checked as part of the whole, and blamed for any fault."""
    for name, difficulty in mission.difficulties.items():
        if difficulty.catalogue:
            catalogue = overridden(mission.data["catalogue"], difficulty.catalogue)
            try:
                _flat_setup({**mission.data, "catalogue": catalogue}, mission.plan)
            except SetupError as error:
                place = table.table(name).place
                table.faults += [Fault((*place, *it.place), it.message) for it in error.args[0]]


def _builtin_file(name: str) -> TomlFile | None:
    if day := day_of(name):
        return _daily_file(day)
    path = _by_name(_builtin_paths()).get(plain(name))
    return read_toml(path) if path else None


def _retired_file(name: str, ruleset: int) -> TomlFile | None:
    if day := day_of(name):
        file = _daily_file(day, ruleset)
    else:
        file = TomlFile(Path(name), "", dict(builtin_data(f"missions/{name}", ruleset)))
    return file if file.data else None


def _daily_file(day: date, ruleset: int = RULESET) -> TomlFile:
    return TomlFile(Path(daily_name(day)), "", daily_data(day, ruleset))


def _by_name(paths: Sequence[Path]) -> dict[str, Path]:
    return {plain(path.stem): path for path in paths}


def _builtin_paths() -> list[Path]:
    return sorted(_BUILTIN_FOLDER.glob("*.toml"))
