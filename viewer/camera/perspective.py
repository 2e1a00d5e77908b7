"""A camera with perspective, and how it maps the world onto a surface.

The axes are right-handed: x runs along the line of flight, y is up, and z points towards the
flat view's camera. All that the rules simulate lies in the plane z = 0.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import cos, dist, radians, sin, tan
from typing import Any

import numpy as np

from flight.files.cut import FOV_DEG, MIN_ZOOM
from viewer.camera.view import Camera, Number, View, unit_of
from viewer.gfx.maths import Array

Vector = tuple[float, float, float]

NEAR_M, FAR_M = 1.0, 30_000.0

_OFF_SCREEN_PX = 20_000.0
_MAX_FLAT_ZOOM = 8.0  # The flat view of a close-up in 3D is no closer than this.
_SIDE_PITCH = -0.16
_PLANES_OF_CLIP_SPACE = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)])

# The squares of the plane of flight that `bounds` tests, about the eye.
_CELL_M = 200.0
_CELLS = np.mgrid[-25:26, -8:9, 0:1].reshape(3, -1).T * _CELL_M


class ViewKind(StrEnum):
    FLAT = "flat"
    SOLID = "3d"


@dataclass(frozen=True)
class CameraPose:
    """Angles are in radians. With all of them 0 the camera looks along -z, as the flat one does.

    `yaw` turns it towards +x, `pitch` upwards and `roll` clockwise. `fov_deg` is the vertical
    field of view at 16:9; other shapes show the same area. `focus_m` is the distance to what
    it looks at, which a blend or an orbit turns about; it changes no pixel.
    """

    eye: Vector
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    fov_deg: float = FOV_DEG
    focus_m: float = 300.0

    @cached_property
    def target(self) -> Vector:
        x, y, z = (self.eye + self.axes[2] * self.focus_m).tolist()
        return x, y, z

    @cached_property
    def axes(self) -> Array:
        """Rows of unit vectors: right, up and forward."""
        east, north, level, rise = sin(self.yaw), cos(self.yaw), cos(self.pitch), sin(self.pitch)
        right, up = (north, 0.0, east), (-east * rise, level, north * rise)
        c, s = cos(self.roll), sin(self.roll)
        rolled = [(c * a - s * b, s * a + c * b) for a, b in zip(right, up, strict=True)]
        return np.array([*zip(*rolled, strict=True), (east * level, rise, -north * level)])


def looking_at(eye: Vector, target: Vector, fov_deg: float = FOV_DEG) -> CameraPose:
    x, y, z = np.subtract(target, eye)
    yaw, pitch = np.arctan2(x, -z), np.arctan2(y, np.hypot(x, z))
    return CameraPose(eye, float(yaw), float(pitch), 0.0, fov_deg, max(dist(eye, target), 1.0))


def orbiting(
    target: Vector, yaw: float, pitch: float, distance_m: float, fov_deg: float = FOV_DEG
) -> CameraPose:
    """The pose that looks at `target` in this direction, from this far."""
    (x, y, z), level_m = target, cos(pitch) * distance_m
    eye = x - sin(yaw) * level_m, y - sin(pitch) * distance_m, z + cos(yaw) * level_m
    return CameraPose(eye, yaw, pitch, 0.0, fov_deg, distance_m)


def focal_length(fov_deg: float) -> float:
    """Pixels to the metre at 1920×1080, at a distance of one metre."""
    return 540 / tan(radians(fov_deg) / 2)


AnyCamera = Camera | CameraPose


def as_flat(camera: AnyCamera) -> Camera:
    """The flat camera that looks at the same place."""
    if isinstance(camera, Camera):
        return camera
    zoom = focal_length(camera.fov_deg) / camera.focus_m
    return Camera(*camera.target[:2], min(max(zoom, MIN_ZOOM), _MAX_FLAT_ZOOM))


def as_pose(camera: AnyCamera) -> CameraPose:
    """The pose that shows the same place at the same size, from the side and a little above."""
    if isinstance(camera, CameraPose):
        return camera
    distance_m = min(focal_length(FOV_DEG) / camera.zoom, FAR_M / 8)
    return orbiting((camera.x, camera.y, 0.0), 0.0, _SIDE_PITCH, distance_m)


@dataclass(frozen=True)
class PerspectiveView:
    """A pose and a surface's size."""

    pose: CameraPose
    width: int
    height: int

    @cached_property
    def unit(self) -> float:
        """The size of one 1080p pixel here."""
        return unit_of(self.width, self.height)

    @cached_property
    def focal_px(self) -> float:
        """Pixels to the metre, at a distance of one metre."""
        return focal_length(self.pose.fov_deg) * self.unit

    @cached_property
    def camera(self) -> Camera:
        return as_flat(self.pose)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        x, y, _ = self.pose.eye
        cells = _CELLS + np.array([x, y, 0.0])
        seen = cells[self.sees(cells, _CELL_M * 0.71), :2]
        if not len(seen):
            return x, y, x, y
        left, bottom = (seen.min(axis=0) - _CELL_M / 2).tolist()
        right, top = (seen.max(axis=0) + _CELL_M / 2).tolist()
        return left, bottom, right, top

    def to_screen(self, x: Number, y: Number) -> tuple[Number, Number]:
        right, up, depth = (self._along(axis, x, y) for axis in range(3))
        behind = depth < NEAR_M
        up = up - 1e-3 * behind  # What is dead astern goes to the bottom.
        far = _OFF_SCREEN_PX / ((right * right + up * up) ** 0.5 + 1e-9)
        scale = behind * far + (1 - behind) * self.focal_px / (abs(depth) + behind)
        return self.width / 2 + right * scale, self.height / 2 - up * scale

    def zoom_at(self, x: Number, y: Number) -> Number:
        depth = self._along(2, x, y)
        zoom: Number = (depth >= NEAR_M) * self.focal_px / self.unit / (abs(depth) + 1e-9)
        return zoom

    def _along(self, axis: int, x: Number, y: Number) -> Any:
        (eye_x, eye_y, eye_z), (a, b, c) = self.pose.eye, self.pose.axes[axis].tolist()
        return (x - eye_x) * a + (y - eye_y) * b - eye_z * c

    @cached_property
    def projection(self) -> Array:
        """From metres relative to the eye, which keeps 32-bit floats precise, to clip space."""
        depth, focal = FAR_M - NEAR_M, 2 * self.focal_px
        scales = focal / self.width, focal / self.height, (FAR_M + NEAR_M) / depth, 1.0
        rows = np.zeros((4, 4))
        rows[:, :3] = self.pose.axes.take((0, 1, 2, 2), 0) * np.array(scales)[:, None]
        rows[2, 3] = -2 * FAR_M * NEAR_M / depth
        return rows

    @cached_property
    def _planes(self) -> tuple[Array, Array]:
        """The inward normal of each of the frustum's, and the origin's distance inside it."""
        planes = _PLANES_OF_CLIP_SPACE @ self.projection
        planes /= np.sqrt(planes[:, :3] ** 2 @ np.ones((3, 1)))
        normals = planes[:, :3].copy()
        return normals, (planes[:, 3] - normals @ self.pose.eye)[:, None]

    def sees(self, centres: Array, radius_m: Array | float) -> Array:
        """Whether each sphere touches the frustum. `centres` has rows of x, y and z."""
        normals, origin_m = self._planes
        seen: Array = np.minimum.reduce(normals @ centres.T + origin_m) >= -radius_m
        return seen


def points_at(x: Array, y: Array | float, z: Array | float) -> Array:
    """Rows of x, y and z. Each column is contiguous, which makes `sees` quicker."""
    points = np.empty((3, len(x)))
    points[0], points[1], points[2] = x, y, z
    return points.T


def view_of(camera: AnyCamera, width: int, height: int) -> View | PerspectiveView:
    if isinstance(camera, Camera):
        return View(camera, width, height)
    return PerspectiveView(camera, width, height)
