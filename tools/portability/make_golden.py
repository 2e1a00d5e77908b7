"""Record the golden flights that the newest ruleset lacks.

A golden recording that no longer verifies shows a fault in the rules. Never record it again once
its ruleset is released: it stands for every player's files.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flight.missions.mission import DEFAULT_MISSION, builtin_missions, load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from flight.session.playback import Playback
from replay import ReplayError, open_recording
from sim.units import RULESET, TICK_RATE
from tools.portability import GOLDEN, stunts

_SEED = 22
_MISSION_TICKS = 60 * TICK_RATE
_FORK_TICK = 15 * TICK_RATE + 1


class _Plan(NamedTuple):
    name: str
    begin: Callable[[Path], Flight]
    fly: Callable[[Flight], None]


def make_golden(folder: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields each file once it is finished, and passes over those that are there already."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, begin, fly in _plans(folder):
        path = _path(folder, name)
        if overwrite:
            path.unlink(missing_ok=True)
        if not path.exists():
            yield _flown(begin(path), fly)


def _plans(folder: Path) -> Iterator[_Plan]:
    for mission in builtin_missions():
        # Rulesets share nearly all their code, so one flight of each mission is enough for all.
        earlier = (_path(GOLDEN, mission.name, number) for number in range(1, RULESET))
        if mission.name == DEFAULT_MISSION or not any(path.exists() for path in earlier):
            begin = partial(Flight, mission, _SEED, seats=len(mission.outline.seats))
            yield _Plan(mission.name, begin, partial(fly_headless, ticks=_MISSION_TICKS))

    homeward = partial(Flight, load_mission(GOLDEN / "homeward.toml"), _SEED)
    yield _Plan("homeward", homeward, stunts.crash_on_the_way_home)

    proving = partial(Flight, load_mission(GOLDEN / "proving-ground.toml"), _SEED, seats=8)
    yield _Plan("proving-ground", proving, stunts.try_every_landing)

    yield _Plan("lost", partial(Flight, load_mission("first-strike"), _SEED), stunts.lose)

    sandbox, storm = load_mission("free-flight"), {"rain": 1.0, "storm": 1.0, "wind_mps": -14.0}
    stormy = partial(Flight, sandbox, 2**64 - 1, seats=4, weather=storm)
    yield _Plan("every-button", stormy, stunts.mash_buttons)
    yield _Plan("every-edit", partial(Flight, sandbox, _SEED), stunts.make_every_edit)

    edited = Playback(open_recording(_path(folder, "every-edit")))
    yield _Plan("branch", partial(Flight.branch, edited, _FORK_TICK), stunts.mash_buttons)


def _path(folder: Path, name: str, ruleset: int = RULESET) -> Path:
    return folder / f"{name}-r{ruleset}.a22"


def _flown(flight: Flight, fly: Callable[[Flight], None]) -> Path:
    with flight:
        fly(flight)
    if flight.recorder.warnings:
        raise ReplayError(f"{flight.recorder.path}: {flight.recorder.warnings[0]}")
    return flight.recorder.path


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.portability.make_golden", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GOLDEN)
    parser.add_argument("--force", action="store_true", help="replace an unreleased ruleset's")
    arguments = parser.parse_args()
    try:
        for path in make_golden(arguments.folder, arguments.force):
            print(f"{path}: {open_recording(path).ticks:,} ticks, {path.stat().st_size:,} bytes")
    except ReplayError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
