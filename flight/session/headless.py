"""Flies with no window: by autopilot or from a table, at full speed or at the pace of play."""

import time
from collections.abc import Callable

from flight.autopilot import Autopilot
from flight.files.input_table import InputTable
from flight.session.live import Flight
from sim.units import TICK_S


def fly_headless(
    flight: Flight,
    ticks: int,
    table: InputTable | None = None,
    realtime: bool = False,
    stopped: Callable[[], bool] = lambda: False,
) -> None:
    """Steps until the mission ends, the flight is `ticks` long or it is stopped."""
    pilots = [Autopilot(seat) for seat in range(len(flight.setup.seats))]
    due = time.monotonic()
    while flight.tick < ticks and not flight.over and not stopped():
        if table is None:
            flight.step([pilot.command(flight.scene()) for pilot in pilots])
        else:
            flight.step(table.commands_at(flight.tick))
        if realtime:
            # After a stall it carries on from now, and does not race to catch up.
            due = max(due + TICK_S, time.monotonic() - 0.25)
            time.sleep(max(due - time.monotonic(), 0.0))
