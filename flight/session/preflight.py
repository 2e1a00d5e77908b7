"""Tries the start of a flight, to find the faults that show only on a real map with real seats."""

from collections.abc import Iterator
from contextlib import contextmanager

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


def checked_mission(file: TomlFile) -> Mission:
    """A mission that can be both recorded and hosted. Raises FaultyFileError for any other."""
    mission = mission_from(file)
    with _as_file_faults(file, "a22 record"):
        _try_start(mission, seats=1)
    for seats in range(2, MAX_SEATS + 1):
        with _as_file_faults(file, f"a22 host --seats {seats}"):
            seated = _with_default_players(mission, seats)
            if seats == MAX_SEATS:  # A map is slow to build, and the last setup is the largest.
                _try_start(seated, seats)
    return mission


def try_hosting(mission: Mission, seats: int) -> None:
    """Raises now the ReplayError that a host would otherwise get once its lobby was full."""
    _try_start(_with_default_players(mission, seats), seats)


def _with_default_players(mission: Mission, seats: int) -> Mission:
    """With the side and the jet that the lobby first gives each player."""
    defaults = enumerate(offer_of(mission, seats).defaults, 1)
    return with_players(mission, [Player(f"Player {n}", choices, True) for n, choices in defaults])


def _try_start(mission: Mission, seats: int) -> None:
    Angels22().start(mission.setup(_SEED, seats=seats), _SEED, seats, RULESET)


@contextmanager
def _as_file_faults(file: TomlFile, command: str) -> Iterator[None]:
    """Reports a refusal as faults of the file, on their own lines where they have any."""
    try:
        yield
    except ReplayError as error:
        cause = error.__cause__
        found = isinstance(cause, SetupError) and file.explain(cause.args[0])
        faults = found or [f"{file.path}:1: {error}"]
        raise FaultyFileError([f"{it}, so `{command}` would refuse it" for it in faults]) from None
