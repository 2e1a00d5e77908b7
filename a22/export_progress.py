"""Runs an export at a terminal: the progress bar, Ctrl-C and the closing line."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from a22.interrupts import on_interrupt
from a22.output import ExitCode, note, say, warn
from replay.times import clock_s
from viewer.film.job import export
from viewer.film.request import ExportRequest
from viewer.video.budget import format_bytes
from viewer.video.meter import ProgressMeter
from viewer.video.writer import CancelledError, ExportResult

_LOG_PERIOD_S = 5.0
_LOGGED_REPLAY_S = 600.0  # A shorter replay is over too soon to be worth a line.


def export_with_progress(request: ExportRequest) -> ExitCode:
    listener = _Terminal()
    try:
        with listener.watching():
            written = export(request, listener)
    except CancelledError:
        note("Interrupted before the first frame; nothing was written")
        return ExitCode.INTERRUPTED
    say(f"{written.path}: {_description(written)}")
    if not written.whole:
        note("Interrupted; the file holds what was done")
        return ExitCode.INTERRUPTED
    return ExitCode.FINE if written.faithful else ExitCode.DIFFERENT


def _description(written: ExportResult) -> str:
    length, size = clock_s(written.seconds), format_bytes(written.size_bytes)
    if written.settings is None:
        return f"{length}, {size}"
    picture = "{}x{}".format(*written.settings.size)
    if written.path.suffix.lower() == ".png":
        return f"{picture}, {size}"
    return f"{length}, {picture} at {float(written.settings.fps):.5g} fps, {size}"


class _Terminal:
    """A bar on a terminal. In a log, a line now and then."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}")
        self._bar = Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        )
        self._task = self._bar.add_task("Replaying", total=None)
        self._meter = ProgressMeter()
        self._next_line = monotonic() + _LOG_PERIOD_S
        self._next_replay_line = 0.0
        self._interrupted = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The first Ctrl-C, or `kill`, lets the file be finished. A second abandons it."""

        def interrupt() -> None:
            if self._interrupted:
                raise KeyboardInterrupt
            self._interrupted = True

        with on_interrupt(interrupt), nullcontext() if self._bar.disable else self._bar:
            yield

    def warn(self, message: str) -> None:
        warn(message)

    def replaying(self, done_s: float, total_s: float) -> None:
        self._meter.replaying(done_s, total_s)
        self._bar.update(self._task, completed=done_s, total=total_s, description=str(self._meter))
        long = total_s >= _LOGGED_REPLAY_S
        if self._bar.disable and long and monotonic() >= self._next_replay_line:
            self._next_replay_line = monotonic() + _LOG_PERIOD_S
            note(str(self._meter))

    def advance(self, done: int, total: int) -> None:
        self._meter.advance(done, total)
        self._bar.update(self._task, completed=done, total=total, description=str(self._meter))
        if self._bar.disable and 1 < done < total and monotonic() >= self._next_line:
            self._next_line = monotonic() + _LOG_PERIOD_S
            note(f"{done / total:.0%}, {self._meter}")

    def cancelled(self) -> bool:
        return self._interrupted
