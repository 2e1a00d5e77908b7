"""Trigonometry from + - * / alone, because each C library rounds its own differently."""

import math
from typing import Final

PI: Final = 3.141592653589793
HALF_PI: Final = 1.5707963267948966
TAU: Final = 6.283185307179586
_TAN_EIGHTH_PI: Final = 0.41421356237309503


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def toward(value: float, goal: float, step: float) -> float:
    """`value` moved by at most `step`, landing exactly on `goal`."""
    return clamp(goal, value - step, value + step)


def sign(value: float) -> float:
    return -1.0 if value < 0.0 else 1.0


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def wrap(angle: float) -> float:
    """The same direction, between -pi and pi."""
    if abs(angle) <= PI:
        return angle
    if abs(angle) < 9.0:  # Less than a turn and a half.
        return angle - TAU if angle > 0.0 else angle + TAU
    return _unwound(angle)


def _unwound(angle: float) -> float:
    return angle - TAU * float(math.floor(angle / TAU + 0.5))


def sin(angle: float) -> float:
    """Taylor's series on a quarter turn either way; the error is under 1e-11."""
    x = wrap(angle)
    if x > HALF_PI:
        x = PI - x
    elif x < -HALF_PI:
        x = -PI - x
    xx = x * x
    series = 1.0 / 6227020800.0 - xx * (1.0 / 1307674368000.0)
    series = 1.0 / 362880.0 - xx * (1.0 / 39916800.0 - xx * series)
    series = 1.0 / 120.0 - xx * (1.0 / 5040.0 - xx * series)
    return x * (1.0 - xx * (1.0 / 6.0 - xx * series))


def cos(angle: float) -> float:
    return sin(HALF_PI - abs(wrap(angle)))


def atan2(y: float, x: float) -> float:
    """The direction of (x, y), or 0 for the origin; the error is under 1e-8."""
    across, up = abs(x), abs(y)
    if up > across:
        angle = HALF_PI - _atan(across / up)
    elif across > 0.0:
        angle = _atan(up / across)
    else:
        return 0.0
    if x < 0.0:
        angle = PI - angle
    return -angle if y < 0.0 else angle


def _atan(ratio: float) -> float:
    """For a ratio from 0 to 1, folded about an eighth of a turn so that the series is short."""
    base = 0.0
    if ratio > _TAN_EIGHTH_PI:
        base = PI / 4.0
        ratio = (ratio - 1.0) / (ratio + 1.0)
    rr = ratio * ratio
    series = 1.0 / 13.0 - rr * (1.0 / 15.0 - rr * (1.0 / 17.0))
    series = 1.0 / 7.0 - rr * (1.0 / 9.0 - rr * (1.0 / 11.0 - rr * series))
    return base + ratio * (1.0 - rr * (1.0 / 3.0 - rr * (1.0 / 5.0 - rr * series)))
