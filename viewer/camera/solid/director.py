"""The director in 3D. It films the flat director's shot list, with a camera for each shot."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import atan, dist, tanh

import numpy as np

from flight.files.cut import FOV_DEG
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.units import TICK_RATE
from viewer.camera.director import Director
from viewer.camera.director.incidents import Incident, IncidentKind
from viewer.camera.director.shots import CHASE_TICKS, GLIDE_TICKS, MIN_SHOT_TICKS, Shot, Transition
from viewer.camera.director.tracks import Tracks
from viewer.camera.framing import WIDE, Floats, extent, ground_level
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
_MAX_LEVEL_MPS = 25.0  # In a steeper climb or dive, a cockpit or a tripod loses the horizon.

_SAME_SUBJECT_M = 40.0
_USABLE = 0.8  # The share of the picture's width and height that a kill is fitted into.
_MAX_DISTANCE_M = 420.0
_LARGE_M = 90.0
_PLUME_Y = 34.0
_SUBMERGED_Y = -8.0  # What is deeper shows through the water only from above.
_HEADROOM = 0.42  # A subject on the ground is this far from the picture's middle to its bottom.
_HORIZON_AT = 0.5  # Of the way from the picture's middle to its top, at most.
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
            share = before.glide_share(time)
            if 0 < share < 1 and self._glides(before, after):
                old, new = (self._take(moment, shot, aspect)(moment) for shot in (before, after))
                return above_ground(blend_poses(old, new, share), moment)
        return self._take(moment, next(it for it in shots if time < it.end), aspect)(moment)

    def _glides(self, before: Shot, after: Shot) -> bool:
        """A cut from behind a jet to behind the same jet would look like a glitch."""
        if (
            after.transition is not Transition.GLIDE
            or before.incidents
            or not after.incidents
            or self._torpedoed(after.incidents[0])
            or _turn_of(before)[0] not in ("chase", "follow")
        ):
            return False
        tracks = tracks_around(self._playback, before.start, after.end)
        slot = tracks.ticks.searchsorted(after.start)
        old, new = (np.array(shot.lead(tracks))[:, slot] for shot in (before, after))
        return after.incidents[0].kind is not IncidentKind.DECK and dist(old, new) < _SAME_SUBJECT_M

    def _torpedoed(self, incident: Incident) -> bool:
        models = self._playback.setup.catalogue.models
        return incident.ridden and models[incident.weapon].type == "torpedo"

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
        if incident and self._torpedoed(incident):
            return _torpedo_path(moment, incident, tracks, aspect).at
        if incident and incident.kind is not IncidentKind.DECK:
            return _with_headroom(_kill_path(moment, shot, tracks, aspect).at, aspect)
        jet = Subject(tracks.ticks, shot.lead(tracks), model_of(tracks, moment, shot.jet))
        if incident:
            tripod = Tripod(moment, jet, range(shot.start, shot.end), incident.tick + 70)
            return _with_headroom(tripod.at, aspect)
        camera, ticks = _turn_of(shot)
        during = (tracks.ticks >= ticks.start) & (tracks.ticks <= ticks.stop)
        if camera not in _FRAMINGS and jet.speed_mps[during].min() < _MIN_FLYING_MPS:
            camera = "ahead"
        if camera not in _FRAMINGS and np.abs(jet.velocity.y[during]).max() > _MAX_LEVEL_MPS:
            camera = "follow" if camera == "flyby" else "chase"
        if camera == "flyby":
            tripod = Tripod(moment, jet, ticks, ticks.start + 0.6 * len(ticks))
            return _with_headroom(tripod.at, aspect)
        if camera == "cockpit":
            return partial(CockpitCamera(self._playback, self._seat, shot.jet).at, aspect=aspect)
        framing = _FRAMINGS[camera]._replace(steepest=_steepest(aspect))
        return _with_headroom(path_beside(moment, jet, framing).at, aspect)


def _steepest(aspect: float) -> float:
    """How far a camera may look down. Without the horizon the picture would be all ground."""
    return atan(_HORIZON_AT * extent(focal_length(FOV_DEG), max(aspect, 1.0))[1] / 2)


def _with_headroom(take: _Take, aspect: float) -> _Take:
    """Tilts up from a subject near the ground, so that the picture goes to its fire and the sky."""

    def at(moment: Moment) -> CameraPose:
        pose = take(moment)
        x, y, _ = pose.target
        slope = extent(focal_length(pose.fov_deg), aspect)[1] / 2
        altitude_m = y - float(ground_level(moment.scene.setup.terrain, np.array([x]))[0])
        low = 1.0 - float(smoothstep(altitude_m / (slope * pose.focus_m), 0.25, 1.0))
        return replace(pose, pitch=pose.pitch + atan(_HEADROOM * slope * low))

    return at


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
    riding = incident.ridden
    arrived = smoothstep(seconds, *((-0.7, 0.1) if riding else (-0.6, 0.8)))
    targets = lead + (victim - lead) * arrived[:, None]
    for before, each in pairwise(shot.incidents):
        # It moves on to the next victim, or only halfway if both must be seen at once.
        gap = each.tick - before.tick
        share = smoothstep(ticks - each.tick, -min(0.8 * gap, 80.0) - 18.0, -12.0)
        share *= 1.0 if gap > TICK_RATE else 0.5
        targets = targets + (_victim(tracks, each) - targets) * share[:, None]

    from_x = incident.origin[0] if incident.origin else lead[0, 0]
    heading = tanh((incident.x - from_x) / 40.0)
    swing = 1.15 if aspect > 1 else 1.32  # An upright picture has less room beside the attacker.
    yaw = heading * (swing + (0.8 - swing) * smoothstep(seconds, -0.5, 2.5))
    # A ship or a runway says little from its end, so the camera comes round to the side.
    yaw *= 1.0 - 0.5 * smoothstep(incident.size_m, 40.0, _LARGE_M) * smoothstep(seconds, -2.5, 0.0)
    across, up, _ = (victim - lead).T
    aim = np.clip(np.arctan2(up, np.abs(across) + 60.0), -0.7, 0.5) * (1.0 - arrived)
    level = -0.03 if incident.in_air else -0.14 - 0.08 * arrived  # Aircraft show best against sky.
    pitch = smoothed(np.maximum(0.5 * aim + level, -_steepest(aspect)), 48)

    near_m = np.full_like(ticks, 70.0)
    if riding:
        near_m -= 42.0 * smoothstep(ticks - incident.fired_tick, 10.0, 70.0)
    settled = arrived if incident.kind is IncidentKind.KILL else smoothstep(seconds, -1.0, 0.5)
    # Kills that come together make one large fire, which needs more room.
    crowd = sum(abs(each.tick - incident.tick) < 2 * TICK_RATE for each in shot.incidents)
    far_m = 85.0 + 1.6 * min(incident.size_m, _LARGE_M) + 20.0 * min(crowd - 1, 4)
    distance_m = near_m + (far_m - near_m) * settled
    for each in shot.incidents:
        since_s = (ticks - each.tick) / TICK_RATE
        early_s = -1.8 if each is incident else -1.1
        weight = smoothstep(since_s, early_s, -0.5) - smoothstep(since_s, 0.5, 1.4)
        offsets = (_victim(tracks, each) - targets) * weight[:, None]
        fit_m = _distance_to_fit(offsets, (each.radius_m + 8) * weight, yaw, pitch, aspect)
        distance_m = np.maximum(distance_m, np.minimum(fit_m, _MAX_DISTANCE_M))
    if riding:  # Turning to the victim must not carry the camera past the weapon.
        offsets = (lead - targets) * (seconds < 0)[:, None]
        fit_m = _distance_to_fit(offsets, np.full_like(ticks, 4.0), yaw, pitch, aspect)
        distance_m = np.maximum(distance_m, np.minimum(fit_m, _MAX_DISTANCE_M))
    return PosePath(moment, ticks, targets, yaw, pitch, smoothed(distance_m, 36))


def _torpedo_path(moment: Moment, incident: Incident, tracks: Tracks, aspect: float) -> PosePath:
    """A torpedo barely shows from above the water, so the camera waits beside its victim."""
    ticks, targets = tracks.ticks, _victim(tracks, incident)
    seconds = (ticks - incident.tick) / TICK_RATE
    heading = tanh((incident.x - (incident.origin or (incident.x,))[0]) / 40.0)
    yaw = -heading * (0.9 - 0.6 * smoothstep(seconds, -5.0, 2.0))
    pitch = np.full_like(ticks, -_steepest(aspect) if incident.y < _SUBMERGED_Y else -0.12)
    room_m = incident.size_m / 2 + 8.0
    fit_m = _distance_to_fit(0 * targets, np.full_like(ticks, room_m), yaw, pitch, aspect)
    # It rises and draws back for the plume.
    plume = smoothstep(seconds, -0.3, 1.0)
    targets[:, 1] += (_PLUME_Y - targets[:, 1]) * plume
    return PosePath(moment, ticks, targets, yaw, pitch + 0.08 * plume, fit_m + 70.0 * plume)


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
