"""Runs an export in another process, so that a window keeps its frame rate."""

import os
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from time import monotonic

from replay import ReplayError
from replay.errors import reason
from replay.interrupts import ignore_interrupts
from replay.partfiles import clear_abandoned_parts
from viewer.film.job import export
from viewer.film.request import ExportRequest
from viewer.video.meter import ProgressMeter
from viewer.video.writer import CancelledError, ExportResult

_NICENESS = 5
_REPORT_PERIOD_S = 0.1


@dataclass(frozen=True)
class FrameCount:
    done: int
    total: int


@dataclass(frozen=True)
class ReplayedTime:
    done_s: float
    total_s: float


@dataclass(frozen=True)
class ExportFailure:
    message: str


class ExportCancelled:
    """The export was cancelled before there was anything to keep."""


ExportOutcome = ExportResult | ExportFailure | ExportCancelled
_Message = FrameCount | ReplayedTime | str | ExportOutcome


class BackgroundExport:
    """Call `poll` until `ending` is set. A cancel keeps the frames done, as Ctrl-C does."""

    def __init__(self, request: ExportRequest) -> None:
        self.meter = ProgressMeter()
        self.warnings: list[str] = []
        self.ending: ExportOutcome | None = None
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run_child, args=(theirs,))
        self._process.start()
        theirs.close()
        self._folder = request.out.parent
        self._cancelled = Event()
        self._sender = Thread(target=self._send, args=(request,), daemon=True)
        self._sender.start()

    def poll(self, timeout_s: float | None = 0.0) -> None:
        # On Windows the pipe stays open if the child dies early, so watch the process too.
        while self.ending is None and wait([self._pipe, self._process.sentinel], timeout_s):
            message = self._receive()
            if isinstance(message, FrameCount):
                self.meter.advance(message.done, message.total)
            elif isinstance(message, ReplayedTime):
                self.meter.replaying(message.done_s, message.total_s)
            elif isinstance(message, str):
                self.warnings.append(message)
            else:
                self.ending = message

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> ExportOutcome:
        """Cancels the export if it is still running, and waits for the file to be finished."""
        self.cancel()
        self.poll(None)
        self._process.join()
        self._sender.join(_REPORT_PERIOD_S)
        self._pipe.close()
        clear_abandoned_parts(self._folder)
        return self.ending or ExportCancelled()

    def _send(self, request: ExportRequest) -> None:
        """Runs on a thread, because a request holds a whole recording and so can fill the pipe."""
        with suppress(OSError):
            self._pipe.send(request)
            self._cancelled.wait()
            self._pipe.send(None)

    def _receive(self) -> _Message:
        with suppress(EOFError, OSError):  # On Windows even `poll` raises once the child is gone.
            if self._pipe.poll():
                message: _Message = self._pipe.recv()
                return message
        return ExportFailure("the export stopped unexpectedly")


class _PipeListener:
    """The child's listener. Any message from the parent is a cancel, and so is its exit."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._next_report = 0.0

    def send(self, message: object) -> None:
        with suppress(OSError):
            self._pipe.send(message)

    def warn(self, message: str) -> None:
        self.send(message)

    def replaying(self, done_s: float, total_s: float) -> None:
        self._report(ReplayedTime(done_s, total_s))

    def advance(self, done: int, total: int) -> None:
        self._report(FrameCount(done, total))

    def cancelled(self) -> bool:
        try:
            return self._pipe.poll()
        except OSError:
            return True

    def _report(self, progress: FrameCount | ReplayedTime) -> None:
        if monotonic() >= self._next_report:
            self._next_report = monotonic() + _REPORT_PERIOD_S
            self.send(progress)


def _run_child(pipe: Connection) -> None:
    ignore_interrupts()  # The window receives the same Ctrl-C, and cancels.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    listener = _PipeListener(pipe)
    try:
        listener.send(export(pipe.recv(), listener))
    except (CancelledError, EOFError):
        listener.send(ExportCancelled())
    except (ReplayError, OSError) as error:
        listener.send(ExportFailure(reason(error)))
