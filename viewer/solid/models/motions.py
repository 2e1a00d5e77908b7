"""Poses a model's joints for a figure. A motion returns None for a part that is not shown."""

from collections.abc import Callable
from math import asin, cos, pi, radians, sin
from typing import NamedTuple

from viewer.gfx.maths import ease
from viewer.picture.figure import Figure, RunwayParts
from viewer.solid.models.shapes import Joint

_SAG_RAD = 0.24
_TRAVERSE = 0.2  # A turret swings round while the cosine of its aim is within this of 0.


class JointPose(NamedTuple):
    """Turns in radians and a stretch, about the pivot, and then a shift."""

    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    long: float = 1.0
    tall: float = 1.0
    wide: float = 1.0
    ahead_m: float = 0.0
    up_m: float = 0.0


def _gear(joint: Joint, figure: Figure) -> JointPose | None:
    if not figure.parts.gear:
        return None
    stowed = 1 - ease(figure.parts.gear)
    size = 1 - 0.4 * stowed
    return JointPose(0.0, radians(joint.amount) * stowed, 0.0, size, size, size)


def _fold(joint: Joint, figure: Figure) -> JointPose:
    return JointPose(roll=-joint.hand * radians(joint.amount) * figure.parts.folded)


def _airbrake(joint: Joint, figure: Figure) -> JointPose | None:
    return JointPose(pitch=radians(joint.amount)) if figure.parts.airbrake else None


def _flame(joint: Joint, figure: Figure) -> JointPose | None:
    return JointPose(long=figure.parts.flame) if figure.parts.flame else None


def _pylon(joint: Joint, figure: Figure) -> JointPose | None:
    stores, size = figure.parts.stores, joint.amount
    loaded = joint.number < len(stores) and stores[joint.number]
    return JointPose(0.0, 0.0, 0.0, size, size, size) if loaded else None


def _aim(joint: Joint, figure: Figure) -> JointPose:
    if figure.wear.burnt:
        return JointPose(0.5, -0.12)
    aims = figure.parts.aims
    aim = aims[joint.number] if joint.number < len(aims) else radians(joint.amount)
    aft = min(max(0.5 - cos(aim) / (2 * _TRAVERSE), 0.0), 1.0)
    return JointPose(-pi * aft, asin(sin(aim)))


def _turret(joint: Joint, figure: Figure) -> JointPose:
    return JointPose(_aim(joint, figure).yaw)


def _rotor(joint: Joint, figure: Figure) -> JointPose:
    if figure.wear.burnt:
        return JointPose(0.4, 0.2, 0.0, 0.45, 1.0, 0.45)
    return JointPose(figure.parts.rotor * (-1) ** joint.number + joint.number)


def _propeller(joint: Joint, figure: Figure) -> JointPose:
    return JointPose(roll=figure.parts.propeller + joint.number)


def _spin(joint: Joint, figure: Figure) -> JointPose:
    return JointPose(pitch=figure.parts.fan)


def _sweep(joint: Joint, figure: Figure) -> JointPose | None:
    return None if figure.wear.burnt else JointPose(figure.parts.aerial + joint.number)


def _flutter(joint: Joint, figure: Figure) -> JointPose | None:
    s = figure.parts.flag_s
    return None if figure.wear.burnt else JointPose(0.3 * sin(s * 4.3), wide=sin(s * 7) + 1.2)


def _stride(joint: Joint, figure: Figure) -> JointPose:
    return JointPose(pitch=0.5 * sin(figure.parts.stride) * joint.hand)


def _crank(joint: Joint, figure: Figure) -> JointPose:
    turn, throw_m = -figure.parts.rolled_m / (2 * joint.amount), joint.amount
    return JointPose(ahead_m=throw_m * cos(turn), up_m=throw_m * sin(turn))


def _span(joint: Joint, figure: Figure) -> JointPose:
    """Half of a bridge, which sags from its bank."""
    sag = _SAG_RAD * figure.fallen
    return JointPose(pitch=sag if joint.pivot[0] > 0 else -sag, long=1 - sag / 3)


def _pier(joint: Joint, figure: Figure) -> JointPose:
    """It is drawn 1 m deep. `amount` is half the bridge's length, and it sinks with its span."""
    sunk_m = (joint.amount - abs(joint.pivot[0])) * _SAG_RAD * figure.fallen
    return JointPose(tall=max(figure.clearance_m, 1.0), up_m=-sunk_m)


def _paving(joint: Joint, figure: Figure) -> JointPose | None:
    """A slab of a runway, `amount` long, which is cut back to where the ground is unbroken."""
    if not isinstance(figure.airfield, RunwayParts):
        return JointPose()
    scale = figure.size * figure.facing
    middle, half_m = figure.x + joint.pivot[0] * scale, joint.amount * figure.size / 2
    for left, right in figure.airfield.paving:
        left, right = max(left, middle - half_m), min(right, middle + half_m)
        if left < right:
            shift_m = ((left + right) / 2 - middle) / scale
            return JointPose(long=(right - left) / (2 * half_m), ahead_m=shift_m)
    return None


def _shelter(joint: Joint, figure: Figure) -> JointPose:
    field = figure.airfield
    east_m = field.shelter_x - figure.x if isinstance(field, RunwayParts) else 0.0
    return JointPose(ahead_m=east_m * figure.facing / figure.size)


MOTIONS: dict[str, Callable[[Joint, Figure], JointPose | None]] = {
    each.__name__[1:]: each
    for each in (
        *(_gear, _fold, _airbrake, _flame, _pylon, _aim, _turret, _rotor, _propeller),
        *(_spin, _sweep, _flutter, _stride, _crank, _span, _pier, _paving, _shelter),
    )
}
