"""The camera for live play. It uses only the past, since the future is not known."""

from dataclasses import dataclass
from math import hypot, tanh
from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS, Rows
from flight.session.moment import Moment
from sim.scene import ThingView
from sim.units import TICK_RATE
from viewer.camera.framing import WIDE, Floats, extent, ground_level, soft_limit
from viewer.camera.view import Camera
from viewer.gfx.maths import smoothstep

_WINDOW_TICKS = 150
_MEMORY_TICKS = 10 * 60 * TICK_RATE  # The camera stays this long where its subject was last seen.

_STANDING_ZOOM = 4.0
_CRUISING_ZOOM = 3.0
_MIN_ZOOM = 2.72  # A 26 m jet is then 70 pixels long at 1080p.
_MAX_SUBJECT_PIXELS = 1100.0  # A ship must fit in the picture.

# Shares of the picture's width or height.
_LEAD_ACROSS = 0.24
_LEAD_UP = 0.14
_GROUND_BELOW_CENTRE = 0.30
_MAX_FROM_CENTRE = 0.33

_AGES = np.arange(0.0, _WINDOW_TICKS + 1, 2.0)
_SLOPES = np.gradient(np.eye(len(_AGES)), -_AGES / TICK_RATE, axis=0)  # From places to speeds.


def _weights(ticks: int) -> Floats:
    """Returns averaging weights for the last `ticks`. They are zero at both ends to avoid jolts."""
    along = np.minimum(_AGES / ticks, 1.0)
    bump: Floats = along * (1.0 - along) ** 2
    return bump / float(bump.sum())


_QUICK, _STEADY, _SLOW = _weights(24), _weights(72), _weights(_WINDOW_TICKS)
# An average of past positions lags by this much, so the camera extrapolates by the same time.
_QUICK_LAG_S, _STEADY_LAG_S = (float(each @ _AGES) / TICK_RATE for each in (_QUICK, _STEADY))


class _RecentPath(NamedTuple):
    """The subject's position at each of _AGES, and its length."""

    x: Floats
    y: Floats
    length_m: float


@dataclass(frozen=True)
class FollowCamera:
    """Follows a seat's jet through its respawns, or one given thing.

    It leaves space ahead, and keeps the ground in the lower part of the picture while it is near.
    With no `zoom` it zooms out a little with speed and height.
    """

    seat: int = 0
    thing: int | None = None
    zoom: float | None = None

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        scene = moment.scene
        path = _recent_path(moment, self.thing) if self.thing is not None else None
        path = path or _recent_path(moment, scene.seats[self.seat].jet)
        if path is None:
            middle = scene.terrain.length_m / 2
            return Camera(middle, scene.terrain.surface(middle) + 100.0)

        vx, vy = (_SLOPES @ along for along in (path.x, path.y))
        x = float(_QUICK @ (path.x + vx * _QUICK_LAG_S))
        y = float(_QUICK @ (path.y + vy * _QUICK_LAG_S))
        heading = tanh(float(_SLOW @ vx) / 90.0)
        ground = float(ground_level(scene.terrain, np.array([x + 120.0 * heading]))[0])

        speed_mps = float(_SLOW @ np.hypot(vx, vy))
        zoom = self.zoom or _zoom(speed_mps, float(_SLOW @ path.y) - ground, path.length_m)
        width, height = extent(zoom, aspect)
        altitudes = (path.y + vy * _STEADY_LAG_S - ground) / height
        rise = float(_STEADY @ _rise(altitudes, np.tanh(vy / 110.0)))
        return Camera(x + _LEAD_ACROSS * width * heading, y + rise * height, zoom)


def _zoom(speed_mps: float, altitude_m: float, length_m: float) -> float:
    zoom = _STANDING_ZOOM + (_CRUISING_ZOOM - _STANDING_ZOOM) * smoothstep(speed_mps, 10.0, 110.0)
    wide = min(1.0, hypot(smoothstep(speed_mps, 120.0, 220.0), smoothstep(altitude_m, 90.0, 280.0)))
    return min(float(zoom + (_MIN_ZOOM - _CRUISING_ZOOM) * wide), _MAX_SUBJECT_PIXELS / length_m)


def _rise(altitude: Floats, climb: Floats) -> Floats:
    """Returns how far above the subject to look. Like `altitude`, it is in picture heights."""
    to_ground = soft_limit(_GROUND_BELOW_CENTRE - altitude, _MAX_FROM_CENTRE)
    # Far above the ground, or climbing away from it, the camera favours the sky ahead.
    aloft = smoothstep(altitude + 0.25 * climb, 0.76, 1.45)
    aloft += (1.0 - aloft) * 0.8 * smoothstep(climb, 0.02, 0.4) * smoothstep(altitude, 0.25, 0.55)
    rise: Floats = to_ground + (_LEAD_UP * climb - to_ground) * aloft
    return rise


def _recent_path(moment: Moment, thing: int) -> _RecentPath | None:
    samples = moment.recent_samples(_WINDOW_TICKS + 2 * SAMPLE_TICKS)
    samples = samples.compress(samples["thing"] == thing)
    knots = [(float(tick), x, y) for tick, x, y in samples[["tick", "x", "y"]].tolist()]
    if view := moment.scene.find(thing):
        knots = [knot for knot in knots if knot[0] < moment.time]
        knots.append((moment.time, *moment.pose(view)[:2]))
        knots = _invented_past(view, knots, moment.time) + knots
        length_m = view.model.length_m
    else:
        last = _last_event(moment, thing)
        if last is None:
            return None
        if not knots or knots[-1][0] < last["tick"] + 1:
            knots.append((float(last["tick"] + 1), float(last["x"]), float(last["y"])))
        length_m = moment.scene.setup.catalogue.models[last["model"]].length_m
    ticks, xs, ys = zip(*knots, strict=True)
    times = moment.time - _AGES
    return _RecentPath(np.interp(times, ticks, xs), np.interp(times, ticks, ys), length_m)


def _invented_past(
    view: ThingView, knots: list[tuple[float, float, float]], time: float
) -> list[tuple[float, float, float]]:
    """Invents a past for a new thing, so that the camera has its speed from the first frame."""
    if view.born_tick < time - _WINDOW_TICKS - 2 * SAMPLE_TICKS:
        return []
    tick, x, y = knots[0]
    if tick > view.born_tick + SAMPLE_TICKS + 1:
        return []  # It began by standing still.
    vx, vy = view.vx / TICK_RATE, view.vy / TICK_RATE
    if len(knots) > 1:
        later, later_x, later_y = knots[1]
        # The first stretch of its path takes over from its present velocity as that stretch grows.
        unknown = max(0.0, SAMPLE_TICKS - (later - tick))
        vx = (later_x - x + vx * unknown) / (later - tick + unknown)
        vy = (later_y - y + vy * unknown) / (later - tick + unknown)
    return [(tick - _WINDOW_TICKS, x - vx * _WINDOW_TICKS, y - vy * _WINDOW_TICKS)]


def _last_event(moment: Moment, thing: int) -> Rows | None:
    for ticks in (_WINDOW_TICKS, 10 * _WINDOW_TICKS, _MEMORY_TICKS):
        events = moment.recent_events(ticks)
        found = np.flatnonzero(events["thing"] == thing)
        if len(found):
            row: Rows = events[found[-1]]
            return row
    return None
