"""Turns and moves a 3D camera that the user holds."""

from dataclasses import replace

import numpy as np

from viewer.camera.perspective import CameraPose, orbiting

_MAX_PITCH = 1.53
_MIN_DISTANCE_M, _MAX_DISTANCE_M = 6.0, 4000.0
_MAX_OFF_MAP_M, _MAX_HEIGHT_M = 4000.0, 6000.0


def turned(pose: CameraPose, right: float, up: float) -> CameraPose:
    """Looks round from the same place, by angles in radians."""
    pitch = min(max(pose.pitch + up, -_MAX_PITCH), _MAX_PITCH)
    return replace(pose, yaw=pose.yaw + right, pitch=pitch, roll=0.0)


def orbited(pose: CameraPose, right: float, up: float, nearer: float = 1.0) -> CameraPose:
    """Swings round the origin, and divides the distance to it by `nearer`."""
    pose = turned(pose, right, up)
    distance_m = min(max(pose.focus_m / nearer, _MIN_DISTANCE_M), _MAX_DISTANCE_M)
    return orbiting((0.0, 0.0, 0.0), pose.yaw, pose.pitch, distance_m)


def flown(pose: CameraPose, right: float, up: float, ahead: float, map_m: float) -> CameraPose:
    """Moves by these metres, and stays near the map. Up is the world's."""
    eye = pose.eye + pose.axes[0] * right + pose.axes[2] * ahead + np.array([0.0, up, 0.0])
    low = -_MAX_OFF_MAP_M, 0.0, -_MAX_OFF_MAP_M
    x, y, z = np.clip(eye, low, (map_m + _MAX_OFF_MAP_M, _MAX_HEIGHT_M, _MAX_OFF_MAP_M)).tolist()
    return replace(pose, eye=(x, y, z))
