"""Lightning: the bolt, and the glare that it throws over everything."""

from typing import NamedTuple

import numpy as np

from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_S
from viewer.gfx.maths import Array, polyline
from viewer.gfx.noise import hashes
from viewer.picture.region import Region

_STRIKE_TICKS = 30
_HEIGHT_M = 1000.0
_STEPS = 64
_FORKS = 6
_MAX_BOLTS = 100
_GLARE_FADES_M = 2500.0


class Bolt(NamedTuple):
    x: float
    brightness: float
    ends: Array  # Rows of x0, y0, x1 and y1, for each straight piece.
    weights: Array  # The thickness of each piece, from 0 to 1.


def recent_bolts(moment: Moment) -> list[Bolt]:
    strikes = moment.recent_events(_STRIKE_TICKS, Kind.LIGHTNING)[-_MAX_BOLTS:]
    if not len(strikes):
        return []
    return [_bolt(moment.time, *strike) for strike in strikes[["tick", "x", "y"]].tolist()]


def glare(bolts: list[Bolt], region: Region) -> float:
    """From 0 to 1. A far strike still lights the clouds a little."""
    nearness = (max(1 - abs(bolt.x - region.x) / _GLARE_FADES_M, 0.25) for bolt in bolts)
    return max((b.brightness * near for b, near in zip(bolts, nearness, strict=True)), default=0.0)


def _bolt(time: float, tick: int, x: float, y: float) -> Bolt:
    """A trunk that climbs from the strike, and forks that hang from it. It flashes twice."""
    age_s = (time - tick) * TICK_S
    brightness = np.interp(age_s, (0, 0.04, 0.12, 0.17, 0.3, 0.5), (1, 1, 0.35, 0.8, 0.2, 0))
    jags = hashes(np.arange(_STEPS), _FORKS + 1, tick) * 2 - 1
    step_m = _HEIGHT_M / _STEPS
    trunk_x = x + (np.cumsum(jags[0]) - jags[0, 0]) * step_m
    trunk_y = y + np.arange(_STEPS) * step_m
    roots = 9 + np.arange(_FORKS) * 8
    walk = jags[1:, :11] + np.sign(jags[1:, -1:]) * 0.6
    forks_x = trunk_x[roots, None] + (np.cumsum(walk, axis=1) - walk[:, :1]) * step_m * 0.8
    forks_y = trunk_y[roots, None] - np.arange(11) * step_m * 0.7
    ends = np.hstack([polyline(forks_x, forks_y), polyline(trunk_x, trunk_y)])
    weights = np.tile(np.linspace(0.55, 0.1, 10), _FORKS), np.linspace(5, 0.1, _STEPS - 1)
    return Bolt(x, float(brightness), ends, np.minimum(np.hstack(weights), 1))
