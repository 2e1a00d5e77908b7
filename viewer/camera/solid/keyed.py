"""The 3D camera that follows a cut's camera keys."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import degrees, exp, log, radians

import numpy as np

from flight.files.cut import CameraKey, Cut, KeyPose
from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.framing import WIDE, AnyController, Floats
from viewer.camera.keyed import curve, keys_around
from viewer.camera.perspective import CameraPose, Vector, as_pose, looking_at, orbiting
from viewer.camera.solid.clearance import above_ground, lift_needed
from viewer.camera.solid.subject import chosen_thing, subject_of, tracks_around
from viewer.camera.view import Camera
from viewer.picture.land import land_of

_ROUTE_SHARES = np.linspace(0.0, 1.0, 25)


@dataclass(frozen=True)
class SolidKeyedCamera:
    """`automatic` gives the camera of a name, for a thing. A flat key is seen from the side."""

    playback: Playback
    cut: Cut
    automatic: Callable[[str, int | None], AnyController]
    seat: int = 0

    def at(self, moment: Moment, aspect: float = WIDE) -> CameraPose:
        run, index = keys_around(self.cut.keys, moment.time)
        poses = [self._pose(key, moment, aspect) for key in run]
        if len(run) == 1:
            return above_ground(poses[0], moment)
        ticks = [key.tick for key in run]
        points = np.array([_numbers(pose, key) for pose, key in zip(poses, run, strict=True)])
        points[:, 3:6] = np.unwrap(points[:, 3:6], axis=0)
        pose = _pose_of(curve(ticks, points, index, moment.time))

        # Between two keys the path arches over any hill, rather than scraping along it.
        first, last = ticks[index : index + 2]
        times = (first + (last - first) * _ROUTE_SHARES).tolist()
        eyes = np.array([_pose_of(curve(ticks, points, index, time)).eye for time in times])
        lifts = lift_needed(land_of(moment), eyes, eyes)
        lifts -= lifts[0] + (lifts[-1] - lifts[0]) * _ROUTE_SHARES  # A key may be set low.
        height_m = float((lifts / np.maximum(_arch(_ROUTE_SHARES), 0.3)).max())
        x, y, z = pose.eye
        y += height_m * float(_arch(np.array((moment.time - first) / (last - first))))
        raised = looking_at((x, y, z), pose.target, pose.fov_deg)
        return above_ground(replace(raised, roll=pose.roll), moment)

    def _pose(self, key: CameraKey, moment: Moment, aspect: float) -> CameraPose:
        if key.place is not None:
            return as_pose(Camera(*key.place, key.zoom))
        if key.camera is not None or (key.pose is None and key.follow is None):
            return as_pose(self.automatic(key.camera or "director", key.follow).at(moment, aspect))
        x = y = 0.0
        if key.follow is not None:
            x, y, _ = middle_of(self.playback, moment, self.seat, key.follow)
        if key.pose is None:
            return as_pose(Camera(x, y, key.zoom))
        pose = looking_at(key.pose.eye, key.pose.look_at, key.pose.fov_deg)
        eye = pose.eye[0] + x, pose.eye[1] + y, pose.eye[2]
        return replace(pose, eye=eye, roll=radians(key.pose.roll_deg))


def middle_of(playback: Playback, moment: Moment, seat: int, thing: int | None) -> Vector:
    """The point that a key's pose is measured from, and that the mouse orbits."""
    tracks = tracks_around(playback, moment.time, moment.time)
    subject = subject_of(tracks, moment, chosen_thing(moment, seat, thing))
    x, y, z = subject.point_at(moment.time).tolist()
    return x, y, z


def key_pose(pose: CameraPose, origin: Vector = (0.0, 0.0, 0.0)) -> KeyPose:
    """Rounded, since people read the file."""

    def offset(point: Vector) -> Vector:
        x, y, z = (round(a - b, 2) + 0.0 for a, b in zip(point, origin, strict=True))
        return x, y, z

    roll_deg, fov_deg = round(degrees(pose.roll), 1), round(pose.fov_deg, 1)
    return KeyPose(offset(pose.eye), offset(pose.target), roll_deg, fov_deg)


def _numbers(pose: CameraPose, key: CameraKey) -> list[float]:
    """A pose as numbers to interpolate. It turns about its subject, or with none about its eye."""
    fixed = key.pose is not None and key.follow is None
    pivot, arm_m = (pose.eye, 0.0) if fixed else (pose.target, pose.focus_m)
    return [*pivot, pose.yaw, pose.pitch, pose.roll, arm_m, log(pose.focus_m), pose.fov_deg]


def _pose_of(numbers: Floats) -> CameraPose:
    x, y, z, yaw, pitch, roll, arm_m, focus, fov_deg = numbers.tolist()
    return replace(orbiting((x, y, z), yaw, pitch, arm_m, fov_deg), roll=roll, focus_m=exp(focus))


def _arch(share: Floats) -> Floats:
    return np.sin(np.pi * share) ** 2
