"""When a flight can be rewound, and to where."""

from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_RATE

REWIND_TICKS = 10 * TICK_RATE


def recent_crash(moment: Moment, seat: int) -> int | None:
    """The tick on which the seat lost a jet, if that was just now and the mission was undecided."""
    kills = moment.recent_events(REWIND_TICKS, Kind.KILL)
    crashes = kills["tick"][kills["value"] == seat].tolist()
    if not crashes or len(moment.history.events(0, crashes[-1], Kind.OUTCOME)):
        return None
    return int(crashes[-1])
