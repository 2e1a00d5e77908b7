"""A little shake of the camera when something large goes off close by."""

import numpy as np

from flight.session.history import CODE
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_S
from viewer.gfx.noise import hashed
from viewer.picture.region import Region

_SHAKE_TICKS = 40
_KILL_RADIUS_M = 28.0

# In 1080p pixels.
_MAX_SHAKE = 7.0
_MAX_DISTANCE = 1300.0
_MIN_RADIUS = 55.0


def shake_m(moment: Moment, region: Region, strength: float) -> tuple[float, float]:
    rows = moment.recent_events(_SHAKE_TICKS, Kind.BLAST, Kind.BURST, Kind.KILL, Kind.CRASH)
    if not (strength and len(rows)):
        return 0.0, 0.0
    sized = (rows["kind"] == CODE[Kind.BLAST]) | (rows["kind"] == CODE[Kind.BURST])
    radius = np.where(sized, rows["value"], _KILL_RADIUS_M) * region.zoom
    away = np.hypot(rows["x"] - region.x, rows["y"] - region.y) * region.zoom
    ticks = moment.time - rows["tick"]
    force = np.clip(radius / _MIN_RADIUS - 1, 0, 2) * np.maximum(1 - away / _MAX_DISTANCE, 0)
    if not force.any():
        return 0.0, 0.0
    force *= np.maximum(1 - ticks / _SHAKE_TICKS, 0) ** 2
    sideways = np.sin(ticks * TICK_S * 53) * (2 * hashed(rows["thing"]) - 1)
    jolts = np.array([force * sideways, force * np.sin(ticks * TICK_S * 67)]).sum(axis=1)
    dx, dy = (_MAX_SHAKE * np.tanh(0.7 * jolts) * strength / region.zoom).tolist()
    return dx, dy
