"""What the commands that fly with no window share: their length, and their closing line."""

import math

from a22.output import say
from flight.session.live import Flight
from replay import ReplayError, clock
from replay.limits import MAX_HOURS
from sim.units import TICK_RATE


def ticks_in(seconds: float) -> int:
    """What `--seconds` asks for, to the nearest tick."""
    if not 0 < seconds <= MAX_HOURS * 3600:
        raise ReplayError(f"--seconds must be more than 0 and at most {MAX_HOURS} hours")
    return max(math.floor(seconds * TICK_RATE + 0.5), 1)


def say_outcome(flight: Flight) -> None:
    outcome = flight.scene().outcome or "undecided"
    say(f"{flight.recorder.path}: {outcome} after {clock(flight.tick, TICK_RATE)}")
