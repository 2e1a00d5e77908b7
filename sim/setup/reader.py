"""The whole setup, checked. Mission files and recordings both come in through here."""

from __future__ import annotations

from typing import Final, final

from sim import limits
from sim.orders import NO_GROUP
from sim.rulesets import RULESETS, Ruleset
from sim.script.parser import parse_script
from sim.script.rules import STATUSES, Script
from sim.setup.catalogue import read_catalogue
from sim.setup.models import CLIMATES, INACTIVE_TYPES, Catalogue
from sim.setup.placements import Placement, group_names, read_seat, read_things
from sim.setup.table import Fault, SetupError, Table, plain, shown, unknown
from sim.terrain.ground import Terrain, terrain_from
from sim.units import NEUTRAL
from sim.weather import DIALS

# Heights are stored as whole steps of this size, which a float holds exactly.
HEIGHT_STEP_M: Final = 0.0625
FEWEST_POINTS: Final = 256


@final
class Objective:
    def __init__(self, name: str, text: str, status: str, group: str) -> None:
        self.name = name
        self.text = text
        self.status = status
        self.group = group


@final
class Setup:
    """All that a flight starts from. It never changes, so every state shares it."""

    def __init__(self, table: Table, seed: int, ruleset: Ruleset) -> None:
        self.seed = seed
        self.ruleset = ruleset
        self.name = table.text("name", "", 255)
        self.title = table.text("title", self.name, 255)
        self.briefing = table.text("briefing", "")
        self.debriefing = _read_debriefing(table.table("debriefing"))
        if ruleset.setups_have_labels:
            table.name("difficulty", "")
            table.raw("medals")
        self.sandbox = table.flag("sandbox")
        self.climate = table.choice("climate", CLIMATES, CLIMATES[0])
        self.weather = _read_weather(table.table("weather"))
        self.terrain = _read_terrain(table)
        self.catalogue = read_catalogue(table.table("catalogue"), ruleset)

        seats = table.tables("seat", limits.MAX_SEATS)
        things = table.tables("thing", limits.MAX_INACTIVE + limits.MAX_COMBATANTS)
        self.groups = group_names([*seats, *things])
        self.seats: list[Placement] = []
        self.placements: list[Placement] = []
        self._read_placements(table, seats, things)
        self.objectives = _read_objectives(table, self.groups)
        texts = [(objective.name, objective.text) for objective in self.objectives]
        named = [placement for placement in self.placements if placement.groups]
        self.script: Script = parse_script(table, ruleset, self.groups, texts, named)

    def _read_placements(self, table: Table, seats: list[Table], things: list[Table]) -> None:
        if not seats:
            table.fault("", "needs at least one [[seat]]")
        sources: list[tuple[Placement, Table]] = []
        for entry in seats:
            seat = read_seat(entry, self.catalogue, self.groups)
            if seat is not None:
                self.seats.append(seat)
                sources.append((seat, entry))
        for entry in things:
            row = read_things(entry, self.catalogue, self.groups)
            self.placements += row
            sources += [(placement, entry) for placement in row[:1] + row[1:][-1:]]
            if len(self.placements) > limits.MAX_INACTIVE + limits.MAX_COMBATANTS:
                break
        self.placements += _read_scatter(table.table("scatter"), self.catalogue)
        for number, placement in enumerate(self.placements):
            placement.number = number
        self._check_counts(table)
        airfields = [
            group
            for placement in self.placements
            if placement.model.type in ("carrier", "runway")
            for group in placement.groups
        ]
        for placement, entry in sources:
            if placement.airfield != NO_GROUP and placement.airfield not in airfields:
                entry.fault("on", f"{shown(entry.raw('on'))} is not a carrier or a runway")
            if not 0.0 <= placement.x <= self.terrain.length_m and not entry.is_faulty("x"):
                end_m = self.terrain.length_m
                entry.fault("x", f"{placement.x:g} is off the map, which runs from 0 to {end_m:g}")

    def _check_counts(self, table: Table) -> None:
        inactive = len([each for each in self.placements if each.model.type in INACTIVE_TYPES])
        if inactive > limits.MAX_INACTIVE:
            table.fault("thing", f"more than the limit of {limits.MAX_INACTIVE:,} inactive things")
        if len(self.placements) - inactive + len(self.seats) > limits.MAX_COMBATANTS:
            table.fault("thing", f"more than the limit of {limits.MAX_COMBATANTS:,} combatants")


def read_setup(data: object, seed: int, ruleset: int) -> Setup:
    """Checks plain data, as JSON or TOML gives it. Raises SetupError with every fault."""
    faults: list[Fault] = []
    table = Table(data, (), faults)
    setup = Setup(table, seed, RULESETS[ruleset])
    table.finish()
    if faults:
        raise SetupError(faults)
    return setup


def _read_debriefing(table: Table) -> dict[str, str]:
    texts = {outcome: table.text(outcome, "") for outcome in ("won", "lost")}
    table.finish()
    return texts


def _read_weather(table: Table) -> dict[str, float]:
    levels = {name: table.number(name, dial[0], dial[1], dial[2]) for name, dial in DIALS.items()}
    table.finish()
    return levels


def _read_terrain(table: Table) -> Terrain:
    """`heights` holds the first height, then the change from each point to the next."""
    heights: list[float] = []
    steps = 0
    for change in table.items("heights", limits.MAX_TERRAIN_POINTS):
        if not isinstance(change, int) or isinstance(change, bool) or change.bit_length() > 16:
            table.fault("heights", f"point {len(heights)}: {shown(change)} is not a whole step")
            break
        steps += change
        heights.append(float(steps) * HEIGHT_STEP_M)
        if not limits.LOWEST_GROUND_M <= heights[-1] <= limits.HIGHEST_GROUND_M:
            span = f"{limits.LOWEST_GROUND_M:g} to {limits.HIGHEST_GROUND_M:g} m"
            table.fault("heights", f"point {len(heights) - 1} is outside {span}")
            break
    else:
        if len(heights) >= FEWEST_POINTS:
            return terrain_from(heights)
        table.fault("heights", f"needs at least {FEWEST_POINTS} points")
    # The longest map there can be, so that one fault here is not followed by one for each thing.
    return terrain_from([0.0] * limits.MAX_TERRAIN_POINTS)


def _read_scatter(table: Table, catalogue: Catalogue) -> list[Placement]:
    """Trees and rocks in short form: for each model, the gaps in metres from one to the next."""
    names = [model.name for model in catalogue.models if model.type in INACTIVE_TYPES]
    placements: list[Placement] = []
    for name in table.names():
        if name not in names:
            table.fault(name, unknown("tree or rock", name, names))
            continue
        x = 0.0
        for gap_m in table.numbers(name, 0.0, limits.FARTHEST_M, limits.MAX_INACTIVE):
            x = min(x + gap_m, limits.FARTHEST_M)
            facing = 1.0 if int(x) % 2 == 0 else -1.0
            placements.append(Placement(catalogue.by_name[name], NEUTRAL, x, facing))
        if len(placements) > limits.MAX_INACTIVE:
            break
    return placements


def _read_objectives(table: Table, groups: dict[str, int]) -> list[Objective]:
    objectives: list[Objective] = []
    for entry in table.tables("objective", limits.MAX_OBJECTIVES):
        name = plain(entry.name("name"))
        if name and name in [objective.name for objective in objectives]:
            entry.fault("name", f"another objective is already called {name!r}")
        status = entry.choice("status", STATUSES, "active")
        objectives.append(
            Objective(name, entry.text("text"), status, entry.choice("mark", groups, ""))
        )
        entry.finish()
    return objectives
