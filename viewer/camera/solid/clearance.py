"""Keeps a camera above the land and the sea, with a clear line to what it looks at."""

from dataclasses import replace
from math import atan2, hypot

import numpy as np

from flight.session.moment import Moment
from viewer.camera.framing import Floats
from viewer.camera.perspective import CameraPose
from viewer.picture.land import Land, land_of

MIN_CLEARANCE_M = 2.0  # The near plane's corners reach less far than this.

_TREETOPS_M = 16.0
_SPRAY_M = 5.0
_SIGHT_SHARES = np.linspace(0.25, 1.0, 7)  # Of the way from the target to the eye.
_FOOTPRINT_M = np.array([[0.0, 3.0, -3.0, 0.0, 0.0], [0.0, 0.0, 0.0, 3.0, -3.0]])


def lift_needed(land: Land, eyes: Floats, targets: Floats) -> Floats:
    """How far each eye must rise to see its target over hills and trees.

    It ignores craters and mounds, which would jolt the camera as they appear.
    """
    points = targets[:, None] + (eyes - targets)[:, None] * _SIGHT_SHARES[:, None]
    heights = land.original_heights_at(points[..., 0], points[..., 2])
    tops = np.maximum(heights + _TREETOPS_M * _SIGHT_SHARES, _SPRAY_M * _SIGHT_SHARES)
    lifts: Floats = np.maximum(((tops - points[..., 1]) / _SIGHT_SHARES).max(axis=1), 0.0)
    return lifts


def above_ground(pose: CameraPose, moment: Moment) -> CameraPose:
    """Raises an eye that is too low, and tilts it to keep its target."""
    x, y, z = pose.eye
    heights = land_of(moment).heights_at(x + _FOOTPRINT_M[0], z + _FOOTPRINT_M[1])
    floor = max(float(heights.max()), 0.0) + MIN_CLEARANCE_M
    if y >= floor:
        return pose
    to_x, to_y, to_z = pose.target
    level_m = hypot(to_x - x, to_z - z)
    tilt = atan2(to_y - floor, level_m) - atan2(to_y - y, level_m)
    focus_m = max(hypot(level_m, to_y - floor), 1.0)
    return replace(pose, eye=(x, floor, z), pitch=pose.pitch + tilt, focus_m=focus_m)
