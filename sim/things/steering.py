"""A pilot's arithmetic: from where to go, to how to hold the stick."""

from typing import Final

from mypy_extensions import i64

from sim.intrinsics import as_float
from sim.terrain.ground import Terrain
from sim.trig import HALF_PI, PI, atan2, clamp, cos, sign, sin, wrap

_GAIN: Final = 3.0
_LOOK_STEP_M: Final = 70.0
_LOOK_STEPS: Final = 8
_NEAR_STEPS: Final = 3

# The height that it takes to reverse by diving, and the speed that it takes to do so by climbing.
_SPLIT_S_M: Final = 420.0
_LOOP_STALLS: Final = 1.7


def course(direction: float, climb: float) -> float:
    """The angle of a path that goes east (1) or west (-1), climbing at `climb` radians."""
    return climb if direction > 0.0 else wrap(PI - climb)


def cruise(dx: float, dy: float) -> float:
    """A gentle course toward a place that is `dx` along and `dy` above."""
    return course(sign(dx), clamp(dy / 260.0, -0.4, 0.5))


def least_climb(
    terrain: Terrain, x: float, y: float, direction: float, clearance_m: float
) -> float:
    """The lowest angle of climb that clears the ground ahead. Far ground never forbids a dive."""
    grade = -10.0
    for step in range(i64(1), _LOOK_STEPS + 1):
        distance_m = as_float(step) * _LOOK_STEP_M
        ahead_x = x + direction * distance_m
        if step <= _NEAR_STEPS or terrain.covers(ahead_x, y - clearance_m):
            grade = max(grade, (terrain.surface(ahead_x) + clearance_m - y) / distance_m)
    return atan2(grade, 1.0)


def clear_of_ground(
    wanted: float, terrain: Terrain, x: float, y: float, clearance_m: float
) -> float:
    direction = -1.0 if abs(wrap(wanted)) > HALF_PI else 1.0
    climb = wanted if direction > 0.0 else wrap(PI - wanted)
    if not _surely_clears(terrain, x, y - clearance_m, direction, climb):
        climb = max(climb, least_climb(terrain, x, y, direction, clearance_m))
    return course(direction, climb)


def _surely_clears(terrain: Terrain, x: float, y: float, direction: float, climb: float) -> bool:
    """A quick test that errs toward no: is `climb` above what `least_climb` would find?"""
    far_x = x + direction * _LOOK_STEPS * _LOOK_STEP_M
    room_m = y - max(terrain.ceiling(min(x, far_x), max(x, far_x)), 0.0) - 1.0
    if room_m <= 0.0:
        return climb * _LOOK_STEP_M > -room_m
    # Up to a radian, a slope is less than 1.6 times its angle.
    return climb > -1.0 and climb * 1.6 * _NEAR_STEPS * _LOOK_STEP_M > -room_m


def turn_toward(wanted: float, present: float, height_m: float, stalls: float) -> float:
    """How hard to turn anticlockwise, from -1 to 1. `stalls` is the speed over the stall speed.

    To reverse it goes over the top, unless it is high enough to dive, or too slow to climb.
    """
    error = wrap(wanted - present)
    if abs(error) < 1.0 or cos(wanted) * cos(present) > 0.0:
        return clamp(error * _GAIN, -1.0, 1.0)
    upward, up = sign(cos(present)), sin(present)
    if up < 0.3 and height_m > _SPLIT_S_M and (stalls < _LOOP_STALLS or sin(wanted) < 0.45):
        return -upward
    if up < -0.6 and height_m > _SPLIT_S_M / 2.0:
        return -upward
    if abs(up) < 0.3 and stalls < _LOOP_STALLS:
        return clamp(wrap(course(upward, 0.05) - present) * _GAIN, -1.0, 1.0)
    return upward
