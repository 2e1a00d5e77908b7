"""How the cost of `battle` grows with its combatants, its inactive things and its length."""

import json
import re
import statistics
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench._memory import peak_mb
from bench._table import Row, cpu_seconds
from flight.game import Angels22, encode
from flight.missions import load_mission
from replay import Recorder, verify
from sim.terrain.ground import SPACING_M
from sim.units import RULESET, TICK_RATE

_TIMES = 10
_WARM_UP_S = 30
_TIMED_S = 120
_SHORT_S = 180
_REPEATS = 5

Setup = dict[str, Any]


def measure() -> Iterator[Row]:
    usual: Setup = json.loads(load_mission("battle").setup(1))
    runs = [[_run(it) for it in (usual, _tiled(usual), _wooded(usual))] for _ in range(_REPEATS)]
    (_, combatants, inactive), (_, tiled, _), (_, _, wooded) = runs[0]
    crowded = f"a tick with {tiled / combatants:.1f}× the combatants on {_TIMES}× the map"
    yield Row(crowded, [run[1][0] / run[0][0] for run in runs], "×", at_most=12)
    leafy = f"a tick with {wooded / inactive:.1f}× the inactive things"
    yield Row(leafy, [run[2][0] / run[0][0] for run in runs], "×", at_most=1.2)

    with TemporaryDirectory() as folder:
        short = partial(_verify, _record(usual, _SHORT_S, Path(folder, "short.a22")))
        long = partial(_verify, _record(usual, _TIMES * _SHORT_S, Path(folder, "long.a22")))
        times = [cpu_seconds(long) / cpu_seconds(short) for _ in range(_REPEATS)]
        yield Row("verifying 10× the length: time", times, "×", at_most=11)
        memory = [peak_mb(long) / peak_mb(short)]
        yield Row("verifying 10× the length: peak memory", memory, "×", at_most=1.2)


def _run(setup: Setup) -> tuple[float, float, float]:
    """The time of a stretch of battle with its digests, and its mean combatants and inactive."""
    game = Angels22()
    game.start(encode(setup), 1, 1, RULESET)
    counts = []

    def play(seconds: int) -> None:
        for _ in range(seconds):
            game.digests()
            counts.append((len(game.world.combatants), game.world.inactive.count))
            for _ in range(TICK_RATE):
                game.step([0])

    play(_WARM_UP_S)
    counts.clear()
    spent_s = cpu_seconds(partial(play, _TIMED_S))
    combatants, inactive = map(statistics.mean, zip(*counts, strict=True))
    return spent_s, combatants, inactive


def _tiled(setup: Setup) -> Setup:
    """Ten islands in a row, each with a battle of its own."""
    first, *steps = setup["heights"]
    length_m = len(steps) * SPACING_M
    closed = [*steps[:-1], -sum(steps[:-1])]  # Each ends at the height where the next begins.
    things = [_moved(it, tile * length_m) for tile in range(_TIMES) for it in setup["thing"]]
    scatter = {
        name: gaps + [int(length_m) - sum(gaps) + gaps[0], *gaps[1:]] * (_TIMES - 1)
        for name, gaps in setup["scatter"].items()
    }
    return setup | {"heights": [first, *closed * _TIMES], "thing": things, "scatter": scatter}


def _moved(thing: Setup, by_m: float) -> Setup:
    moved = thing | {"x": thing["x"] + by_m}
    if "route" in thing:
        moved["route"] = [x + by_m for x in thing["route"]]
    if "orders" in thing:
        moved["orders"] = re.sub(r"\d+", lambda x: f"{int(x[0]) + by_m:g}", thing["orders"])
    return moved


def _wooded(setup: Setup) -> Setup:
    """Ten of each tree and rock where there was one."""
    scatter = {
        name: [step for gap in gaps for step in (gap, *[0] * (_TIMES - 1))]
        for name, gaps in setup["scatter"].items()
    }
    return setup | {"scatter": scatter}


def _record(setup: Setup, seconds: int, path: Path) -> Path:
    with Recorder(Angels22(), path, setup=encode(setup), seed=1) as recorder:
        for _ in range(seconds * TICK_RATE):
            recorder.step([0])
    return path


def _verify(path: Path) -> None:
    if not (verdict := verify(path, Angels22())).ok:
        sys.exit(f"{path} does not verify: {verdict.message}")
