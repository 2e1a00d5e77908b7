"""A clip from the end of two hours, beside `verify`. Both are whole commands, by the clock."""

import subprocess
import sys
from collections.abc import Iterator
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
_SMALL = "640x360"
_TURNS = 2


def late_clip_rows(folder: Path) -> Iterator[Row]:
    recording = str(record_two_hours(folder / "long.a22"))
    clip = "export", recording, "--from", str(_LENGTH_S - _CLIP_S), "--force"
    verifying, full, small = [], [], []
    for _ in range(_TURNS):
        full.append(_seconds(*clip))
        verifying.append(_seconds("verify", recording))
        small.append(_seconds(*clip, "--size", _SMALL))
    yield Row("verify of two hours", verifying, "s")
    for size, times in (("1080p60", full), (_SMALL.replace("x", "×"), small)):
        ratios = [ours / theirs for ours, theirs in zip(times, verifying, strict=True)]
        yield Row(f"its last 2 s at {size}, against verify", ratios, "×", at_most=1.3)


def record_two_hours(path: Path) -> Path:
    with Flight(load_mission("battle"), 1, path) as flight:
        for _ in range((_LENGTH_S - _PILOTED_S) * TICK_RATE):
            flight.recorder.step([0])
        flight.history.skip_to(flight.tick)
        fly_headless(flight, _LENGTH_S * TICK_RATE)
    return path


def _seconds(*arguments: str) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-P", "-m", "a22", *arguments], check=True, capture_output=True)
    return perf_counter() - started
