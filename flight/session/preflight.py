"""Tries the start of a flight, to find the faults that show only on a real map with real seats."""

from typing import NamedTuple

from flight.files.tomlfile import FaultyFileError, TomlFile
from flight.game import Angels22
from flight.missions.mission import Mission, mission_from
from flight.session.lobby_choices import offer_of, with_players
from replay import ReplayError
from replay.net import Player
from sim.limits import MAX_SEATS
from sim.setup.table import SetupError
from sim.units import RULESET

_SEED = 1


class CheckedMission(NamedTuple):
    """`warnings` name the numbers of seats with which the mission cannot start, and why."""

    mission: Mission
    warnings: list[str]


def check_mission(file: TomlFile) -> CheckedMission:
    """Raises FaultyFileError unless the mission can start with some number of seats."""
    mission = mission_from(file)
    refusals = {seats: _refusals(file, mission, seats) for seats in range(1, MAX_SEATS + 1)}
    if all(refusals.values()):
        raise FaultyFileError(refusals[1])
    warnings = []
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
