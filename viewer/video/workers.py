"""Draws frames ahead of the encoder: on a thread, or with cores to spare in several processes."""

import os
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from functools import cached_property
from itertools import cycle
from multiprocessing import get_context, parent_process
from threading import Thread, local
from typing import Any

import numpy as np
import pygame

from replay import ReplayError
from replay.cores import usable_cores
from replay.interrupts import ignore_interrupts
from viewer.source.protocol import FrameSource, Stereo
from viewer.video.plan import Pixels, VideoPlan, VideoSettings

_CORES_PER_WORKER = 2  # The encoder needs about as long for a frame as drawing does.
_MAX_WORKERS = 8
_FRAMES_PER_PROCESS = 120  # A process costs more to start than it saves on fewer frames.
_SPARE_SLOTS = 2

_local = local()  # An executor's initializer stores the worker here for its tasks.


def worker_count(frames: int) -> int:
    by_cores = usable_cores() // _CORES_PER_WORKER
    return max(1, min(by_cores, frames // _FRAMES_PER_PROCESS, _MAX_WORKERS))


def render_frames(
    plan: VideoPlan, settings: VideoSettings, frames: Sequence[int], workers: int = 1
) -> Generator[tuple[Pixels, Stereo | None]]:
    """Yields each frame in order. Its pixels are in a buffer that a later frame reuses."""
    context, (width, height) = get_context("spawn"), settings.size
    slots: list[Any]
    executor: Executor
    if workers == 1:
        slots = [bytearray(4 * width * height) for _ in range(1 + _SPARE_SLOTS)]
        executor = ThreadPoolExecutor(1, initializer=_start, initargs=(plan, settings, slots))
    else:
        slots = [context.RawArray("B", 4 * width * height) for _ in range(workers + _SPARE_SLOTS)]
        executor = ProcessPoolExecutor(workers, context, _start_process, (plan, settings, slots))
    pending: deque[tuple[int, Future[Stereo | None]]] = deque()

    def oldest() -> tuple[Pixels, Stereo | None]:
        slot, future = pending.popleft()
        return np.frombuffer(slots[slot], np.uint8).reshape(height, width, 4), future.result()

    try:
        for frame, slot in zip(frames, cycle(range(len(slots)))):
            pending.append((slot, executor.submit(_render, frame, slot)))
            if len(pending) == len(slots):
                yield oldest()
        while pending:
            yield oldest()
    except BrokenExecutor:
        raise ReplayError("a process that was drawing frames stopped unexpectedly") from None
    finally:
        executor.shutdown(cancel_futures=True)


class _FrameWorker:
    def __init__(self, plan: VideoPlan, settings: VideoSettings, slots: Sequence[Any]) -> None:
        self._plan = plan
        self._settings = settings
        self._schedule = plan.schedule(settings.fps)
        self._surfaces = [pygame.image.frombuffer(slot, settings.size, "BGRA") for slot in slots]
        for surface in self._surfaces:
            surface.set_alpha(None)  # Blits onto an opaque surface are faster.

    @cached_property
    def _source(self) -> FrameSource:
        """The first task opens it, because an initializer's errors would not reach the caller."""
        return self._plan.open_source()

    def render(self, frame: int, slot: int) -> Stereo | None:
        frame_time = self._schedule[frame]
        self._source.draw(self._surfaces[slot], frame_time)
        if not self._settings.audio_bps:
            return None
        return self._source.sound(self._settings.size, frame_time, self._schedule.samples(frame))


def _start(plan: VideoPlan, settings: VideoSettings, slots: Sequence[Any]) -> None:
    _local.worker = _FrameWorker(plan, settings, slots)


def _start_process(plan: VideoPlan, settings: VideoSettings, slots: Sequence[Any]) -> None:
    ignore_interrupts()  # The parent finishes the file, then stops us.
    Thread(target=_die_with_parent, daemon=True).start()
    _start(plan, settings, slots)


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _render(frame: int, slot: int) -> Stereo | None:
    worker: _FrameWorker = _local.worker
    return worker.render(frame, slot)
