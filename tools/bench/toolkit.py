"""What the toolkit adds to a game's own time, and how quickly a file is described or refused."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from replay import Header, Playhead, Recorder, limits, open_recording, verify
from replay.format.frames import chain_hash_after, pack_frame
from replay.format.records import number, record
from replay.format.writer import WrittenFrame
from tools.bench._table import Row, cpu_seconds

MINUTES = 10
TICKS = MINUTES * 3600
REPEATS = 7

# The peak that getrusage gives would start from that of the parent process.
_REFUSE = """
import re, sys, time
from a22.main import run
run(["info", sys.argv[1]])
print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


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
        refusals = [_refusal(bomb) for bomb in _bombs(recording.header, Path(folder))]
        return [
            Row("a minute, 8 key changes a second", _per_minute(keys), "bytes", at_most=900),
            Row("a minute, 8 stick moves a second too", _per_minute(stick), "bytes", at_most=1500),
            Row("verify's own time for a tick", _per_tick(verifying), "µs"),
            Row("indexing's own time for a tick", _per_tick(indexing), "µs"),
            Row("a22 info against importing typer and zstandard", starts, "×", at_most=1.5),
            Row("refusing the worst bomb", [max(s for s, _ in refusals)], "CPU s", at_most=2),
            Row("memory to refuse it", [max(mb for _, mb in refusals)], "MB", at_most=300),
        ]


def _record(path: Path, stick_changes_per_s: int) -> None:
    rng, buttons, stick = random.Random(1), 0, 0
    with Recorder(Idle(), path) as recorder:
        for _ in range(TICKS):
            if rng.random() < 8 / 60:
                buttons ^= 1 << rng.randrange(8)
            if rng.random() < stick_changes_per_s / 60:
                stick = rng.randrange(32)
            recorder.step([buttons | stick << 11])


def _bombs(header: Header, folder: Path) -> Iterator[Path]:
    """Small files that are costly to read: empty frames, empty records, or huge ones."""
    for count, size, frames in (0, 0, 50_000), (limits.MAX_FRAME_RECORDS, 0, 20), (1, 15 << 20, 8):
        body = number(0) * 2 + b"".join(record(ord("x"), bytes(size))) * count
        frame, chain_hash, _ = WrittenFrame.header(header)
        path = folder / f"bomb-{count}.a22"
        with path.open("wb") as file:
            file.write(frame)
            for _ in range(frames):
                chain_hash = chain_hash_after(chain_hash, body)
                file.write(pack_frame([chain_hash, body]))
        yield path


def _refusal(bomb: Path) -> tuple[float, float]:
    """The CPU seconds and the megabytes of a whole process that refuses it."""
    ran = subprocess.run(
        [sys.executable, "-P", "-c", _REFUSE, bomb], capture_output=True, text=True
    )
    if "past the limit" not in ran.stderr:
        raise RuntimeError(f"{bomb} was not refused: {ran.stderr}")
    seconds, kilobytes = map(float, ran.stdout.split()[-2:])
    return seconds, kilobytes / 1000


def _per_minute(path: Path) -> list[float]:
    return [path.stat().st_size / MINUTES]


def _per_tick(times_s: Sequence[float]) -> list[float]:
    return [seconds / TICKS * 1e6 for seconds in times_s]


def _wall_seconds(*arguments: str) -> float:
    """With bytecode cached, as it is once installed. Only the first run pays to write it."""
    command = [sys.executable, "-P", *arguments]
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started
