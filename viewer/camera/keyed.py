"""The camera that follows a cut's camera keys."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np

from flight.files.cut import CameraKey, Cut
from flight.session.moment import Moment
from viewer.camera.framing import WIDE, CameraController, Floats
from viewer.camera.overview import OverviewCamera
from viewer.camera.perspective import as_flat, looking_at
from viewer.camera.view import Camera
from viewer.gfx.maths import ease


@dataclass(frozen=True)
class KeyedCamera:
    """Passes through every key without stopping or overshooting, and holds the first and last."""

    cut: Cut
    director: CameraController
    follow: Callable[[int | None, float | None], CameraController]  # For a thing and a zoom.
    seat: int = 0

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        run, index = keys_around(self.cut.keys, moment.time)
        cameras = [self._camera(key, moment, aspect) for key in run]
        if len(run) == 1:
            return cameras[0]
        points = np.array([(camera.x, camera.y, log(camera.zoom)) for camera in cameras])
        x, y, scale = curve([key.tick for key in run], points, index, moment.time)
        return Camera(float(x), float(y), exp(scale))

    def _camera(self, key: CameraKey, moment: Moment, aspect: float) -> Camera:
        if key.place is not None:
            return Camera(*key.place, key.zoom)
        if key.pose is not None:
            camera = as_flat(looking_at(key.pose.eye, key.pose.look_at, key.pose.fov_deg))
            if key.follow is None:
                return camera
            return self.follow(key.follow, camera.zoom).at(moment, aspect)
        if key.camera == "overview":
            return OverviewCamera(self.seat).at(moment, aspect)
        if key.camera is not None:
            return self.follow(key.follow, None).at(moment, aspect)
        if key.follow is not None:
            return self.follow(key.follow, key.zoom).at(moment, aspect)
        return self.director.at(moment, aspect)


def keys_around(keys: Sequence[CameraKey], time: float) -> tuple[Sequence[CameraKey], int]:
    """Returns the keys that shape the path at a time, and the index of the last one passed."""
    following = bisect_right(keys, time, key=lambda key: key.tick)
    if following in (0, len(keys)) or not keys[following].ease:
        return [keys[max(following - 1, 0)]], 0
    # The neighbouring keys shape the curve too, unless there is a jump cut between.
    first = following - 2 if following > 1 and keys[following - 1].ease else following - 1
    last = following + 1 if following + 1 < len(keys) and keys[following + 1].ease else following
    return keys[first : last + 1], following - 1 - first


def curve(ticks: Sequence[int], points: Floats, index: int, time: float) -> Floats:
    """A monotone cubic from point `index` to the next, at rest at the first and last points."""
    slopes = np.diff(points, axis=0) / np.diff(ticks)[:, None]
    tangents = np.zeros_like(points)
    agreement = slopes[:-1] * slopes[1:]
    np.divide(2 * agreement, slopes[:-1] + slopes[1:], out=tangents[1:-1], where=agreement > 0)

    span = ticks[index + 1] - ticks[index]
    done = (time - ticks[index]) / span
    left = 1 - done
    point: Floats = points[index] + (points[index + 1] - points[index]) * ease(done)
    point += span * done * left * (tangents[index] * left - tangents[index + 1] * done)
    return point
