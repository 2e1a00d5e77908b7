"""Record the golden flights of the present ruleset. Run it only for a new ruleset.

A golden recording that no longer verifies shows a fault in the rules. Never record it again once
its ruleset is released: it stands for every player's files.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from flight import edits
from flight.autopilot import Autopilot
from flight.live import Flight
from flight.missions import builtin_missions, load_mission
from flight.playback import Playback
from flight.unattended import fly_unattended
from portability import GOLDEN
from replay import ReplayError, open_recording
from sim import commands
from sim.units import RULESET, TICK_RATE

_SEED = 22
_LONGEST_CAMPAIGN_TICKS = 240 * TICK_RATE
_SHORT_TICKS = 30 * TICK_RATE


def make_golden(folder: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields each file once it is finished."""

    def path_of(name: str) -> Path:
        path = folder / f"{name}-r{RULESET}.a22"
        if overwrite:
            path.unlink(missing_ok=True)
        return path

    folder.mkdir(parents=True, exist_ok=True)
    for mission in builtin_missions():
        seats = len(mission.outline.seats)
        with Flight(mission, _SEED, path_of(mission.name), seats=seats) as flight:
            fly_unattended(flight, _LONGEST_CAMPAIGN_TICKS if mission.campaign else _SHORT_TICKS)
        yield flight.recorder.path

    storm = {"rain": 1.0, "storm": 1.0, "wind_mps": -14.0}
    sandbox = load_mission("free-flight")
    with Flight(sandbox, 2**64 - 1, path_of("every-button"), seats=4, weather=storm) as flight:
        _mash_buttons(flight)
    yield flight.recorder.path

    with Flight(sandbox, _SEED, path_of("every-edit")) as flight:
        _edit_in_flight(flight)
    yield flight.recorder.path

    parent = Playback(open_recording(flight.recorder.path))
    with Flight.branch(parent, _SHORT_TICKS // 2 + 1, path_of("branch")) as flight:
        _mash_buttons(flight)
    yield flight.recorder.path


def _mash_buttons(flight: Flight) -> None:
    """Does what the autopilot never would: stalls, crashes, and fires at nothing."""
    dice = random.Random(_SEED)
    buttons = list(commands.BUTTONS.values())
    while flight.tick < _SHORT_TICKS:
        held = [
            sum(dice.sample(buttons, 3)) | commands.stick(dice.uniform(-1, 1))
            for _ in flight.setup.seats
        ]
        for _ in range(dice.randint(1, 30)):
            flight.step(held)


def _edit_in_flight(flight: Flight) -> None:
    """Adds one of every thing in the catalogue, so that none is left to the missions' choice."""
    catalogue = flight.setup.catalogue
    names = [model.name for model in catalogue.models if model.name not in catalogue.weapons]
    jet = flight.game.world.seats[0].jet
    due = {
        0: [edits.chunks(4300, 300, 20, 0, 12), edits.weather("wind_mps", 12.5)],
        61: [edits.ground(1000, [40.0 + point / 3 for point in range(80)])],
        120: [
            edits.add({"model": name, "x": 2400 + 70 * place, "side": ("red", "blue")[place % 2]})
            for place, name in enumerate(names)
        ],
        600: [edits.move(jet, 3900.5, 420.25)],
        1200: [edits.remove(jet - 1)],
    }
    pilot = Autopilot(0)
    while flight.tick < _SHORT_TICKS:
        flight.step([pilot.command(flight.scene())], due.get(flight.tick, ()))
    if flight.recorder.warnings:
        raise ReplayError(flight.recorder.warnings[0])


def main() -> None:
    parser = argparse.ArgumentParser("python -m portability.make_golden", description=__doc__)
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
