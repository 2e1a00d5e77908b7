"""Makes frames ahead of the encoder: on a thread, or with cores to spare in several processes."""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from traceback import format_exc
from typing import Any

from replay import ReplayError
from replay.cores import usable_cores
from replay.interrupts import ignore_interrupts
from viewer.source.protocol import Stereo
from viewer.video.colours import Layout
from viewer.video.frame_maker import FrameMaker
from viewer.video.plan import Pixels, VideoPlan, VideoSettings

_CORES_PER_WORKER = 2  # The encoder needs at least as long for a frame as drawing does.
_MAX_WORKERS = 8
_FRAMES_PER_PROCESS = 120  # A process costs more to start than it saves on fewer frames.
_SLOTS_PER_WORKER, _SPARE_SLOTS = 2, 2

_Wait = Callable[[], Stereo | None]  # Waits for a frame to fill its slot, and returns its sound.


def worker_count(frames: int) -> int:
    by_cores = usable_cores() // _CORES_PER_WORKER
    return max(1, min(by_cores, frames // _FRAMES_PER_PROCESS, _MAX_WORKERS))


def render_frames(
    plan: VideoPlan,
    settings: VideoSettings,
    frames: Sequence[int],
    layout: Layout,
    workers: int = 1,
) -> Generator[tuple[Pixels, Stereo | None]]:
    """Yields each frame in order. Its picture is in a buffer that a later frame reuses.

    A process must first load and replay for itself, so a thread draws until they are all ready.
    """
    size, count = settings.size, _SLOTS_PER_WORKER * workers + _SPARE_SLOTS
    slots = [
        _shared(layout.bytes(size)) if workers > 1 else layout.allocate(size) for _ in range(count)
    ]
    pending: deque[tuple[int, _Wait]] = deque()

    def oldest() -> tuple[Pixels, Stereo | None]:
        slot, sound = pending.popleft()
        return layout.view(slots[slot], size), sound()

    with ExitStack() as stack:
        thread = stack.enter_context(closing(_ThreadWorker(plan, settings, layout, slots)))
        processes: list[_ProcessWorker] = []
        if workers > 1:
            # Starting a process waits until it has read its arguments, so the bulk goes aside.
            order = _shared_copy(pickle.dumps((plan, settings, layout, frames[0])))
            for _ in range(workers):
                processes.append(stack.enter_context(closing(_ProcessWorker(order, slots))))
        for turn, (frame, slot) in enumerate(zip(frames, cycle(range(count)))):
            ready = processes and all(process.is_ready() for process in processes)
            worker = processes[turn % workers] if ready else thread
            pending.append((slot, worker.submit(frame, slot)))
            if len(pending) == count:
                yield oldest()
        while pending:
            yield oldest()


class _ThreadWorker:
    def __init__(
        self, plan: VideoPlan, settings: VideoSettings, layout: Layout, slots: Sequence[Any]
    ) -> None:
        self._maker = FrameMaker(plan, settings, layout, slots)
        self._thread = ThreadPoolExecutor(1)

    def submit(self, frame: int, slot: int) -> _Wait:
        return self._thread.submit(self._maker.make, frame, slot).result

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


class _ProcessWorker:
    """It answers once when it has warmed up, and then once for each frame, in order."""

    def __init__(self, order: Any, slots: Sequence[Any]) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, order, slots))
        with _stop_signals_blocked():
            self._process.start()
        theirs.close()
        self._warm = False

    def is_ready(self) -> bool:
        if not self._warm and wait([self._pipe, self._process.sentinel], 0):
            self._receive()
            self._warm = True
        return self._warm

    def submit(self, frame: int, slot: int) -> _Wait:
        with suppress(OSError):  # If it has died, waiting for the frame says so.
            self._pipe.send((frame, slot))
        return self._receive

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self) -> Stereo | None:
        # On Windows the pipe stays open if the child dies early, so watch the process too.
        fault: Exception = ReplayError("a process that was drawing frames stopped unexpectedly")
        with suppress(EOFError, OSError):
            if self._pipe in wait([self._pipe, self._process.sentinel]):
                answer: Stereo | Exception | None = self._pipe.recv()
                if not isinstance(answer, Exception):
                    return answer
                fault = answer
        raise fault


def _serve(pipe: Connection, order: Any, slots: Sequence[Any]) -> None:
    ignore_interrupts()  # The parent finishes the file, then stops us.
    Thread(target=_die_with_parent, daemon=True).start()
    try:
        plan, settings, layout, first_frame = pickle.loads(order)
        maker = FrameMaker(plan, settings, layout, slots)
        pipe.send(maker.make(first_frame, None))
        while True:
            pipe.send(maker.make(*pipe.recv()))
    except Exception as error:
        error.add_note(format_exc())
        with suppress(OSError):
            pipe.send(error)


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """A child inherits the block, so a signal to the whole group leaves the parent to finish."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the block.
    before = signal.pthread_sigmask(
        signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    )
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _shared(size_bytes: int) -> Any:
    return get_context("spawn").RawArray("B", size_bytes)


def _shared_copy(data: bytes) -> Any:
    shared = _shared(len(data))
    memoryview(shared).cast("B")[:] = data
    return shared
