"""Replaying `battle` with its digests checked: on both engines, and beside dsda-doom."""

import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from flight.game import Angels22
from replay import Playhead, open_recording, verify
from sim.setup.models import Weapon
from sim.units import TICK_RATE
from tools.bench import _doom
from tools.bench._flights import fly
from tools.bench._table import Row, cpu_seconds, interpreted

_TICKS = 5 * 60 * TICK_RATE
_REPEATS = 15
_SLOW_REPEATS = 3


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        path = fly("battle", 1, _TICKS, folder / "battle.a22")
        yield from _load(path)
        if _doom.is_installed():
            pairs = [(_speed(path), _doom.replay_speed(folder)) for _ in range(_REPEATS)]
            yield Row("battle: replay", [ours / TICK_RATE for ours, _ in pairs], "× real time")
            yield Row("dsda-doom: replay", [theirs for _, theirs in pairs], "× real time")
            ratios = [ours / TICK_RATE / theirs for ours, theirs in pairs]
            yield Row("replay against dsda-doom", ratios, "×", at_least=2.5)
        pairs = [(_speed(path), interpreted(__name__, str(path))) for _ in range(_SLOW_REPEATS)]
        yield Row("battle: compiled", [fast for fast, _ in pairs], "ticks/s")
        yield Row("battle: interpreted", [slow for _, slow in pairs], "ticks/s")
        yield Row("compiled against interpreted", [a / b for a, b in pairs], "×", at_least=10)


def _speed(path: Path) -> float:
    """In ticks a second, with the start of the game counted in."""
    recording = open_recording(path)

    def replay() -> None:
        if not (verdict := verify(recording, Angels22())).ok:
            sys.exit(f"{path} does not verify: {verdict.message}")

    return recording.ticks / cpu_seconds(replay)


def _load(path: Path) -> Iterator[Row]:
    game = Angels22()
    playhead = Playhead(open_recording(path), game)
    counts = []
    for tick in range(0, _TICKS, TICK_RATE // 2):
        playhead.seek(tick)
        world = game.world
        shots = sum(isinstance(thing.model, Weapon) and not thing.gone for thing in world.active)
        counts.append((len(world.combatants), shots, len(world.active), world.inactive.count))
    means = [[statistics.mean(column)] for column in zip(*counts, strict=True)]
    yield Row("battle: live combatants, on average", means[0], at_least=40)
    yield Row("battle: projectiles, on average", means[1], at_least=60)
    yield Row("battle: all active things, on average", means[2])
    yield Row("battle: inactive things, on average", means[3], at_least=300)


if __name__ == "__main__":
    print(_speed(Path(sys.argv[1])))
