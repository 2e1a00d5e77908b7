"""What it costs to move about in a long battle: a seek, reverse play, and memory."""

import os
import random
import statistics
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Surface

from flight.session.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._memory import peak_mb
from tools.bench._table import Row, cpu_seconds, in_fresh_process
from viewer.camera.director import Director
from viewer.flat.renderer import Renderer
from viewer.launch import open_app
from viewer.screens.theatre import theatre_for

_SIZE = 1920, 1080
_MINUTE_TICKS = 60 * TICK_RATE
_SEEKS = 200
_FRAMES_AFTER_SEEK = 2
_STRETCHES, _STRETCH_TICKS = 3, 64


class _Viewer:
    def __init__(self, path: Path) -> None:
        self.playback = Playback(open_recording(path))
        self.playback.index_to(self.playback.ticks)
        self._director = Director(self.playback)
        self._director.shots(0, self.playback.ticks)
        self._renderer = Renderer()
        self._surface = Surface(_SIZE, 0, 32)

    def show(self, ticks: Iterable[int]) -> float:
        """The CPU time that it takes to reach and draw these ticks."""

        def work() -> None:
            for tick in ticks:
                moment = self.playback.moment(tick)
                self._renderer.draw(self._surface, moment, self._director.at(moment))

        return cpu_seconds(work)


def speed_rows(path: Path) -> list[Row]:
    viewer, rng = _Viewer(path), random.Random(22)
    last = viewer.playback.ticks - _STRETCH_TICKS
    viewer.show(range(0, last, last // 20))

    # A seek is timed up to its finished frame, with every effect and any texture that the new
    # place needs. It is set against the frames that follow it there.
    costs = []
    for tick in rng.sample(range(last), _SEEKS):
        seek_s = viewer.show([tick])
        frames_s = viewer.show(range(tick + 1, tick + 1 + _FRAMES_AFTER_SEEK))
        costs.append(seek_s / frames_s * _FRAMES_AFTER_SEEK)

    shares = []
    for first in rng.sample(range(last), _STRETCHES):
        stretch = range(first, first + _STRETCH_TICKS)
        viewer.show(stretch)  # So that both ways find the same textures.
        reverse_s = viewer.show(reversed(stretch))
        shares.append(100 * viewer.show(stretch) / reverse_s)
    return [
        Row("random seek and its frame, median", [statistics.median(costs)], "frames"),
        Row(
            "random seek and its frame, 95th percentile",
            [statistics.quantiles(costs, n=20)[-1]],
            "frames",
            at_most=3,
        ),
        Row("reverse play against forward", shares, "%", at_least=80),
    ]


def memory_row(path: Path) -> Row:
    in_fresh_process(partial(fly, "battle", 1, 120 * _MINUTE_TICKS, path))
    peak = peak_mb(partial(_watch_and_seek, path))
    return Row("theatre's peak memory on two hours of battle", [peak], "MB", at_most=600)


def _watch_and_seek(path: Path) -> None:
    """The real theatre, with no display: indexed to the end, then sought all over."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ["A22_SETTINGS"] = str(path.with_name("settings.toml"))
    with open_app(size=_SIZE) as app:
        theatre = theatre_for(app, Playback(open_recording(path)))
        app.window.push(theatre)
        while not theatre.playhead.index(4.0):
            app.window.frame(1 / TICK_RATE)
        for tick in random.Random(22).sample(range(theatre.playhead.length), _SEEKS):
            theatre.transport.seek(tick)
            app.window.frame(1 / TICK_RATE)
        theatre.show_debrief()
        app.window.frame(1 / TICK_RATE)


def measure() -> list[Row]:
    """Speed is in CPU time, so the long flight can be flown and watched meanwhile."""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as meanwhile:
        memory = meanwhile.submit(memory_row, Path(folder, "long.a22"))
        short = fly("battle", 1, 10 * _MINUTE_TICKS, Path(folder, "short.a22"))
        return [*speed_rows(short), memory.result()]
