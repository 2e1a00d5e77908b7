"""What it costs to rank a folder of flights, the first time and again."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from flight.missions.mission import builtin_missions
from flight.scores.ranking import Ranking
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._table import Row

FLIGHTS = 500
_TICKS = 10 * TICK_RATE  # Longer flights would slow only the first ranking.
_SLICE_S = 0.012


def measure() -> list[Row]:
    names = [mission.name for mission in builtin_missions()]
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "flights")).mkdir()
        paths = [
            fly(names[seed % len(names)], seed, _TICKS, folder / f"{seed}.a22")
            for seed in range(FLIGHTS)
        ]
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/for-the-command"
        first, *again = (_command_seconds(folder) for _ in range(4))
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/for-a-window"
        slices = _slice_seconds(paths[:50])
    return [
        Row(f"{FLIGHTS} flights: the first ranking", [first], "s"),
        Row(f"{FLIGHTS} flights: ranking again", again, "s"),
        Row("again against the first", [it / first for it in again], "×", at_most=0.1),
        Row("in a window: the longest slice of ranking", [1000 * max(slices)], "ms", at_most=100),
    ]


def _command_seconds(folder: Path) -> float:
    """The CPU time of `a22 scores` and its workers, with its start-up."""
    before = os.times()
    command = [sys.executable, "-P", "-m", "a22", "scores", str(folder), "--json"]
    rows = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    after = os.times()
    assert len(rows) == FLIGHTS
    return sum(after[2:4]) - sum(before[2:4])


def _slice_seconds(paths: list[Path]) -> list[float]:
    ranking, slices = Ranking(paths), []
    while ranking.remaining:
        started = process_time()
        ranking.work(_SLICE_S)
        slices.append(process_time() - started)
    return slices
