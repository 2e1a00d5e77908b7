"""Finds incidents: the kills, captures and landings that deserve a camera shot."""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import hypot

import numpy as np

from flight.session.history import History
from sim.events import NO_MODEL, Event, Kind
from sim.setup.models import Catalogue
from sim.units import AIR, NOBODY, TICK_RATE

MAX_FLIGHT_TICKS = 20 * TICK_RATE
_MIN_RIDE_TICKS = 50
_MAX_BLAST_M = 200.0
_SCRIPT_TICKS = 12  # A script has answered a kill within this time.


class IncidentKind(Enum):
    KILL = auto()  # The player makes a kill.
    LOSS = auto()  # The player is killed.
    DECK = auto()  # The player traps, bolters or touches a runway.
    ASIDE = auto()  # The kill or the capture does not involve the player.


@dataclass(frozen=True)
class Incident:
    """Something happens to `subject`, at a place and on a tick."""

    kind: IncidentKind
    tick: int
    x: float
    y: float
    subject: int
    size_m: float
    radius_m: float  # Half of what must be in the picture.
    objective: bool = False  # An objective marks the subject, or is decided by this.
    in_air: bool = False
    attacker: int = NOBODY
    weapon: int = NO_MODEL
    origin: tuple[float, float] | None = None  # Where the attacker fired from.
    projectile: int = NOBODY  # Set only if it flew long enough for the camera to follow.
    fired_tick: int = 0

    @property
    def essential(self) -> bool:
        """Whether the story needs it, so that it is shown whatever else is happening."""
        return self.objective or self.kind in (IncidentKind.LOSS, IncidentKind.DECK)

    @property
    def ridden(self) -> bool:
        """Whether the camera travels with the projectile."""
        return self.projectile != NOBODY and self.kind is IncidentKind.KILL

    def distance_m(self, x: float, y: float) -> float:
        return hypot(x - self.x, y - self.y)


def incidents_between(
    history: History, catalogue: Catalogue, jets: set[int], goals: Container[int], ticks: range
) -> list[Incident]:
    """`jets` are the ids of the player's jets, and `goals` of what the objectives mark."""
    kinds = Kind.KILL, Kind.CAPTURE, Kind.TOUCHDOWN, Kind.TRAP, Kind.BOLTER
    incidents = []
    for event in history.unpack(history.events(ticks.start, ticks.stop, *kinds)):
        model = catalogue.models[event.model]
        # A runway is all length, and the whole of it would make the explosion a speck.
        sizes = model.length_m, min(model.length_m / 2, 4 * model.height_m)
        incident = Incident(IncidentKind.DECK, event.tick, event.x, event.y, event.thing, *sizes)
        if event.kind in (Kind.KILL, Kind.CAPTURE):
            objective = event.thing in goals or _decides(history, event)
            kind, in_air = _kill_kind(event, jets), model.domain == AIR
            incident = replace(incident, kind=kind, objective=objective, in_air=in_air)
            incidents.append(replace(incident, attacker=event.other, weapon=event.weapon))
        elif event.thing in jets:
            incidents.append(incident)
    return incidents


def with_weapon(incident: Incident, history: History) -> Incident:
    """Adds where the attacker fired from and the projectile that killed, if they can be found."""
    if incident.attacker == NOBODY:
        return incident
    shots = history.events(incident.tick - MAX_FLIGHT_TICKS, incident.tick + 1, Kind.SHOT)
    shots = shots[shots["other"] == incident.attacker]
    if not len(shots):
        return incident
    incident = replace(incident, origin=(float(shots["x"][-1]), float(shots["y"][-1])))

    blasts = history.events(incident.tick - 1, incident.tick + 1, Kind.BLAST)
    blasts = blasts[(blasts["other"] == incident.attacker) & (blasts["model"] == incident.weapon)]
    misses = np.hypot(blasts["x"] - incident.x, blasts["y"] - incident.y)
    if not len(blasts) or misses.min() > _MAX_BLAST_M + incident.size_m / 2:
        return incident
    projectile = int(blasts["thing"][misses.argmin()])
    fired = shots["tick"][shots["thing"] == projectile]
    if not len(fired) or incident.tick - fired[0] < _MIN_RIDE_TICKS:
        return incident
    if not len(history.track(projectile, incident.tick - _MIN_RIDE_TICKS, incident.tick)):
        return incident  # A cannon round leaves no track.
    return replace(incident, projectile=projectile, fired_tick=int(fired[0]))


def _decides(history: History, event: Event) -> bool:
    """Whether an objective or the mission ends right after it."""
    news = history.events(event.tick, event.tick + _SCRIPT_TICKS, Kind.OBJECTIVE, Kind.OUTCOME)
    return any(history.text(label) != "active" for label in news["label"].tolist())


def _kill_kind(kill: Event, jets: set[int]) -> IncidentKind:
    if kill.thing in jets:
        return IncidentKind.LOSS
    return IncidentKind.KILL if kill.other in jets else IncidentKind.ASIDE
