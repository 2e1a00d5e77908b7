"""Maths that the cameras share: the size of the picture in metres, blending and ground height."""

from math import exp, log, sqrt
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from flight.session.moment import Moment
from sim.terrain.ground import Terrain
from viewer.camera.perspective import AnyCamera
from viewer.camera.view import Camera

Floats = NDArray[np.float64]

WIDE = 16 / 9

_PICTURE_PIXELS = 1920 * 1080
_GROUND_STEP_M = 40.0
_GROUND_REACH_M = 320.0


class CameraController(Protocol):
    """Chooses the camera for a moment. `aspect` is the picture's width over its height."""

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera: ...


class AnyController(Protocol):
    """The same, for either view."""

    def at(self, moment: Moment, aspect: float = WIDE) -> AnyCamera: ...


def bell(away: Floats) -> Floats:
    """Averaging weights, which fall smoothly to nothing where `away` reaches 1 or -1."""
    heights = np.maximum(1.0 - away**2, 0.0) ** 3
    weights: Floats = heights / heights.sum()
    return weights


def extent(zoom: float, aspect: float) -> tuple[float, float]:
    """The width and height of the picture, in metres."""
    width = sqrt(_PICTURE_PIXELS * aspect) / zoom
    return width, width / aspect


def soft_limit(value: Floats, limit: float) -> Floats:
    """Leaves a small value alone, and bends a large one so that it never passes the limit."""
    return value / (1.0 + (value / limit) ** 4) ** 0.25


def blend(first: Camera, second: Camera, share: float) -> Camera:
    return Camera(
        first.x + (second.x - first.x) * share,
        first.y + (second.y - first.y) * share,
        first.zoom * exp(log(second.zoom / first.zoom) * share),
    )


def ground_level(terrain: Terrain, x: Floats) -> Floats:
    """Returns the smoothed height of the land or sea around each `x`.

    The sample points are fixed in the world, so that the result does not flicker as `x` moves.
    """
    first = (x.min() - _GROUND_REACH_M) // _GROUND_STEP_M * _GROUND_STEP_M
    places = np.arange(first, x.max() + _GROUND_REACH_M, _GROUND_STEP_M)
    weights = np.maximum(1.0 - ((places - x[:, None]) / _GROUND_REACH_M) ** 2, 0.0) ** 2
    heights = np.array([terrain.surface(place) for place in places.tolist()])
    levels: Floats = weights @ heights / weights.sum(axis=1)
    return levels
