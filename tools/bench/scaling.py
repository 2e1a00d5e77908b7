"""How the cost of `battle` grows with its combatants, its inactive things and its length."""

import json
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from flight.game import Angels22, encode
from flight.missions.mission import load_mission
from replay import Recorder, verify
from sim.terrain.ground import SPACING_M
from sim.units import RULESET, TICK_RATE
from tools.bench._memory import peak_mb
from tools.bench._table import Row, cpu_seconds

_TIMES = 10
_WARM_UP_S = 30
_STRETCH_S = 6
_ROUNDS = 100
_SHORT_S = 180
_REPEATS = 5

Setup = dict[str, Any]


def measure() -> Iterator[Row]:
    """The cases take turns, a stretch at a time, so that a drift in the machine's speed cancels."""
    setup: Setup = json.loads(load_mission("battle").setup(1))
    usual, tiled, wooded = _Battle(setup), _Battle(_tiled(setup)), _Battle(_wooded(setup))
    turns = [(tiled.play(), usual.play(), wooded.play()) for _ in range(_ROUNDS)]
    parts = [np.sum(part, axis=0).tolist() for part in np.array_split(turns, _REPEATS)]
    combatants, inactive = tiled.combatants / usual.combatants, wooded.inactive / usual.inactive
    crowded = f"a tick with {combatants:.1f}× the combatants on {_TIMES}× the map"
    yield Row(crowded, [large / plain for large, plain, _ in parts], "×", at_most=11)
    inactive_label = f"a tick with {inactive:.1f}× the inactive things"
    yield Row(inactive_label, [dense / plain for _, plain, dense in parts], "×", at_most=1.2)

    with TemporaryDirectory() as folder:
        short = partial(_verify, _record(setup, _SHORT_S, Path(folder, "short.a22")))
        long = partial(_verify, _record(setup, _TIMES * _SHORT_S, Path(folder, "long.a22")))
        times = []
        for _ in range(_REPEATS):
            before_s, long_s, after_s = map(cpu_seconds, (short, long, short))
            times.append(2 * long_s / (before_s + after_s))
        yield Row("verifying 10× the length: time", times, "×", at_most=11)
        memory = [peak_mb(long) / peak_mb(short)]
        yield Row("verifying 10× the length: peak memory", memory, "×", at_most=1.2)


class _Battle:
    """It sums its combatants and inactive things after each stretch."""

    def __init__(self, setup: Setup) -> None:
        self.combatants = self.inactive = 0
        self._game = Angels22()
        self._game.start(encode(setup), 1, 1, RULESET)
        self._run(_WARM_UP_S)

    def play(self) -> float:
        """The CPU time of the next stretch, with its digests."""
        spent_s = cpu_seconds(partial(self._run, _STRETCH_S))
        self.combatants += len(self._game.world.combatants)
        self.inactive += self._game.world.inactive.count
        return spent_s

    def _run(self, seconds: int) -> None:
        for _ in range(seconds):
            self._game.digests()
            for _ in range(TICK_RATE):
                self._game.step([0])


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
