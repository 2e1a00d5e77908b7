"""The director in 3D. It films the flat director's shot list, with a camera for each shot."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import dist, tanh

import numpy as np

from flight.files.cut import FOV_DEG
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.units import NOBODY, TICK_RATE
from viewer.camera.director import Director
from viewer.camera.director.incidents import Incident, IncidentKind
from viewer.camera.director.shot_path import GLIDE_TICKS
from viewer.camera.director.shots import CHASE_TICKS, MIN_SHOT_TICKS, Shot, Transition
from viewer.camera.director.tracks import Tracks
from viewer.camera.framing import WIDE, Floats, extent
from viewer.camera.perspective import CameraPose, focal_length
from viewer.camera.solid.chase import AHEAD, CHASE, FOLLOW, path_beside
from viewer.camera.solid.clearance import above_ground
from viewer.camera.solid.cockpit import CockpitCamera
from viewer.camera.solid.flyby import Tripod
from viewer.camera.solid.path import PosePath, blend_poses, directions
from viewer.camera.solid.subject import Subject, model_of, smoothed, tracks_around
from viewer.gfx.maths import smoothstep

# The camera for each piece of a long chase, in turn.
_CHASE_CAMERAS = ("chase", "chase", "flyby", "ahead", "cockpit", "follow", "follow", "flyby")
_FRAMINGS = {"chase": CHASE, "ahead": AHEAD, "follow": FOLLOW}
_MIN_FLYING_MPS = 60.0

_SAME_SUBJECT_M = 40.0
_USABLE = 0.8  # The share of the picture's width and height that a kill is fitted into.
_MAX_DISTANCE_M = 420.0
_MAX_CACHED_TAKES = 6

_Take = Callable[[Moment], CameraPose]


class SolidDirector:
    def __init__(self, playback: Playback, director: Director, seat: int = 0) -> None:
        self._playback, self._director, self._seat = playback, director, seat
        self._takes: dict[tuple[Shot, float, int], _Take] = {}

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        time = moment.time
        shots = self._director.shots(time - GLIDE_TICKS, time + GLIDE_TICKS)
        for before, after in pairwise(shots):
            if after.transition is Transition.GLIDE and self._glides(before, after):
                share = smoothstep(time, after.start - GLIDE_TICKS, after.start + GLIDE_TICKS)
                old, new = (self._take(moment, shot, aspect)(moment) for shot in (before, after))
                return above_ground(blend_poses(old, new, float(share)), moment)
        return self._take(moment, next(it for it in shots if time < it.end), aspect)(moment)

    def _glides(self, before: Shot, after: Shot) -> bool:
        """A cut from behind a jet to behind the same jet would look like a glitch."""
        if (
            before.incidents
            or not after.incidents
            or _turn_of(before)[0] not in ("chase", "follow")
        ):
            return False
        tracks = tracks_around(self._playback, before.start, after.end)
        slot = tracks.ticks.searchsorted(after.start)
        old, new = (np.array(shot.lead(tracks))[:, slot] for shot in (before, after))
        return after.incidents[0].kind is not IncidentKind.DECK and dist(old, new) < _SAME_SUBJECT_M

    def _take(self, moment: Moment, shot: Shot, aspect: float) -> _Take:
        tracks = tracks_around(self._playback, shot.start - CHASE_TICKS, shot.end + GLIDE_TICKS)
        key = shot, aspect, min(self._playback.history.ticks, int(tracks.ticks[-1]))
        if key not in self._takes:
            if len(self._takes) >= _MAX_CACHED_TAKES:
                del self._takes[next(iter(self._takes))]
            self._takes[key] = self._plan(moment, shot, tracks, aspect)
        return self._takes[key]

    def _plan(self, moment: Moment, shot: Shot, tracks: Tracks, aspect: float) -> _Take:
        """Of the moment it reads only the setup, so the plan is the same at any time."""
        incident = shot.incidents[0] if shot.incidents else None
        if incident and incident.kind is not IncidentKind.DECK:
            return _kill_path(moment, shot, tracks, aspect).at
        jet = Subject(tracks.ticks, shot.lead(tracks), model_of(tracks, moment, shot.jet))
        if incident:
            return Tripod(moment, jet, range(shot.start, shot.end), incident.tick + 70).at
        camera, ticks = _turn_of(shot)
        during = (tracks.ticks >= ticks.start) & (tracks.ticks <= ticks.stop)
        if camera not in _FRAMINGS and jet.speed_mps[during].min() < _MIN_FLYING_MPS:
            camera = "ahead"
        if camera == "flyby":
            return Tripod(moment, jet, ticks, ticks.start + 0.6 * len(ticks)).at
        if camera == "cockpit":
            return partial(CockpitCamera(self._playback, self._seat, shot.jet).at, aspect=aspect)
        return path_beside(moment, jet, _FRAMINGS[camera]).at


def _turn_of(shot: Shot) -> tuple[str, range]:
    """The camera for a piece of a chase, and its ticks. A short piece keeps the one before."""
    short = shot.end - shot.start < MIN_SHOT_TICKS
    turn = max(shot.start - shot.since - short, 0) // CHASE_TICKS
    start = shot.since + turn * CHASE_TICKS
    return _CHASE_CAMERAS[turn % len(_CHASE_CAMERAS)], range(start, start + CHASE_TICKS)


def _kill_path(moment: Moment, shot: Shot, tracks: Tracks, aspect: float) -> PosePath:
    """Looks past the attacker or its weapon at the victim, and comes to rest on the victim."""
    incident, ticks = shot.incidents[0], tracks.ticks
    lead, victim = Subject(ticks, shot.lead(tracks), None).points, _victim(tracks, incident)
    seconds = (ticks - incident.tick) / TICK_RATE
    riding = incident.projectile != NOBODY and incident.kind is IncidentKind.KILL
    arrived = smoothstep(seconds, *((-0.7, 0.1) if riding else (-0.6, 0.8)))
    targets = lead + (victim - lead) * arrived[:, None]

    from_x = incident.origin[0] if incident.origin else lead[0, 0]
    heading = tanh((incident.x - from_x) / 40.0)
    swing = 1.15 if aspect > 1 else 1.32  # An upright picture has less room beside the attacker.
    yaw = heading * (swing + (0.8 - swing) * smoothstep(seconds, -0.5, 2.5))
    across, up, _ = (victim - lead).T
    aim = np.clip(np.arctan2(up, np.abs(across) + 60.0), -0.7, 0.5) * (1.0 - arrived)
    pitch = smoothed(0.7 * aim - 0.16 - 0.08 * arrived, 48)

    near_m = np.full_like(ticks, 70.0)
    if riding:
        near_m -= 42.0 * smoothstep(ticks - incident.fired_tick, 10.0, 70.0)
    settled = arrived if incident.kind is IncidentKind.KILL else smoothstep(seconds, -1.0, 0.5)
    distance_m = near_m + (85.0 + 1.6 * incident.size_m - near_m) * settled
    for each in shot.incidents:
        since_s = (ticks - each.tick) / TICK_RATE
        weight = smoothstep(since_s, -1.8, -0.6) - smoothstep(since_s, 0.9, 2.0)
        offsets = (_victim(tracks, each) - targets) * weight[:, None]
        fit_m = _distance_to_fit(offsets, (each.size_m / 2 + 8) * weight, yaw, pitch, aspect)
        distance_m = np.maximum(distance_m, np.minimum(fit_m, _MAX_DISTANCE_M))
    return PosePath(moment, ticks, targets, yaw, pitch, smoothed(distance_m, 36))


def _victim(tracks: Tracks, incident: Incident) -> Floats:
    path = tracks.path(incident.subject, (incident.x, incident.y))
    rise_m = 0.0 if incident.in_air else 8.0  # The fire and the smoke are above what stands.
    points: Floats = Subject(tracks.ticks, path, None).points + np.array([0.0, rise_m, 0.0])
    return points


def _distance_to_fit(
    offsets: Floats, radius_m: Floats, yaw: Floats, pitch: Floats, aspect: float
) -> Floats:
    """How far from its target a camera must be to see a ball at each offset from the target."""
    right, up = directions(yaw + np.pi / 2, 0 * pitch), directions(yaw, pitch + np.pi / 2)
    slopes = np.array(extent(focal_length(FOV_DEG), aspect)) / 2 * _USABLE
    sideways = np.abs([(offsets * axis).sum(axis=1) for axis in (right, up)]) + radius_m
    depth_m = (offsets * directions(yaw, pitch)).sum(axis=1)
    distance_m: Floats = (sideways / slopes[:, None]).max(axis=0) - depth_m
    return distance_m
