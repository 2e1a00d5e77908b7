"""Lightning: the bolt, and the glare that it throws over everything."""

import numpy as np

from flight.session.history import Rows
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_S
from viewer.camera.view import View
from viewer.flat.frame import Frame
from viewer.gfx.maths import Array
from viewer.gfx.noise import hashes
from viewer.gfx.strokes import paint_strokes, polyline

_STRIKE_TICKS = 30
_HEIGHT_M = 1000.0
_STEPS = 64
_FORKS = 6
_GLARE_FADES_M = 2500.0


def glare(moment: Moment, view: View) -> float:
    """From 0 to 1. A far strike still lights the clouds a little."""
    strikes = moment.recent_events(_STRIKE_TICKS, Kind.LIGHTNING)
    if not len(strikes):
        return 0.0
    nearness = np.maximum(1 - np.abs(strikes["x"] - view.camera.x) / _GLARE_FADES_M, 0.25)
    return float((_brightness(moment, strikes) * nearness).max())


def draw_lightning(frame: Frame) -> None:
    strikes = frame.moment.recent_events(_STRIKE_TICKS, Kind.LIGHTNING)
    if not len(strikes):
        return
    for strike, brightness in zip(strikes, _brightness(frame.moment, strikes), strict=True):
        ends, weights = _bolt(frame.view, float(strike["x"]), float(strike["y"]), strike["tick"])
        width = frame.view.unit * np.clip(frame.view.camera.zoom, 1.2, 3.5) * weights
        alphas = min(1.0, 2 * brightness) * weights**0.5
        paint_strokes(frame.surface, ends, 5 * width, 0xFFA8B4FF, 0.3 * alphas)
        paint_strokes(frame.surface, ends, 1.1 * width, 0xFFFFFFFF, alphas)


def _brightness(moment: Moment, strikes: Rows) -> Array:
    """A stroke and a weaker return stroke."""
    age_s = (moment.time - strikes["tick"]) * TICK_S
    brightness: Array = np.interp(age_s, (0, 0.04, 0.12, 0.17, 0.3, 0.5), (1, 1, 0.35, 0.8, 0.2, 0))
    return brightness


def _bolt(view: View, x: float, y: float, salt: int) -> tuple[Array, Array]:
    """The strokes of a trunk that climbs from the strike and of forks that hang from it."""
    jags = hashes(np.arange(_STEPS), _FORKS + 1, int(salt)) * 2 - 1
    step_m = _HEIGHT_M / _STEPS
    trunk_x = x + (np.cumsum(jags[0]) - jags[0, 0]) * step_m
    trunk_y = y + np.arange(_STEPS) * step_m
    roots = 9 + np.arange(_FORKS) * 8
    walk = jags[1:, :11] + np.sign(jags[1:, -1:]) * 0.6
    forks_x = trunk_x[roots, None] + (np.cumsum(walk, axis=1) - walk[:, :1]) * step_m * 0.8
    forks_y = trunk_y[roots, None] - np.arange(11) * step_m * 0.7
    ends = [polyline(*view.to_screen(*line)) for line in ((forks_x, forks_y), (trunk_x, trunk_y))]
    trunk_weights = np.minimum(np.linspace(5, 0.1, _STEPS - 1), 1)
    return np.hstack(ends), np.hstack([np.tile(np.linspace(0.55, 0.1, 10), _FORKS), trunk_weights])
