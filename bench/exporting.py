"""The default export of `battle` at 1080p60, beside the encoder alone and two rivals."""

import os
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import av
import imageio.v2 as imageio
import numpy as np
import pygame

from bench._memory import peak_mb
from bench._table import Row
from bench.directing import fly
from flight.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE
from viewer.export.highlights import find_highlights
from viewer.export.job import Job, export
from viewer.export.order import Order
from viewer.export.video.colours import TrueColour
from viewer.export.video.encoder import Encoder
from viewer.export.video.formats import MP4
from viewer.export.video.painters import painted

_SECONDS = 6
_SEARCHED_TICKS = 60 * TICK_RATE
_RECIPE_FRAMES = 150
_MEMORY_S = 2
_REPEATS = 2

_WAD = Path("/usr/share/games/doom/freedoom2.wad")
_DOOM_TICS = 105  # Three seconds.
_DEMO_HEADER_BYTES, _DEMO_TIC_BYTES, _DEMO_END = 13, 4, b"\x80"


class _Unwatched:
    def warn(self, message: str) -> None:
        raise RuntimeError(message)

    def advance(self, done: int, total: int) -> None:
        pass

    def cancelled(self) -> bool:
        return False


def measure() -> list[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        ticks = _SEARCHED_TICKS + 10 * _MEMORY_S * TICK_RATE
        recording = fly("battle", 1, ticks, folder / "battle.a22")
        from_s = _action_starts_s(recording)
        order = Order(recording, folder / "a.mp4", from_s, from_s + _SECONDS, overwrite=True)
        short, long = (_peak_mb(order, times * _MEMORY_S) for times in (1, 10))
        return [
            *_speed_rows(order, folder),
            Row("export: peak memory", [short], "MB"),
            Row("export: peak memory at ten times the length", [long / short], "×", at_most=1.2),
        ]


def _action_starts_s(recording: Path) -> int:
    """The jet's best kill, since an empty sky would flatter both drawing and encoding."""
    playback = Playback(open_recording(recording))
    playback.index_to(_SEARCHED_TICKS)
    highlights = find_highlights(playback.history, playback.setup.catalogue, 0)
    best = max(highlights, key=lambda it: (it.kills > 0, it.score))
    return max(0, best.tick // TICK_RATE - 2)


def _speed_rows(order: Order, folder: Path) -> Iterator[Row]:
    frames = _drawn(order)
    ours, alone, recipe = [], [], []
    for _ in range(_REPEATS):
        ours.append(_rate(lambda: export(order, _Unwatched()).frames))
        alone.append(_rate(lambda: _encode(order, frames, folder / "alone.mp4")))
        recipe.append(_rate(lambda: _usual_recipe(order, folder / "recipe.mp4")))
    yield Row("export: battle at 1080p60, start-up and sound included", ours, "frames/s")
    yield Row("export: the encoder alone", alone, "frames/s")
    yield Row("export: the usual recipe", recipe, "frames/s")
    yield Row(
        "export against the encoder alone", np.divide(ours, alone).tolist(), "×", at_least=0.6
    )
    yield Row("export against the usual recipe", np.divide(ours, recipe).tolist(), "×", at_least=2)
    if doom := shutil.which("dsda-doom", path=f"{os.environ['PATH']}:/usr/games"):
        theirs = _rate(lambda: _viddump(doom, folder))
        yield Row("export: dsda-doom -viddump", [theirs], "frames/s")
        yield Row("export against dsda-doom", [it / theirs for it in ours], "×", at_least=3)
    else:
        print("To compare exporting, install dsda-doom, freedoom and ffmpeg", file=sys.stderr)
    yield Row("export: bit rate", [8e-6 * order.out.stat().st_size / _SECONDS], "Mbit/s")
    yield Row("export: PSNR of share", [_psnr_db(frames, order.out)], "dB", at_least=38)


def _rate(film: Callable[[], int]) -> float:
    """By the wall clock, since keeping every core busy is part of the job."""
    started = perf_counter()
    return film() / (perf_counter() - started)


def _drawn(order: Order) -> list[av.VideoFrame]:
    film, spec = Job(order, _Unwatched()).film(), replace(order.spec, audio_bps=0)
    convert = TrueColour(MP4.pixel_format)
    return [convert(pixels) for pixels, _ in painted(film, spec, range(len(film.grid(spec.fps))))]


def _encode(order: Order, frames: list[av.VideoFrame], path: Path) -> int:
    encoder = Encoder(str(path), MP4, replace(order.spec, audio_bps=0), "")
    for frame in frames:
        encoder.add(frame, None)
    encoder.finish()
    return len(frames)


def _usual_recipe(order: Order, path: Path) -> int:
    """The same drawing and x264 settings, through surfarray and imageio. It has no sound."""
    film, spec = Job(order, _Unwatched()).film(), order.spec
    footage, grid, surface = film.shoot(), film.grid(spec.fps), pygame.Surface(spec.size, 0, 32)
    settings = [
        word for key, value in MP4.qualities[spec.quality].items() for word in (f"-{key}", value)
    ]
    writer = imageio.get_writer(
        path,
        "FFMPEG",
        fps=float(spec.fps),
        quality=None,
        macro_block_size=1,
        output_params=settings,
    )
    with writer:
        for frame in range(_RECIPE_FRAMES):
            footage.draw(surface, grid[frame])
            writer.append_data(pygame.surfarray.array3d(surface).swapaxes(0, 1))
    return _RECIPE_FRAMES


def _viddump(doom: str, folder: Path) -> int:
    demo = _lump(_WAD.read_bytes(), b"DEMO2")[: _DEMO_HEADER_BYTES + _DOOM_TICS * _DEMO_TIC_BYTES]
    (folder / "demo.lmp").write_bytes(demo + _DEMO_END)
    options = ("-iwad", _WAD, "-timedemo", "demo.lmp", "-geom", "1920x1080", "-viddump", "doom.mp4")
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(folder)}
    subprocess.run(
        [doom, *options], cwd=folder, env=os.environ | quiet, capture_output=True, timeout=300
    )
    with av.open(str(folder / "doom.mp4")) as file:
        return file.streams.video[0].frames


def _lump(wad: bytes, name: bytes) -> bytes:
    count, start = struct.unpack_from("<4xii", wad)
    entries = struct.iter_unpack("<ii8s", wad[start : start + 16 * count])
    return next(wad[at : at + size] for at, size, it in entries if it.rstrip(b"\0") == name)


def _psnr_db(frames: list[av.VideoFrame], path: Path) -> float:
    """Of the luma, which is the plane that fares worst."""
    with av.open(str(path)) as file:
        errors = [
            np.mean(np.square(_luma(drawn) - _luma(decoded)))
            for drawn, decoded in zip(frames, file.decode(video=0), strict=True)
        ]
    return float(10 * np.log10(255**2 / np.mean(errors)))


def _luma(frame: av.VideoFrame) -> np.typing.NDArray[np.float32]:
    return frame.to_ndarray()[: frame.height].astype(np.float32)


def _peak_mb(order: Order, seconds: int) -> float:
    order = replace(order, to_s=(order.from_s or 0) + seconds)
    return peak_mb(partial(export, order, _Unwatched()))
