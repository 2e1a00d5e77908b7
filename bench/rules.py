"""The rules' speed on both engines, replaying `battle` with its digests checked, and its load."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.table import Row, cpu_seconds
from flight.game import Angels22
from flight.live import Flight
from flight.missions import load_mission
from flight.unattended import fly_unattended
from replay import Playhead, open_recording, verify
from sim import ENGINE
from sim.setup.models import Weapon
from sim.units import TICK_RATE

_TICKS = 3 * 60 * TICK_RATE
_REPEATS = 5
_CHECKOUT = Path(__file__).parent.parent


def measure() -> list[Row]:
    if ENGINE != "compiled":
        sys.exit("bench.rules compares the two engines, so it needs the compiled one: make bench")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battle.a22")
        with Flight(load_mission("battle"), 1, path) as flight:
            fly_unattended(flight, _TICKS)
        pairs = [(ticks_per_second(path), _interpreted(path)) for _ in range(_REPEATS)]
        return [
            *_load(path),
            Row("battle, compiled", [fast for fast, _ in pairs], "ticks/s"),
            Row("battle, interpreted", [slow for _, slow in pairs], "ticks/s"),
            Row("compiled against interpreted", [fast / slow for fast, slow in pairs], "×", 10),
        ]


def ticks_per_second(path: Path) -> float:
    recording = open_recording(path)

    def replay() -> None:
        if (verdict := verify(recording, Angels22())).status != "ok":
            sys.exit(f"the {ENGINE} engine does not verify {path}: {verdict}")

    return recording.ticks / cpu_seconds(replay)


def _interpreted(path: Path) -> float:
    """`python -m` in the checkout imports the rules from their source."""
    command = [sys.executable, "-m", "bench.rules", str(path)]
    return float(subprocess.run(command, cwd=_CHECKOUT, check=True, stdout=subprocess.PIPE).stdout)


def _load(path: Path) -> list[Row]:
    game = Angels22()
    playhead = Playhead(open_recording(path), game)
    counts = []
    for tick in range(0, _TICKS, TICK_RATE // 2):
        playhead.seek(tick)
        world = game.world
        shots = sum(isinstance(thing.model, Weapon) and not thing.gone for thing in world.active)
        counts.append((len(world.combatants), shots, world.inactive.count))
    means = [statistics.mean(column) for column in zip(*counts, strict=True)]
    return [
        Row("battle: live combatants, on average", [means[0]], at_least=40),
        Row("battle: projectiles, on average", [means[1]], at_least=60),
        Row("battle: inactive things, on average", [means[2]], at_least=300),
    ]


if __name__ == "__main__":
    print(ticks_per_second(Path(sys.argv[1])))
