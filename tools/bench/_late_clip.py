"""A clip from the end of two hours, beside `verify`. Both are whole commands, by the clock."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from operator import truediv
from pathlib import Path
from time import perf_counter

from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from sim.units import TICK_RATE
from tools.bench._table import Row

_LENGTH_S = 2 * 3600
_PILOTED_S = 60  # The autopilot costs far more than the rules, so it flies only the end.
_CLIP_S = 2
_TURNS = 2


def late_clip_rows(folder: Path) -> Iterator[Row]:
    recording, timed = str(record_two_hours(folder / "long.a22")), partial(_seconds, folder)
    clip = "export", recording, "--from", str(_LENGTH_S - _CLIP_S), "--force"
    still = "-o", str(folder / "still.png")
    timed("export", recording, *still)  # These two compile the modules, as installing would.
    timed("verify", "--help")
    verifying, clips, stills = [], [], []
    for _ in range(_TURNS):
        clips.append(timed(*clip))
        verifying.append(timed("verify", recording))
        stills.append(timed(*clip, *still))
    yield Row("verify of two hours", verifying, "s")
    yield Row(
        "a clip of its last 2 s, against verify",
        [*map(truediv, clips, verifying)],
        "×",
        at_most=1.3,
    )
    yield Row("a still of that moment, against verify", [*map(truediv, stills, verifying)], "×")


def record_two_hours(path: Path) -> Path:
    with Flight(load_mission("battle"), 1, path) as flight:
        for _ in range((_LENGTH_S - _PILOTED_S) * TICK_RATE):
            flight.recorder.step([0])
        flight.history.skip_to(flight.tick)
        fly_headless(flight, _LENGTH_S * TICK_RATE)
    return path


def _seconds(folder: Path, *arguments: str) -> float:
    command = [sys.executable, "-P", "-m", "a22", *arguments]
    caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    started = perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | caching)
    return perf_counter() - started
