"""Positional audio: the level, pan and muffling of a sound for a listener at the camera."""

from collections.abc import Sequence
from math import nan, pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer.camera.perspective import AnyCamera, CameraPose, as_flat
from viewer.gfx.maths import Array

EARSHOT_M = 3000.0

_HALF_PICTURE_PX = 960
_HALF_LEVEL_M = 520.0
_MUFFLED_M = 1500.0
_MAX_BACK_M = 700.0  # Without this limit the overview would be silent.
_MAX_PAN = 0.8
_CENTRED_M = 15.0  # A sound as near as this, like a cockpit's own engine, is heard in both ears.

# Left and right, of the near and of the far version of a sound.
Gains = tuple[float, float, float, float]

_UNPLACED: Gains = (0.7, 0.7, 0.0, 0.0)


class SoundSource(NamedTuple):
    """`sound` began at `start_tick`. With no position, it plays in the centre at full level."""

    sound: str
    start_tick: int
    thing: int
    level: float
    x: float = nan
    y: float = nan


def gains_of(sources: Sequence[SoundSource], camera: AnyCamera) -> NDArray[np.float64]:
    """Returns a row of Gains for each source."""
    loudness, x, y = np.array([source[3:] for source in sources]).reshape(-1, 3).T
    distance_m, rightward = _bearings(x, y, camera)
    carry_m = _HALF_LEVEL_M * np.sqrt(np.maximum(1.0, loudness))  # Loud sounds carry further.
    level = loudness / (1 + (distance_m / carry_m) ** 2)
    level *= np.maximum(0.0, 1 - ((x - as_flat(camera).x) / EARSHOT_M) ** 2)
    pan = (1 + _MAX_PAN * rightward) * pi / 4
    left, right = level * np.cos(pan), level * np.sin(pan)
    far = np.minimum(1.0, distance_m / _MUFFLED_M)
    placed = np.stack([left * (1 - far), right * (1 - far), left * far, right * far], axis=1)
    return np.where(np.isnan(x)[:, None], loudness[:, None] * _UNPLACED, placed)


def _bearings(x: Array, y: Array, camera: AnyCamera) -> tuple[Array, Array]:
    """Returns the distance to each place, and how far to the right it is heard, from -1 to 1."""
    if isinstance(camera, CameraPose):
        right, _, forward = camera.axes
        ear = camera.eye + forward * max(camera.focus_m - _MAX_BACK_M, 0.0)
        offsets = np.column_stack([x, y, np.zeros_like(x)]) - ear
        distance_m = np.linalg.norm(offsets, axis=1)
        return distance_m, offsets @ right / (distance_m + _CENTRED_M)
    half_width_m = _HALF_PICTURE_PX / camera.zoom
    across_m, back_m = x - camera.x, min(0.5 * half_width_m, _MAX_BACK_M)
    return np.sqrt(across_m**2 + (y - camera.y) ** 2 + back_m**2), np.tanh(across_m / half_width_m)
