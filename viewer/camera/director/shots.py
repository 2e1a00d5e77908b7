"""Plans the shots: what the camera shows from when to when, and the transitions between."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import hypot

import numpy as np

from flight.session.playback import Playback
from sim.events import Kind
from sim.units import NOBODY, TICK_RATE
from viewer.camera.director.incidents import Incident, IncidentKind, incidents_between, with_weapon
from viewer.camera.director.tracks import Tracks, Trajectory
from viewer.gfx.maths import smoothstep


def _ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


MIN_SHOT_TICKS = _ticks(1.8)
MAX_SHOT_TICKS = _ticks(9.0)
# A shot depends on nothing later than this after its start.
HORIZON_TICKS = _ticks(13.5)

_LEAD_TICKS = {
    IncidentKind.KILL: _ticks(2.4),
    IncidentKind.LOSS: _ticks(2.0),
    IncidentKind.DECK: _ticks(3.0),
    IncidentKind.ASIDE: _ticks(2.4),
}
_HOLD_TICKS = {
    IncidentKind.KILL: _ticks(3.2),
    IncidentKind.LOSS: _ticks(3.0),
    IncidentKind.DECK: _ticks(3.2),
    IncidentKind.ASIDE: _ticks(2.6),
}
_MIN_LEAD_TICKS, _MIN_HOLD_TICKS = _ticks(1.0), _ticks(0.8)
_MAX_RIDE_TICKS = _ticks(5.0)
CHASE_TICKS = _ticks(3.0)
_ASIDE_LEAD_TICKS, _ASIDE_HOLD_TICKS = _ticks(1.8), _ticks(1.7)
_CHASE_BEFORE_ASIDE_TICKS = _ticks(8.0)
_TO_VICTIM_TICKS = _ticks(-1.0), _ticks(0.3)
_WHIP_TICKS = _ticks(-1.2), _ticks(-0.6)
GLIDE_TICKS = _ticks(1.0)  # No glide reaches farther than this from the start of its shot.
_SAME_PLACE_M = 260.0
_MAX_GLIDE_M = 240.0
_MAX_GUN_RANGE_M = 450.0  # From farther off, the shot opens on the victim instead.


# Each shot is planned from the one before. So that a late clip does not need the whole flight,
# planning starts afresh for each section, early enough to have fallen into step by then.
_FIRST_SECTION_TICKS, _SECTION_TICKS = _ticks(600.0), _ticks(60.0)
_WARM_UP_TICKS = _ticks(60.0)


def planned_from(time: float) -> int:
    """The tick from which the shots around a time are planned."""
    if time < _FIRST_SECTION_TICKS:
        return 0
    return int(time) // _SECTION_TICKS * _SECTION_TICKS - _WARM_UP_TICKS


class Transition(Enum):
    """How a shot begins."""

    CUT = auto()
    GLIDE = auto()
    CONTINUE = auto()  # A chase is planned in pieces that join invisibly.


@dataclass(frozen=True)
class Shot:
    """With no incidents it chases the player's jet. Otherwise it centres on the first incident."""

    start: int
    end: int
    jet: int
    incidents: tuple[Incident, ...] = ()
    transition: Transition = Transition.CUT
    since: int = 0  # The tick on which this chase began, across all its pieces.

    def glide_share(self, time: float) -> float:
        """How far the camera has gone on to the next shot. It is slow to leave a new fire."""
        hurried = self.incidents and self.end - self.incidents[-1].tick < _ticks(2.0)
        first_s, last_s = (-0.2, 1.0) if hurried else (-0.8, 0.8)
        return float(smoothstep(time - self.end, _ticks(first_s), _ticks(last_s)))

    def lead(self, tracks: Tracks, whip: bool = False) -> Trajectory:
        """Returns the path of the shot's main subject. A whip is at the victim before it is hit."""
        if not self.incidents:
            return tracks.path(self.jet)
        incident = self.incidents[0]
        if incident.ridden:
            carried = tracks.ticks <= incident.fired_tick
            attacker = tracks.path(incident.attacker, incident.origin)
            flight = tracks.path(incident.projectile, (incident.x, incident.y))
            return Trajectory(
                *(np.where(carried, *pair) for pair in zip(attacker, flight, strict=True))
            )
        subject = tracks.path(incident.subject, (incident.x, incident.y))
        hurried = whip and incident.tick - self.start < MIN_SHOT_TICKS
        if incident.kind is IncidentKind.KILL and not hurried:
            attacker = tracks.path(incident.attacker, (incident.x, incident.y))
            slot = min(int(tracks.ticks.searchsorted(incident.tick)), len(tracks.ticks) - 1)
            if incident.distance_m(attacker.x[slot], attacker.y[slot]) < _MAX_GUN_RANGE_M:
                turn = _WHIP_TICKS if whip else _TO_VICTIM_TICKS
                share = smoothstep(tracks.ticks - incident.tick, *turn)
                return Trajectory(*(attacker + np.subtract(subject, attacker) * share))
        return subject


class ShotList:
    """Plans shots in order, each from the one before, only as far as asked."""

    def __init__(self, playback: Playback, seat: int) -> None:
        self._history, self._goals = playback.history, playback.goals
        self._catalogue = playback.setup.catalogue
        self._seat = seat
        self._sections: dict[int, list[Shot]] = {}  # By the tick that they are planned from.
        self._spawns: list[tuple[int, int]] = []  # The tick and id of each of the seat's jets.
        self._known_ticks = 0

    def between(self, first: float, last: float) -> list[Shot]:
        """The shots that cover these times."""
        self._catch_up()
        origin = planned_from(first)
        shots = self._sections.setdefault(origin, [])
        while not shots or shots[-1].end <= last:
            shots.append(
                self._plan(shots[-1].end, shots[-1]) if shots else self._plan(origin, None)
            )
        low, high = (bisect_right(shots, at, key=lambda shot: shot.end) for at in (first, last))
        return shots[low : high + 1]

    def _catch_up(self) -> None:
        """When the history grows, drops the shots that were planned without a full lookahead."""
        if self._history.ticks == self._known_ticks:
            return
        spawns = self._history.events(self._known_ticks, self._history.ticks, Kind.SPAWN)
        self._spawns += spawns[spawns["value"] == self._seat][["tick", "thing"]].tolist()
        for shots in self._sections.values():
            while shots and shots[-1].start + HORIZON_TICKS > self._known_ticks:
                shots.pop()
        self._known_ticks = self._history.ticks

    def _plan(self, start: int, previous: Shot | None) -> Shot:
        born = bisect_right(self._spawns, start, key=lambda spawn: spawn[0])
        jet = self._spawns[max(born - 1, 0)][1] if self._spawns else NOBODY
        horizon = start + MAX_SHOT_TICKS + _LEAD_TICKS[IncidentKind.DECK]
        jets = {jet for tick, jet in self._spawns[max(born - 3, 0) :] if tick < horizon}
        incidents = incidents_between(
            self._history, self._catalogue, jets, self._goals, range(start, horizon)
        )
        story = _story(incidents)

        chasing = previous is not None and not previous.incidents and previous.jet == jet
        if previous and start == _restart_of(previous.since):
            chasing = False
        since = previous.since if previous and chasing else start
        may_end = max(since + MIN_SHOT_TICKS, start + 1)
        free_until = horizon
        if story:
            story[0] = with_weapon(story[0], self._history)
            free_until = story[0].tick - _lead_ticks(story[0])
            if free_until < may_end:
                return self._with_transition(previous, _incident_shot(start, jet, story))

        end = min(start + CHASE_TICKS, free_until, _restart_of(since))
        if born < len(self._spawns):
            end = max(min(end, self._spawns[born][0]), may_end)
        if start - since >= _CHASE_BEFORE_ASIDE_TICKS and (
            aside := self._aside(incidents, jet, start, free_until)
        ):
            if aside.tick - _ASIDE_LEAD_TICKS <= start:
                shot = Shot(start, aside.tick + _ASIDE_HOLD_TICKS, jet, (aside,))
                return self._with_transition(previous, shot)
            end = min(end, aside.tick - _ASIDE_LEAD_TICKS)
        shot = Shot(start, end, jet, transition=Transition.CONTINUE, since=since)
        return shot if chasing else self._with_transition(previous, shot)

    def _aside(
        self, incidents: list[Incident], jet: int, start: int, free_until: int
    ) -> Incident | None:
        """Returns the best kill elsewhere that can be shown without missing the player's action."""
        first = start + _ASIDE_LEAD_TICKS
        last = min(first + CHASE_TICKS, free_until - _ASIDE_HOLD_TICKS - MIN_SHOT_TICKS)
        kills = [
            incident
            for incident in incidents
            if first <= incident.tick <= last and incident.attacker != NOBODY
        ]
        if not kills:
            return None
        best = max(kills, key=lambda incident: incident.size_m * (2.0 if incident.in_air else 1.0))
        kinds = (Kind.SHOT, Kind.HIT, Kind.LAUNCH, Kind.PHASE)
        events = self._history.events(start, best.tick + _ASIDE_HOLD_TICKS, *kinds)
        busy = ((events["thing"] == jet) | (events["other"] == jet)).any()
        return None if busy else with_weapon(best, self._history)

    def _with_transition(self, previous: Shot | None, shot: Shot) -> Shot:
        """A cut between two views of the same place looks like a glitch, so the camera glides."""
        transition = Transition.CUT
        if previous is not None:
            tracks = Tracks(self._history, shot.start, shot.start + _MAX_RIDE_TICKS)
            before = previous.lead(Tracks(self._history, previous.start, previous.end))
            after = shot.lead(tracks)
            if hypot(after.x[0] - before.x[-1], after.y[0] - before.y[-1]) < _MAX_GLIDE_M:
                transition = Transition.GLIDE
        return replace(shot, transition=transition, since=shot.start)


def _restart_of(since: int) -> int:
    """A long chase begins anew halfway through each warm-up, so that quiet plans agree too."""
    soonest = max(since + _WARM_UP_TICKS // 2, _FIRST_SECTION_TICKS - _WARM_UP_TICKS)
    return soonest + (-_WARM_UP_TICKS // 2 - soonest) % _SECTION_TICKS


def _story(incidents: list[Incident]) -> list[Incident]:
    """The essential incidents, and the player's other kills unless they would crowd one out."""
    essential = [incident for incident in incidents if incident.essential]

    def crowds(kill: Incident) -> bool:
        return any(
            0 <= each.tick - kill.tick < MIN_SHOT_TICKS + _MIN_HOLD_TICKS
            and each.distance_m(kill.x, kill.y) > _SAME_PLACE_M
            for each in essential
        )

    return [
        incident
        for incident in incidents
        if incident.essential or (incident.kind is IncidentKind.KILL and not crowds(incident))
    ]


def _lead_ticks(incident: Incident) -> int:
    lead = _LEAD_TICKS[incident.kind]
    if incident.ridden:
        return min(max(lead, incident.tick - incident.fired_tick + _ticks(0.8)), _MAX_RIDE_TICKS)
    return lead


def _incident_shot(start: int, jet: int, story: list[Incident]) -> Shot:
    """Returns a shot of the first incident, and of any too soon or too near to get their own."""
    latest, last = start + MAX_SHOT_TICKS, story[0]
    end = last.tick + _HOLD_TICKS[last.kind]
    for incident in story[1:]:
        soonest = max(last.tick + _MIN_HOLD_TICKS, start + MIN_SHOT_TICKS)
        too_soon = incident.tick - _MIN_LEAD_TICKS < soonest
        near = (
            incident.tick < end + _MIN_LEAD_TICKS
            and incident.distance_m(last.x, last.y) < _SAME_PLACE_M
        )
        if not (too_soon or near) or incident.tick + _MIN_HOLD_TICKS > latest:
            end = min(end, max(incident.tick - _MIN_LEAD_TICKS - _MIN_HOLD_TICKS, soonest))
            break
        last, end = incident, incident.tick + _HOLD_TICKS[incident.kind]
    end = min(max(end, start + MIN_SHOT_TICKS), latest)
    return Shot(start, end, jet, tuple(incident for incident in story if incident.tick < end))
