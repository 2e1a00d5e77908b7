"""A flat camera's path that keeps a lead and some targets in the picture.

Each target widens a bounding box. The future is known, so the box is smoothed both ways in time:
the camera starts to move before the action does, and never lags.
"""

from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS
from sim.terrain.ground import Terrain
from sim.units import TICK_RATE
from viewer.camera.director.tracks import Trajectory
from viewer.camera.framing import Floats, bell, extent
from viewer.camera.view import Camera
from viewer.gfx.maths import smoothstep
from viewer.picture.ground import profile_of

_PAN_TICKS = 48
_ZOOM_TICKS = 78
_ZOOM_EARLY_SLOTS = 4
_EARLY_AND_LATE = np.arange(-_ZOOM_EARLY_SLOTS, _ZOOM_EARLY_SLOTS + 1)[:, None]
# The camera at one time depends on its targets this far to either side.
SMOOTHING_TICKS = _ZOOM_TICKS + _ZOOM_EARLY_SLOTS * SAMPLE_TICKS

_USABLE_WIDTH, _USABLE_HEIGHT = 0.86, 0.8
# Upright, captions and cards stand in the sky, so this much more of it is kept clear.
_UPRIGHT_HEADROOM = 0.14
_OUT_OF_REACH = 1.25  # A target fades out of the box by this many times the distance that fits.
_GROUND_SHARE = 0.2  # Of the picture, where there is height to spare.
_COLUMNS = np.linspace(-0.45, 0.45, 10)


class Margins(NamedTuple):
    """The room that a target needs around it, in metres."""

    beside: float = 22.0
    below: float = 10.0
    above: float = 14.0


class FramingTarget(NamedTuple):
    """`weight` runs from 0, which leaves the box alone, to 1, which puts the path inside it.

    The camera pulls back as far as the zoom `widest` to take it in, and past that leaves it out.
    """

    path: Trajectory
    weight: Floats
    widest: Floats | float = 0.0
    margins: Margins = Margins()


def during(ticks: Floats, tick: float, before_s: float, after_s: float) -> Floats:
    """Returns 1 from `before_s` before a tick to `after_s` after it, with a second's fade."""
    seconds = (ticks - tick) / TICK_RATE
    rising = smoothstep(seconds, -before_s - 1.0, -before_s)
    weight: Floats = rising * (1.0 - smoothstep(seconds, after_s, after_s + 1.0))
    return weight


def within_reach(overflow: Floats) -> Floats:
    """Returns 1 while a box is no larger than the picture, and 0 once it is clearly larger."""
    weight: Floats = 1.0 - smoothstep(overflow, 1.0, _OUT_OF_REACH)
    return weight


def usable_extent(aspect: float) -> Floats:
    """A column of the width and height that targets may fill, in metres at a zoom of 1."""
    width, height = extent(1.0, aspect)
    return np.array([[width * _USABLE_WIDTH], [height * (_USABLE_HEIGHT - _headroom(aspect))]])


def _headroom(aspect: float) -> float:
    return _UPRIGHT_HEADROOM if aspect < 1 else 0.0


class FramedPath:
    """It is as close as the targets allow, and no closer than the zoom `closest`.

    The targets come most important first, since each has only the room that those before it left.
    """

    def __init__(
        self,
        ticks: Floats,
        lead: Trajectory,
        targets: list[FramingTarget],
        closest: Floats | float,
        terrain: Terrain,
        aspect: float,
    ) -> None:
        usable, (width, height) = usable_extent(aspect), extent(1.0, aspect)
        low, high = _box(lead, Margins())
        for path, weight, widest, margins in targets:
            least, most = _box(path, margins)
            least, most = np.minimum(least, low), np.maximum(most, high)
            zoom = np.minimum(widest, (usable / (high - low)).min(axis=0))
            share = weight * within_reach(((most - least) / usable).max(axis=0) * zoom)
            low, high = low + (least - low) * share, high + (most - high) * share
        (x, y), up = (low + high) / 2, (high - low)[1]

        fits = (usable / (high - low)).min(axis=0)
        around = np.arange(len(ticks)) + _EARLY_AND_LATE
        zoom = np.minimum(closest, fits).take(around, mode="clip").min(axis=0)

        # Spare height goes to the sky rather than to the rock under the ground.
        y += _headroom(aspect) / 2 * height / zoom
        spare = (usable[1] / zoom - up) / 2
        lift = _height_over_ground(terrain, x, width / zoom, height / zoom) - y
        self._ticks, self._scale = ticks, np.log(zoom)
        self._x, self._y = x, y + np.clip(lift, 0.0, spare)

    def at(self, time: float) -> Camera:
        away = self._ticks - time
        pan, zoom = bell(away / _PAN_TICKS), bell(away / _ZOOM_TICKS)
        return Camera(float(pan @ self._x), float(pan @ self._y), float(np.exp(zoom @ self._scale)))


def _box(path: Trajectory, margins: Margins) -> tuple[Floats, Floats]:
    (x, y), (beside, below, above) = path, margins
    return np.array([x - beside, y - below]), np.array([x + beside, y + above])


def _height_over_ground(terrain: Terrain, x: Floats, width: Floats, height: Floats) -> Floats:
    """The height from which land and sea fill _GROUND_SHARE of pictures of these sizes."""
    surface = np.maximum(profile_of(terrain).heights_at(x + width * _COLUMNS[:, None]), 0.0)
    bottom = surface.mean(axis=0) - _GROUND_SHARE * height
    for _ in range(3):  # A valley below the picture's edge hides less than the mean supposed.
        bottom += np.maximum(surface - bottom, 0.0).mean(axis=0) - _GROUND_SHARE * height
    middle: Floats = bottom + height / 2
    return middle
