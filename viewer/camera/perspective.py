"""A camera with perspective, and how it maps the world onto a surface.

The axes are right-handed: x runs along the line of flight, y is up, and z points towards the
flat view's camera. All that the rules simulate lies in the plane z = 0.
"""

from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin, sqrt, tan

import numpy as np

from viewer.gfx.maths import Array

Vector = tuple[float, float, float]

NEAR_M, FAR_M = 1.0, 30_000.0


@dataclass(frozen=True)
class CameraPose:
    """Angles are in radians. With all of them 0 the camera looks along -z, as the flat one does.

    `yaw` turns it towards +x, `pitch` upwards and `roll` clockwise. `fov_deg` is the vertical
    field of view at 16:9; other shapes show the same area.
    """

    eye: Vector
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    fov_deg: float = 40.0

    @cached_property
    def axes(self) -> Array:
        """Rows of unit vectors: right, up and forward."""
        level = cos(self.pitch)
        forward = np.array([sin(self.yaw) * level, sin(self.pitch), -cos(self.yaw) * level])
        right = np.array([cos(self.yaw), 0.0, sin(self.yaw)])
        up = np.cross(right, forward)
        c, s = cos(self.roll), sin(self.roll)
        return np.array([c * right - s * up, s * right + c * up, forward])


def looking_at(eye: Vector, target: Vector, fov_deg: float = 40.0) -> CameraPose:
    x, y, z = np.subtract(target, eye)
    yaw, pitch = np.arctan2(x, -z), np.arctan2(y, np.hypot(x, z))
    return CameraPose(eye, float(yaw), float(pitch), 0.0, fov_deg)


@dataclass(frozen=True)
class PerspectiveView:
    """A pose and a surface's size."""

    pose: CameraPose
    width: int
    height: int

    @cached_property
    def unit(self) -> float:
        """The size of one 1080p pixel here."""
        return sqrt(self.width * self.height / (1920 * 1080))

    @cached_property
    def focal_px(self) -> float:
        """Pixels to the metre, at a distance of one metre."""
        return 540 * self.unit / tan(radians(self.pose.fov_deg) / 2)

    @cached_property
    def projection(self) -> Array:
        """From metres relative to the eye, which keeps 32-bit floats precise, to clip space."""
        right, up, forward = self.pose.axes
        depth = FAR_M - NEAR_M
        return np.array(
            [
                [*right * 2 * self.focal_px / self.width, 0.0],
                [*up * 2 * self.focal_px / self.height, 0.0],
                [*forward * (FAR_M + NEAR_M) / depth, -2 * FAR_M * NEAR_M / depth],
                [*forward, 0.0],
            ]
        )

    @cached_property
    def _planes(self) -> Array:
        rows = self.projection
        planes = np.concatenate([rows[3] + rows[:3], rows[3] - rows[:3]])
        unit_planes: Array = planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        return unit_planes

    def sees(self, centres: Array, radius_m: Array | float) -> Array:
        """Whether each sphere touches the frustum. `centres` has rows of x, y and z."""
        distances = (centres - self.pose.eye) @ self._planes[:, :3].T + self._planes[:, 3]
        seen: Array = distances.min(axis=-1) >= -radius_m
        return seen
