"""What the toolkit adds to a game's own time, and how quickly a recording is described."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bench.table import Row, cpu_seconds
from replay import Playhead, Recorder, open_recording, verify

MINUTES = 10
TICKS = MINUTES * 3600
REPEATS = 7


class Idle:
    """A game that costs next to nothing, so that what is timed is the toolkit."""

    name = "idle"
    ruleset = 1
    tick_rate = 60
    subsystems = ("a", "b", "c", "d")

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None: ...

    def apply(self, edit: bytes) -> None: ...

    def save(self) -> None: ...

    def restore(self, saved: Any) -> None: ...

    def step(self, commands: Sequence[int]) -> Sequence[Any]:
        return ()

    def digests(self) -> Sequence[bytes]:
        return [b"a", b"b", b"c", b"d"]

    def describe(self) -> Mapping[str, object]:
        return {}

    def summary(self) -> Mapping[str, Any]:
        return {"outcome": None}


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        keys, stick = Path(folder, "keys.a22"), Path(folder, "stick.a22")
        _record(keys, stick_changes_per_s=0)
        _record(stick, stick_changes_per_s=8)
        recording = open_recording(keys)
        verifying = [cpu_seconds(lambda: verify(recording, Idle())) for _ in range(REPEATS)]
        indexing = [
            cpu_seconds(lambda: Playhead(recording, Idle()).index(60)) for _ in range(REPEATS)
        ]
        starts = [
            _wall_seconds("-m", "a22", "info", str(keys))
            / _wall_seconds("-c", "import typer, zstandard")
            for _ in range(REPEATS)
        ]
        return [
            Row("a minute, 8 key changes a second", _per_minute(keys), "bytes", at_most=900),
            Row("a minute, 8 stick moves a second too", _per_minute(stick), "bytes", at_most=1500),
            Row("verify's own time for a tick", _per_tick(verifying), "µs"),
            Row("indexing's own time for a tick", _per_tick(indexing), "µs"),
            Row("a22 info against importing typer and zstandard", starts, "×", at_most=1.5),
        ]


def _record(path: Path, stick_changes_per_s: int) -> None:
    dice, buttons, stick = random.Random(1), 0, 0
    with Recorder(Idle(), path) as recorder:
        for _ in range(TICKS):
            if dice.random() < 8 / 60:
                buttons ^= 1 << dice.randrange(8)
            if dice.random() < stick_changes_per_s / 60:
                stick = dice.randrange(32)
            recorder.step([buttons | stick << 11])


def _per_minute(path: Path) -> list[float]:
    return [path.stat().st_size / MINUTES]


def _per_tick(times_s: Sequence[float]) -> list[float]:
    return [seconds / TICKS * 1e6 for seconds in times_s]


def _wall_seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-P", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started
