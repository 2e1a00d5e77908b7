"""What the commands that fly with no window share: their length, their end and its report."""

import math
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from a22.output import say
from flight.live import Flight
from replay import ReplayError, clock
from replay.limits import HOURS
from sim.units import TICK_RATE


def ticks_in(seconds: float) -> int:
    """What `--seconds` asks for, to the nearest tick."""
    if not 0 < seconds <= HOURS * 3600:
        raise ReplayError(f"--seconds must be more than 0 and at most {HOURS} hours")
    return max(math.floor(seconds * TICK_RATE + 0.5), 1)


@contextmanager
def noting_interrupts() -> Iterator[Callable[[], bool]]:
    """Ctrl-C, `kill` or a closed terminal is only noted: half a tick has no digest to end on."""
    noted: list[int] = []
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)  # Unless it runs under nohup.
    before = {stop: signal.signal(stop, lambda number, _: noted.append(number)) for stop in stops}
    try:
        yield lambda: bool(noted)
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def say_outcome(flight: Flight) -> None:
    outcome = flight.scene().outcome or "undecided"
    say(f"{flight.recorder.path}: {outcome} after {clock(flight.tick, TICK_RATE)}")
