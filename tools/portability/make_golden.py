"""Record the golden flights of the present ruleset. Run it only for a new ruleset.

A golden recording that no longer verifies shows a fault in the rules. Never record it again once
its ruleset is released: it stands for every player's files.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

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


def make_golden(folder: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields each file once it is finished."""

    def path_of(name: str) -> Path:
        path = folder / f"{name}-r{RULESET}.a22"
        if overwrite:
            path.unlink(missing_ok=True)
        return path

    folder.mkdir(parents=True, exist_ok=True)
    for mission in builtin_missions():
        # Rulesets share nearly all their code, so one flight of each mission is enough for all.
        earlier = (GOLDEN / f"{mission.name}-r{number}.a22" for number in range(1, RULESET))
        if mission.name == DEFAULT_MISSION or not any(path.exists() for path in earlier):
            seats = len(mission.outline.seats)
            flight = Flight(mission, _SEED, path_of(mission.name), seats=seats)
            yield _flown(flight, partial(fly_headless, ticks=_MISSION_TICKS))

    flight = Flight(load_mission(GOLDEN / "homeward.toml"), _SEED, path_of("homeward"))
    yield _flown(flight, stunts.crash_on_the_way_home)

    proving = load_mission(GOLDEN / "proving-ground.toml")
    flight = Flight(proving, _SEED, path_of(proving.name), seats=8)
    yield _flown(flight, stunts.try_every_landing)

    flight = Flight(load_mission("first-strike"), _SEED, path_of("lost"))
    yield _flown(flight, stunts.lose)

    sandbox, storm = load_mission("free-flight"), {"rain": 1.0, "storm": 1.0, "wind_mps": -14.0}
    flight = Flight(sandbox, 2**64 - 1, path_of("every-button"), seats=4, weather=storm)
    yield _flown(flight, stunts.mash_buttons)

    edited = _flown(Flight(sandbox, _SEED, path_of("every-edit")), stunts.make_every_edit)
    yield edited

    flight = Flight.branch(Playback(open_recording(edited)), _FORK_TICK, path_of("branch"))
    yield _flown(flight, stunts.mash_buttons)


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
