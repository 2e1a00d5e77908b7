"""The camera's path through one shot.

Each target that should be in the picture widens a bounding box. The future is known, so the box is
smoothed both ways in time: the camera starts to move before the action does, and never lags.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flight.session.history import SAMPLE_TICKS, History
from sim.setup.models import GUIDED_TYPES
from sim.setup.reader import Setup
from sim.units import AIR, NEUTRAL, NOBODY, TICK_RATE
from viewer.camera.director.incidents import Incident, IncidentKind
from viewer.camera.director.shots import Shot
from viewer.camera.director.tracks import Tracks, Trajectory
from viewer.camera.framing import WIDE, Floats, bell, extent, ground_level
from viewer.camera.view import FOLLOW_ZOOM, Camera
from viewer.gfx.maths import smoothstep

GLIDE_TICKS = 48  # A glide lasts this long on each side of a transition.

_PAN_TICKS = 54
_ZOOM_TICKS = 78
_ZOOM_EARLY_SLOTS = 5
_AHEAD_SLOTS = 11
_MARGIN_TICKS = GLIDE_TICKS + _ZOOM_TICKS + (_ZOOM_EARLY_SLOTS + _AHEAD_SLOTS) * SAMPLE_TICKS

_DECK_ZOOM, _FLYING_ZOOM, _KILL_ZOOM = 6.5, 4.0, 5.0
_CLOSE_UP_ZOOM, _CLOSE_UP_EVERY_S = 8.0, 17.0
_PUSHING_IN_S, _PULLING_OUT_S = (7.0, 10.0), (12.0, 15.0)
_MARGIN_M = 22.0
_USABLE_WIDTH, _USABLE_HEIGHT = 0.76, 0.72
_GROUND_BELOW_CENTRE = 0.29

# A target counts fully up to the first distance and not at all past the second. The unit is a
# picture at the follow zoom, and less to the sides in an upright video, which is short of width.
_OPPONENT_REACH = (0.55, 1.05)
_PARTICIPANT_REACH = (0.95, 1.6)
_GROUND_REACH, _DOGFIGHT_GROUND_REACH = (0.62, 1.05), (0.3, 0.6)


class _FramingTarget(NamedTuple):
    """`weight` runs from 0, which leaves the box alone, to 1, which puts the path inside it."""

    path: Trajectory
    weight: Floats
    margin_m: float = _MARGIN_M

    def weakened(self, factor: Floats) -> "_FramingTarget":
        return self._replace(weight=self.weight * factor)


class ShotPath:
    def __init__(self, shot: Shot, history: History, setup: Setup, aspect: float) -> None:
        self._tracks = Tracks(history, shot.start - _MARGIN_TICKS, shot.end + _MARGIN_TICKS)
        self._aspect = aspect
        self._lead = shot.lead(self._tracks)
        ground = ground_level(setup.terrain, self._lead.x)

        aloft = shot.incidents and all(incident.in_air for incident in shot.incidents)
        reach = _DOGFIGHT_GROUND_REACH if aloft else _GROUND_REACH
        targets = [self._near(Trajectory(self._lead.x, ground), reach, margin_m=0.0)]
        closest = self._closest_zoom(shot)
        if shot.incidents:
            targets += self._participants(shot.incidents[0], early_s=5.0)
            targets += [
                target
                for incident in shot.incidents[1:]
                for target in self._participants(incident, early_s=0.6)
            ]
        else:
            close_up = self._close_up(shot)
            closest += (_CLOSE_UP_ZOOM - closest) * close_up
            targets = [
                targets[0].weakened(1.0 - close_up),
                self._path_ahead().weakened(1.0 - close_up * 0.7),
            ]
            targets += self._opponents(shot.jet, setup)
        self._x, self._y, self._scale = self._framed(targets, closest, ground)

    def at(self, time: float) -> Camera:
        away = self._tracks.ticks - time
        pan, zoom = bell(away / _PAN_TICKS), bell(away / _ZOOM_TICKS)
        return Camera(float(pan @ self._x), float(pan @ self._y), float(np.exp(zoom @ self._scale)))

    def _near(
        self, path: Trajectory, reach: tuple[float, float], margin_m: float = _MARGIN_M
    ) -> _FramingTarget:
        width, height = extent(FOLLOW_ZOOM, self._aspect)
        width *= min(self._aspect / WIDE, 1.0) ** 0.25
        away = np.hypot((path.x - self._lead.x) / width, (path.y - self._lead.y) / height)
        return _FramingTarget(path, 1.0 - smoothstep(away, *reach), margin_m)

    def _around(self, incident: Incident, before_s: float, after_s: float) -> Floats:
        """Returns 1 from `before_s` before an incident to `after_s` after, with a second's fade."""
        seconds = (self._tracks.ticks - incident.tick) / TICK_RATE
        rising = smoothstep(seconds, -before_s - 1.0, -before_s)
        weight: Floats = rising * (1.0 - smoothstep(seconds, after_s, after_s + 1.0))
        return weight

    def _participants(self, incident: Incident, early_s: float) -> list[_FramingTarget]:
        """Frames the subject when the incident happens, and it and its attacker earlier if near."""
        tracks, margin_m = self._tracks, _MARGIN_M + incident.size_m * 0.6
        if incident.kind is IncidentKind.DECK:
            return [
                _FramingTarget(
                    tracks.still(incident.x, incident.y), self._around(incident, 2.2, 3.0), 32.0
                )
            ]
        subject = tracks.path(incident.subject, (incident.x, incident.y))
        sighted = self._near(subject, _PARTICIPANT_REACH).weight * self._around(
            incident, early_s, 0.9
        )
        targets = [
            _FramingTarget(subject, np.maximum(sighted, self._around(incident, 0.5, 0.7)), margin_m)
        ]
        if incident.attacker != NOBODY:
            attacker = self._near(
                tracks.path(incident.attacker, incident.origin or (incident.x, incident.y)),
                _PARTICIPANT_REACH,
            )
            targets.append(attacker.weakened(self._around(incident, early_s, 0.9)))
        return targets

    def _close_up(self, shot: Shot) -> Floats:
        """Returns the weight of a periodic close-up, which keeps a long chase from being dull."""
        seconds = np.maximum(self._tracks.ticks - shot.since, 0.0) / TICK_RATE % _CLOSE_UP_EVERY_S
        weight: Floats = smoothstep(seconds, *_PUSHING_IN_S) - smoothstep(seconds, *_PULLING_OUT_S)
        return weight

    def _path_ahead(self) -> _FramingTarget:
        later = np.minimum(np.arange(len(self._lead.x)) + _AHEAD_SLOTS, len(self._lead.x) - 1)
        return self._near(Trajectory(self._lead.x[later], self._lead.y[later]), _PARTICIPANT_REACH)

    def _opponents(self, jet: int, setup: Setup) -> list[_FramingTarget]:
        """Frames hostile aircraft and missiles while they are near."""
        tracks, samples = self._tracks, self._tracks.samples
        sides = samples["side"][samples["thing"] == jet]
        if not len(sides):
            return []
        flies = np.array(
            [m.domain == AIR or m.type in GUIDED_TYPES for m in setup.catalogue.models]
        )
        hostile = (samples["side"] != sides[0]) & (samples["side"] != NEUTRAL)
        samples = samples[hostile & flies[samples["model"]] & (samples["health"] > 0)]
        targets = []
        for thing in np.unique(samples["thing"]).tolist():
            own = samples[samples["thing"] == thing]
            path, present = tracks.still(0.0, 0.0), np.zeros_like(tracks.ticks)
            slots = tracks.slots(own)
            path.x[slots], path.y[slots], present[slots] = own["x"], own["y"], 1.0
            targets.append(_FramingTarget(path, self._near(path, _OPPONENT_REACH).weight * present))
        return targets

    def _closest_zoom(self, shot: Shot) -> Floats:
        step_m = np.hypot(np.gradient(self._lead.x), np.gradient(self._lead.y))
        slow = 1.0 - smoothstep(step_m * TICK_RATE / SAMPLE_TICKS, 25.0, 120.0)
        if shot.incidents and shot.incidents[0].kind is not IncidentKind.DECK:
            return np.full(len(slow), _KILL_ZOOM)
        closest: Floats = _FLYING_ZOOM + (_DECK_ZOOM - _FLYING_ZOOM) * slow
        return closest

    def _framed(
        self, targets: list[_FramingTarget], closest: Floats, ground: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Returns, for each tick, the centre and log zoom that keep every target in the picture."""
        lead = np.array(self._lead)
        low, high = lead - _MARGIN_M, lead + _MARGIN_M
        for path, weight, margin_m in targets:
            offset = np.array(path) - lead
            low = np.minimum(low, lead + (offset - margin_m) * weight)
            high = np.maximum(high, lead + (offset + margin_m) * weight)
        (x, y), (across, up) = (low + high) / 2, high - low

        width, height = extent(1.0, self._aspect)
        fits = np.minimum(width * _USABLE_WIDTH / across, height * _USABLE_HEIGHT / up)
        padded = np.pad(np.minimum(closest, fits), _ZOOM_EARLY_SLOTS, "edge")
        zoom = sliding_window_view(padded, 2 * _ZOOM_EARLY_SLOTS + 1).min(axis=1)

        # Spare height goes to the sky rather than to the rock under the ground.
        spare = (height / zoom * _USABLE_HEIGHT - up) / 2
        lift = np.clip(ground + _GROUND_BELOW_CENTRE * height / zoom - y, 0.0, spare)
        return x, y + lift, np.log(zoom)
