"""What the flat camera keeps in the picture through one shot, and how close it comes."""

from itertools import pairwise

import numpy as np

from flight.session.history import SAMPLE_TICKS, History
from sim.events import Kind
from sim.setup.models import GUIDED_TYPES
from sim.setup.reader import Setup
from sim.units import AIR, NEUTRAL, NOBODY, TICK_RATE
from viewer.camera.director.framed_path import (
    SMOOTHING_TICKS,
    FramedPath,
    FramingTarget,
    Margins,
    during,
)
from viewer.camera.director.incidents import Incident, IncidentKind
from viewer.camera.director.shots import GLIDE_TICKS, MAX_SHOT_TICKS, Shot
from viewer.camera.director.tracks import Tracks, Trajectory
from viewer.camera.framing import WIDE, Floats, ground_level
from viewer.gfx.maths import smoothstep

_AHEAD_SLOTS = 4
_MARGIN_TICKS = GLIDE_TICKS + SMOOTHING_TICKS + _AHEAD_SLOTS * SAMPLE_TICKS

# Zooms for a wide picture. At 6, a 26 m jet takes up 8% of its width.
_USUAL_ZOOM, _CLOSE_UP_ZOOM = 8.0, 12.0
# The camera pulls back as far as these to take something in.
_GROUND_ZOOM, _LANDSCAPE_ZOOM, _OPPONENT_ZOOM, _PARTICIPANT_ZOOM = 6.6, 3.6, 5.4, 4.4
# A gun's rounds are too small to stand for the attacker, so it goes further back for that.
_GUNNER_ZOOM = 3.2
_MAX_UPRIGHT_RANGE_M, _MIN_UPRIGHT_VICTIM_M = 300.0, 15.0
# An upright picture is short of width, so its zooms are a little lower.
_NARROW_POWER = 0.1

# A long chase has a close-up and then a view of the landscape in each cycle.
_CYCLE_S, _CLOSE_UP_AT_S, _LANDSCAPE_AT_S = 22.0, 8.0, 17.0
_HOLD_S, _CHANGE_S = 2.0, 2.5


def shot_path(shot: Shot, history: History, setup: Setup, aspect: float) -> FramedPath:
    return _Composer(shot, history, setup, aspect).path()


def _victim_margins(incident: Incident) -> Margins:
    """Room for the victim and its fireball, which rises from what stands."""
    if incident.in_air:
        return Margins(incident.radius_m + 18.0, 24.0, 24.0)
    return Margins(incident.radius_m + 18.0, 4.0, 45.0)


def _needs_whip(incident: Incident, tracks: Tracks) -> bool:
    """Whether a gunner or its victim would be a speck, if an upright picture held both."""
    if incident.kind is not IncidentKind.KILL or incident.ridden:
        return False
    gunner = tracks.path(incident.attacker, (incident.x, incident.y))
    range_m = incident.distance_m(*(np.interp(incident.tick, tracks.ticks, it) for it in gunner))
    return range_m > _MAX_UPRIGHT_RANGE_M or incident.size_m < _MIN_UPRIGHT_VICTIM_M


class _Composer:
    def __init__(self, shot: Shot, history: History, setup: Setup, aspect: float) -> None:
        self._shot, self._history, self._setup, self._aspect = shot, history, setup, aspect
        self._tracks = Tracks(history, shot.start - _MARGIN_TICKS, shot.end + _MARGIN_TICKS)
        self._whips = aspect < 1 and any(_needs_whip(it, self._tracks) for it in shot.incidents[:1])
        self._ticks, self._lead = self._tracks.ticks, shot.lead(self._tracks, self._whips)
        for before, each in pairwise(shot.incidents):
            if each.tick - before.tick > TICK_RATE and each.kind is not IncidentKind.DECK:
                # The first fire has had its time, so the next victim takes the middle.
                share = smoothstep(self._ticks - each.tick, -0.3 * TICK_RATE, 0.7 * TICK_RATE)
                onward = np.subtract(self._tracks.path(each.subject, (each.x, each.y)), self._lead)
                self._lead = Trajectory(*(self._lead + onward * share))
        self._narrowing = min(aspect / WIDE, 1.0) ** _NARROW_POWER

    def path(self) -> FramedPath:
        closest = np.full_like(self._ticks, _CLOSE_UP_ZOOM if self._whips else _USUAL_ZOOM)
        if self._shot.incidents:
            targets = [*self._participants(), self._ground(_GROUND_ZOOM, 1.0)]
        else:
            close_up, landscape = self._cycle(_CLOSE_UP_AT_S), self._cycle(_LANDSCAPE_AT_S)
            closest += (_CLOSE_UP_ZOOM - _USUAL_ZOOM) * close_up
            zoom = _GROUND_ZOOM + (_LANDSCAPE_ZOOM - _GROUND_ZOOM) * landscape
            targets = [*self._hits(), *self._opponents(), self._path_ahead(close_up)]
            targets.append(self._ground(zoom, 1.0 - close_up))
        targets = [each._replace(widest=each.widest * self._narrowing) for each in targets]
        terrain, closest = self._setup.terrain, closest * self._narrowing**2
        return FramedPath(self._ticks, self._lead, targets, closest, terrain, self._aspect)

    def _ground(self, zoom: Floats | float, weight: Floats | float) -> FramingTarget:
        below = Trajectory(self._lead.x, ground_level(self._setup.terrain, self._lead.x))
        return FramingTarget(below, weight * np.ones_like(self._ticks), zoom, Margins(0, 0, 0))

    def _participants(self) -> list[FramingTarget]:
        """Frames each subject when its incident happens, and earlier and with its attacker if near.

        Only the first incident and the essential ones are framed at any distance.
        """
        tracks, ticks = self._tracks, self._ticks
        needed, wanted = [], []
        for incident in self._shot.incidents:
            first, place = incident is self._shot.incidents[0], (incident.x, incident.y)
            if incident.kind is IncidentKind.DECK:
                weight = during(ticks, incident.tick, 1.4, 3.0)
                wanted.append(FramingTarget(tracks.still(*place), weight, _PARTICIPANT_ZOOM))
                continue
            subject = tracks.to_burst(incident.subject, place, incident.tick)
            margins = _victim_margins(incident)
            if first or incident.essential:
                weight = during(ticks, incident.tick, 0.2, 0.8) ** 2
                needed.append(FramingTarget(subject, weight, margins=margins))
            early_s = 5.0 if first else 0.6
            around = during(ticks, incident.tick, early_s, 0.7)
            burning = during(ticks, incident.tick, early_s, self._burning_s(incident))
            zoom = _GUNNER_ZOOM if first and not incident.ridden else _OPPONENT_ZOOM
            wanted.append(FramingTarget(subject, burning, min(zoom, _PARTICIPANT_ZOOM), margins))
            if incident.attacker != NOBODY and not self._whips:
                attacker = tracks.path(incident.attacker, incident.origin or place)
                wanted.append(FramingTarget(attacker, around, zoom))
        return needed + wanted

    def _burning_s(self, incident: Incident) -> float:
        """The last fires on the ground stay in the picture to the end of the shot."""
        last = self._shot.incidents[-1].tick - incident.tick <= TICK_RATE
        return MAX_SHOT_TICKS / TICK_RATE if last and not incident.in_air else 1.5

    def _cycle(self, middle_s: float) -> Floats:
        """Returns 1 around this time in each cycle of a chase."""
        seconds = np.maximum(self._ticks - self._shot.since, 0.0) / TICK_RATE % _CYCLE_S
        away_s = np.abs(seconds - middle_s) - _HOLD_S / 2
        weight: Floats = 1.0 - smoothstep(away_s, 0.0, _CHANGE_S)
        return weight

    def _path_ahead(self, close_up: Floats) -> FramingTarget:
        later = np.minimum(np.arange(len(self._ticks)) + _AHEAD_SLOTS, len(self._ticks) - 1)
        ahead = Trajectory(self._lead.x[later], self._lead.y[later])
        return FramingTarget(ahead, 1.0 - 0.6 * close_up, _OPPONENT_ZOOM)

    def _opponents(self) -> list[FramingTarget]:
        """Frames hostile aircraft and missiles while they are near."""
        tracks, samples = self._tracks, self._tracks.samples
        sides = samples["side"][samples["thing"] == self._shot.jet]
        if not len(sides):
            return []
        models = self._setup.catalogue.models
        flies = np.array([m.domain == AIR or m.type in GUIDED_TYPES for m in models])
        samples = samples.compress(flies.take(samples["model"]))
        hostile = (samples["side"] != sides[0]) & (samples["side"] != NEUTRAL)
        samples = samples.compress(hostile & (samples["health"] > 0))
        targets = []
        for thing in sorted(set(samples["thing"].tolist())):
            own = samples.compress(samples["thing"] == thing)
            path, present = tracks.still(0.0, 0.0), np.zeros_like(tracks.ticks)
            slots = tracks.slots(own)
            path.x[slots], path.y[slots], present[slots] = own["x"], own["y"], 1.0
            targets.append(FramingTarget(path, present, _OPPONENT_ZOOM))
        return targets

    def _hits(self) -> list[FramingTarget]:
        """Frames what the jet hits without destroying it."""
        fade = 2 * TICK_RATE
        first, end = int(self._ticks[0]) - fade, int(self._ticks[-1]) + fade
        hits = self._history.events(first, end, Kind.HIT)
        targets = []
        for tick, x, y in hits[hits["other"] == self._shot.jet][["tick", "x", "y"]].tolist():
            weight = during(self._ticks, tick, 0.3, 0.3)
            targets.append(FramingTarget(self._tracks.still(x, y), weight, _PARTICIPANT_ZOOM))
        return targets
