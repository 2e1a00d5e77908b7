"""A table with a row for each combatant at each instant."""

import csv
from math import degrees, hypot
from typing import TextIO

from flight.session.moment import Moment
from sim.scene import ThingView
from sim.trig import wrap
from sim.units import SIDES, TICK_RATE

COLUMNS = (
    *("time_s", "tick", "thing", "name", "type", "model", "side", "x_m", "y_m", "vx_mps", "vy_mps"),
    *("speed_mps", "angle_deg", "health", "seat", "phase", "throttle", "fuel"),
)


class TelemetryWriter:
    """With `only`, it writes rows for that one thing, which may be of any type."""

    def __init__(self, file: TextIO, only: int | None) -> None:
        self._table = csv.writer(file)
        self._only = only
        self._table.writerow(COLUMNS)

    def add(self, moment: Moment) -> None:
        things = filter(self._is_wanted, moment.scene.things)
        self._table.writerows(_row(moment, thing) for thing in things)

    def _is_wanted(self, thing: ThingView) -> bool:
        wanted = thing.model.domain != 0 if self._only is None else thing.id == self._only
        return wanted and not thing.gone


def _row(moment: Moment, thing: ThingView) -> list[object]:
    x, y, angle = moment.pose(thing)
    motion = x, y, thing.vx, thing.vy, hypot(thing.vx, thing.vy), degrees(wrap(angle))
    row = [
        *(f"{moment.time / TICK_RATE:.3f}", f"{moment.time:.10g}", thing.id, _as_text(thing.name)),
        *(thing.model.type, _as_text(thing.model.name), SIDES[thing.side]),
        *(f"{value:z.2f}" for value in motion),
        f"{thing.health:z.3f}",
    ]
    if (airplane := thing.airplane) is None:
        return [*row, "", "", "", ""]
    seat = airplane.seat if airplane.seat >= 0 else ""
    return [*row, seat, airplane.phase.value, f"{airplane.throttle:.2f}", f"{airplane.fuel:.3f}"]


def _as_text(words: str) -> str:
    """A spreadsheet would run what starts like a formula, unless an apostrophe comes first."""
    risky = words.lstrip().startswith(("=", "+", "-", "@")) or words.startswith(("\t", "\r"))
    return "'" + words if risky else words
