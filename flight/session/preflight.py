"""Tries the start of a flight, to find the faults that show only on a real map with real seats."""

from collections.abc import Iterator
from typing import NamedTuple

from flight.files.tomlfile import FaultyFileError, TomlFile
from flight.game import Angels22
from flight.missions.mission import Mission, mission_from
from flight.missions.variation import rows_of
from flight.missions.winning import why_unwinnable
from flight.session.lobby_choices import offer_of, with_players
from flight.terrain.maps import built_on, stranded
from replay import ReplayError
from replay.net import Player
from sim.limits import MAX_SEATS
from sim.setup.table import Fault, SetupError
from sim.units import RULESET, SEA

_SEED = 1


class CheckedMission(NamedTuple):
    """`warnings` are of what is likely a slip, and of numbers of seats that cannot start it."""

    mission: Mission
    warnings: list[str]


def check_mission(file: TomlFile) -> CheckedMission:
    """Raises FaultyFileError unless the mission can start with some number of seats."""
    mission = mission_from(file)
    refusals = {seats: _refusals(file, mission, seats) for seats in range(1, MAX_SEATS + 1)}
    if all(refusals.values()):
        raise FaultyFileError(refusals[1])
    slips = list(_stranded_things(mission))
    if reason := why_unwinnable(mission.outline):
        place = "script" if "script" in mission.data else "objective"
        slips.append(Fault((place,), f"the mission cannot be won: {reason}"))
    warnings = file.explain(slips)
    for seats, faults in refusals.items():
        # Of several hosts in a row that would refuse, only the first is named.
        if seats <= 2 or not refusals[seats - 1]:
            command = "a22 record" if seats == 1 else f"a22 host --seats {seats}"
            warnings += [f"{fault}, so `{command}` would refuse it" for fault in faults]
    return CheckedMission(mission, warnings)


def try_hosting(mission: Mission, seats: int) -> None:
    """Raises now the ReplayError that a host would otherwise get once its lobby was full."""
    defaults = enumerate(offer_of(mission, seats).defaults, 1)
    players = [Player(f"Player {number}", choices, True) for number, choices in defaults]
    _try_start(with_players(mission, players), seats)


def _stranded_things(mission: Mission) -> Iterator[Fault]:
    placements = mission.outline.placements
    heights = built_on(mission.plan.bare_ground(_SEED), placements)
    bridges = [each for each in placements if each.model.type == "bridge"]
    for number, row in enumerate(rows_of(mission.data.get("thing", []), placements)):
        for each in row:
            bridged = any(abs(each.x - it.x) < it.model.half_length_m for it in bridges)
            if stranded(each, heights) and not bridged:
                where = "aground" if each.model.domain == SEA else "in the sea"
                yield Fault(
                    ("thing", number, "x"), f"the {each.model.name} at {each.x:g} is {where}"
                )
                break


def _try_start(mission: Mission, seats: int) -> None:
    Angels22().start(mission.setup(_SEED, seats=seats), _SEED, seats, RULESET)


def _refusals(file: TomlFile, mission: Mission, seats: int) -> list[str]:
    """Why a flight with this many seats cannot start, as faults on the file's lines."""
    try:
        if seats == 1:
            _try_start(mission, seats)
        else:
            try_hosting(mission, seats)
    except ReplayError as error:
        cause = error.__cause__
        faults = file.explain(cause.args[0]) if isinstance(cause, SetupError) else []
        return faults or [f"{file.path}:1: {error}"]
    return []
