"""What capturing a pygame program costs in time and bytes, and how quick a seek in it is."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from replay import capture
from replay.capture.checkpoints import memory_bytes
from replay.capture.writer import CaptureWriter
from tools.bench._table import Row

GAME = Path(__file__).with_name("_arcade.py")
FPS = 60
MINUTE = 60 * FPS
TURNS = 5
TURN_FRAMES = 60
SEEKS = 40


def measure() -> Iterator[Row]:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _cost_of_a_frame(folder)
        long = _repeated(folder / "turn.a22", folder / "long.a22", 10 * MINUTE)
        # Indexing and a minute of play each take about a minute, so they run side by side.
        with capture.CapturePlayer(long, GAME) as player, ThreadPoolExecutor(1) as beside:
            with patch.dict(os.environ, ARCADE_REPORT=str(folder / "report")):
                minute = beside.submit(_record, folder / "minute.a22", MINUTE)
                player.index(float("inf"))
                size_kb = minute.result().path.stat().st_size / 1000
            yield Row("a minute, 8 key changes a second", [size_kb], "KB", at_most=8)
            yield from _seeks(player)


def _cost_of_a_frame(folder: Path) -> Iterator[Row]:
    report, hiding = folder / "report", folder / "hiding"
    hiding.mkdir()
    (hiding / "xxhash.py").write_text("raise ImportError\n")
    settings = {"with": {}, "without": {"PYTHONPATH": str(hiding)}}
    plain_ms, toolkit_ms = [], []
    added: dict[str, list[float]] = {name: [] for name in settings}
    with patch.dict(os.environ, ARCADE_REPORT=str(report)):
        for _ in range(TURNS):
            subprocess.run([sys.executable, "-P", GAME, str(TURN_FRAMES)], check=True)
            plain_s = float(report.read_text())
            plain_ms.append(plain_s * 1000)
            for name, variables in settings.items():
                started = time.process_time()
                with patch.dict(os.environ, variables):
                    _record(folder / "turn.a22", TURN_FRAMES)
                toolkit_ms.append((time.process_time() - started) * 1000 / TURN_FRAMES)
                added[name].append((float(report.read_text()) - plain_s) * FPS * 100)
    yield Row("the game's own frame", plain_ms, "ms")
    for name, shares in added.items():
        yield Row(f"added to a 60 fps frame, {name} xxhash in the game", shares, "%", at_most=5)
    yield Row("the toolkit's own process, for a frame", toolkit_ms, "ms")


def _seeks(player: capture.CapturePlayer) -> Iterator[Row]:
    seconds, peak_bytes = [], 0
    for tick in random.Random(1).sample(range(player.length), SEEKS):
        started = time.perf_counter()
        player.seek(tick)
        seconds.append(time.perf_counter() - started)
        running = [each for each in (player._first.replay, player._viewer) if each]
        used_bytes = player.memory_bytes() + sum(memory_bytes(each.pid) for each in running)
        peak_bytes = max(peak_bytes, used_bytes)
    assert player.length == 10 * MINUTE - 1
    assert player._viewer_fault is None
    yield Row("a random seek in ten minutes", seconds, "s", at_most=0.15)
    yield Row("memory of its processes and kept pictures", [peak_bytes / 1e6], "MB", at_most=500)


def _record(path: Path, frames: int) -> capture.CaptureResult:
    game = capture.Program(GAME, None, [str(frames)])
    result = capture.record(game, path, overwrite=True, on_warning=lambda message: None)
    assert result.frames == frames, result.ending
    return result


def _repeated(source: Path, path: Path, frames: int) -> Path:
    """A capture's input over and over. It has no checks, so seeks are held to the first pass."""
    log = capture.open_capture(source)
    writer = CaptureWriter(
        path,
        setup=log.setup._replace(arguments=[str(frames)]),
        seed=log.recording.header.seed,
        title="",
        parent=None,
        overwrite=False,
        renumber=False,
        on_warning=print,
    )
    for frame in range(frames):
        for answer in log.answers[frame and 2 + frame % (log.frames - 2)]:
            writer.add_answer(answer)
        writer.end_frame(bytes(8))
    writer.close(capture.CaptureEnding("interrupted"))
    return path
