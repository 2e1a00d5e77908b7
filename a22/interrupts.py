"""Ctrl-C, `kill` and a closed terminal, for the commands that have a file to finish first."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def treat_ctrl_break_as_ctrl_c() -> None:
    """By default, Ctrl-Break on Windows ends the process at once."""
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: signal.raise_signal(signal.SIGINT))


@contextmanager
def on_interrupt(handle: Callable[[], object]) -> Iterator[None]:
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)  # Unless it runs under nohup.
    before = {stop: signal.signal(stop, lambda *_: handle()) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


@contextmanager
def noting_interrupts() -> Iterator[Callable[[], bool]]:
    """Yields a flag to poll between ticks, since a recording cannot end in the middle of one."""
    noted: list[bool] = []
    with on_interrupt(lambda: noted.append(True)):
        yield lambda: bool(noted)
