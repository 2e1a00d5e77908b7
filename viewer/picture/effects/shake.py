"""A little shake of the camera when something large goes off close by."""

from math import sin, tanh

import numpy as np

from flight.session.history import KINDS
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_S
from viewer.gfx.noise import hashed
from viewer.picture.region import Region

_SHAKE_TICKS = 40
_KILL_RADIUS_M = 28.0
_SIZED = np.array([kind in (Kind.BLAST, Kind.BURST) for kind in KINDS])  # They carry a radius.

# In 1080p pixels.
_MAX_SHAKE = 7.0
_MAX_DISTANCE = 1300.0
_MIN_RADIUS = 55.0


def shake_m(moment: Moment, region: Region, strength: float) -> tuple[float, float]:
    rows = moment.recent_events(_SHAKE_TICKS, Kind.BLAST, Kind.BURST, Kind.KILL, Kind.CRASH)
    if not (strength and len(rows)):
        return 0.0, 0.0
    radius = np.where(_SIZED.take(rows["kind"]), rows["value"], _KILL_RADIUS_M) * region.zoom
    away_m = np.hypot(rows["x"] - region.x, rows["y"] - region.y)
    nearness = 1 - away_m * (region.zoom / _MAX_DISTANCE)
    (felt,) = ((radius > _MIN_RADIUS) & (nearness > 0)).nonzero()
    if not len(felt):
        return 0.0, 0.0
    sideways = upwards = 0.0
    for row, side in zip(felt.tolist(), hashed(rows["thing"][felt]).tolist(), strict=True):
        ticks = moment.time - rows["tick"].item(row)
        force = min(radius.item(row) / _MIN_RADIUS - 1, 2) * nearness.item(row)
        force *= max(1 - ticks / _SHAKE_TICKS, 0) ** 2
        sideways += force * sin(ticks * TICK_S * 53) * (2 * side - 1)
        upwards += force * sin(ticks * TICK_S * 67)
    reach_m = _MAX_SHAKE * strength / region.zoom
    return reach_m * tanh(0.7 * sideways), reach_m * tanh(0.7 * upwards)
