"""The default export of `battle` at 1080p60, beside the encoder alone and two rivals."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time
from typing import NamedTuple

import av
import imageio.v2 as imageio
import numpy as np
import pygame

from replay.cores import usable_cores
from sim.units import TICK_RATE
from tools.bench import _doom
from tools.bench._flights import fly
from tools.bench._late_clip import late_clip_rows
from tools.bench._memory import peak_mb
from tools.bench._table import Row
from viewer.film.job import ExportJob, export
from viewer.film.request import ExportRequest
from viewer.video.colours import Layout, frame_of_planes
from viewer.video.encoder import Encoder
from viewer.video.formats import MP4
from viewer.video.workers import render_frames, worker_count
from viewer.video.writer import write_video

_FROM_S = 60  # By then the fronts have met and the ground is burning.
_SECONDS = 15
_MEMORY_S = 2
_CORES_FOR_PROCESSES = 4  # With fewer, an export draws in one process.
_DOOM_TICS = 3 * _doom.TIC_RATE


class _SilentProgress:
    def warn(self, message: str) -> None:
        raise RuntimeError(message)

    def replaying(self, done_s: float, total_s: float) -> None:
        pass

    def advance(self, done: int, total: int) -> None:
        pass

    def cancelled(self) -> bool:
        return False


class _Timing(NamedTuple):
    """The rate is by the clock, since keeping every core busy is part of the job."""

    frames_per_s: float
    cpu_ms: float  # For a frame, of this process.
    serial_ms: float  # For a frame, of the thread that feeds the encoder.


def measure() -> list[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        ticks = (_FROM_S + 10 * _MEMORY_S) * TICK_RATE
        recording = fly("battle", 1, ticks, folder / "battle.a22")
        request = ExportRequest(
            recording, folder / "a.mp4", _FROM_S, _FROM_S + _SECONDS, overwrite=True
        )
        short, long = (_peak_mb(request, times * _MEMORY_S) for times in (1, 10))
        return [
            *_speed_rows(request, folder),
            Row("export: peak memory", [short], "MB"),
            Row("export: peak memory at ten times the length", [long / short], "×", at_most=1.2),
            *late_clip_rows(folder),
        ]


def _speed_rows(request: ExportRequest, folder: Path) -> Iterator[Row]:
    frames = _drawn(request)
    encode = partial(_encode, request, frames, folder / "alone.mp4")
    rivals: list[tuple[str, Callable[[], int], float]] = [
        ("the usual recipe", partial(_usual_recipe, request, folder / "recipe.mp4"), 2)
    ]
    if _doom.is_installed():
        rivals.append(("dsda-doom -viddump", partial(_viddump, folder), 3))
    with _two_cores():
        ours, alone = _timed(lambda: export(request, _SilentProgress()).frames), _timed(encode)
    several = [*_several_process_rows(request, encode, ours, alone)]
    rate = ours.frames_per_s
    yield Row("export: battle at 1080p60, start-up and sound included", [rate], "frames/s")
    yield Row("export: the encoder alone", [alone.frames_per_s], "frames/s")
    yield Row("export against the encoder alone", [rate / alone.frames_per_s], "×", at_least=0.7)
    yield Row("export: CPU time of a frame", [ours.cpu_ms], "ms")
    yield Row("export: the same, of the encoder alone", [alone.cpu_ms], "ms")
    for name, film, target in rivals:
        with _two_cores():
            theirs = _timed(film).frames_per_s
        yield Row(f"export: {name}", [theirs], "frames/s")
        yield Row(f"export against {name}", [rate / theirs], "×", at_least=target)
    yield Row("export: bit rate", [8e-6 * request.out.stat().st_size / _SECONDS], "Mbit/s")
    yield Row("export: PSNR of share", [_psnr_db(frames, request.out)], "dB", at_least=38)
    yield from several


def _several_process_rows(
    request: ExportRequest, encode: Callable[[], int], one: _Timing, alone: _Timing
) -> Iterator[Row]:
    """On all the cores. `one` and `alone` were timed on two."""
    cores, workers = usable_cores(), max(2, worker_count(_SECONDS * TICK_RATE))
    if cores > 2:
        one, alone = _timed(partial(_export, request, 1)), _timed(encode)
    several = _timed(partial(_export, request, workers))
    # There are cores enough if they could do all of an export's work at the encoder's own rate.
    needed = one.cpu_ms / 1000 * alone.frames_per_s
    rate, name = several.frames_per_s, f"{workers} drawing processes on {cores} cores"
    yield Row(f"{name}, against one", [rate / one.frames_per_s], "×")
    target = 0.8 if cores >= max(needed, _CORES_FOR_PROCESSES) else None
    yield Row(f"{name}, against the encoder alone", [rate / alone.frames_per_s], "×", target)
    yield Row("cores that all the work would need at that encoder's rate", [needed])
    yield Row("CPU time of the thread that feeds the encoder", [several.serial_ms], "ms a frame")
    yield Row("the same, with the encoder alone", [alone.serial_ms], "ms a frame")


@contextmanager
def _two_cores() -> Iterator[None]:
    """Only Linux can hold a process to them."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:2])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _timed(film: Callable[[], int]) -> _Timing:
    clocks = perf_counter, process_time, thread_time
    started = [clock() for clock in clocks]
    frames = film()
    wall, cpu, serial = (clock() - start for clock, start in zip(clocks, started, strict=True))
    return _Timing(frames / wall, 1000 * cpu / frames, 1000 * serial / frames)


def _export(request: ExportRequest, workers: int) -> int:
    listener, path = _SilentProgress(), request.out.with_stem(f"{workers} workers")
    plan = ExportJob(request, listener).plan()
    return write_video(plan, path, request.settings, listener, workers=workers).frames


def _drawn(request: ExportRequest) -> list[av.VideoFrame]:
    film, spec = (
        ExportJob(request, _SilentProgress()).plan(),
        replace(request.settings, audio_bps=0),
    )
    frames = render_frames(film, spec, range(len(film.schedule(spec.fps))), Layout.YUV)
    return [frame_of_planes(planes.copy()) for planes, _ in frames]


def _encode(request: ExportRequest, frames: list[av.VideoFrame], path: Path) -> int:
    encoder = Encoder(str(path), MP4, replace(request.settings, audio_bps=0), "")
    for frame in frames:
        encoder.add(frame, None)
    encoder.finish()
    return len(frames)


def _usual_recipe(request: ExportRequest, path: Path) -> int:
    """The same drawing and x264 settings, through surfarray and imageio. It has no sound."""
    film, spec = ExportJob(request, _SilentProgress()).plan(), request.settings
    footage, schedule, surface = (
        film.open_source(),
        film.schedule(spec.fps),
        pygame.Surface(spec.size, 0, 32),
    )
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
        for frame in range(len(schedule)):
            footage.draw(surface, schedule[frame])
            writer.append_data(pygame.surfarray.array3d(surface).swapaxes(0, 1))
    return len(schedule)


def _viddump(folder: Path) -> int:
    _doom.play(folder, _DOOM_TICS, "-geom", "1920x1080", "-viddump", "doom.mp4")
    with av.open(str(folder / "doom.mp4")) as file:
        return file.streams.video[0].frames


def _psnr_db(frames: list[av.VideoFrame], path: Path) -> float:
    """Of the luma, which has the lowest PSNR of the three planes."""
    with av.open(str(path)) as file:
        errors = [
            np.mean(np.square(_luma(drawn) - _luma(decoded)))
            for drawn, decoded in zip(frames, file.decode(video=0), strict=True)
        ]
    return float(10 * np.log10(255**2 / np.mean(errors)))


def _luma(frame: av.VideoFrame) -> np.typing.NDArray[np.float32]:
    return frame.to_ndarray()[: frame.height].astype(np.float32)


def _peak_mb(request: ExportRequest, seconds: int) -> float:
    request = replace(request, to_s=_FROM_S + seconds)
    return peak_mb(partial(export, request, _SilentProgress()))
