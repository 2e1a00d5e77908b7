"""Each layer of a drawing has a motion, which places it for a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import cos, pi, sin

from viewer.flat.sprites.matrix import IDENTITY, Matrix, compose, placed
from viewer.flat.sprites.shapes import ArtLayer, Part
from viewer.gfx.maths import ease
from viewer.picture.figure import MovingParts

# We look down on wings a little, so that a jet in level flight shows their shape.
_TILT_RAD = 0.25
_FAR_WING_HIDDEN = 0.3  # In full it would look like a second fin.
_FOLD_RAD = 1.75

# As the sine of a roll passes these, the wings hide the stores, and the plan the side view.
_STORES_HIDDEN, _FROM_ABOVE = 0.6, 0.8


@dataclass(slots=True)
class PosedPart:
    """A part in its place. One `at_rest` is likely to stay there, and so is worth baking in."""

    part: Part
    matrix: Matrix
    at_rest: bool = True
    in_front: bool = False


def _turned(layer: ArtLayer, angle: float = 0.0, wide: float = 1.0, tall: float = 1.0) -> Matrix:
    return placed(layer.x, layer.y, layer.wide * wide, layer.tall * tall, layer.angle + angle)


def _rolled(layer: ArtLayer, matrix: Matrix, now: MovingParts, at_rest: bool = True) -> PosedPart:
    """The side view narrows as an airplane rolls, and opens again the other way up."""
    if not now.roll:
        return PosedPart(layer.part, matrix, at_rest)
    return PosedPart(layer.part, compose(placed(0, 0, 1, cos(now.roll)), matrix), False)


def _edge_on(turn: float) -> float:
    """How wide a turning blade looks. It is never quite nothing."""
    width = cos(turn)
    return width * 0.9 + (0.1 if width >= 0 else -0.1)


def _plan(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    """The fuselage or the engines from above, which show only in a roll."""
    if not now.roll:
        return None
    openness = abs(sin(now.roll))
    matrix = placed(layer.x, layer.y * cos(now.roll), layer.wide, layer.tall * openness**0.5)
    return PosedPart(layer.part, matrix, False, openness > _FROM_ABOVE)


def _wing(near: bool, folds: bool, layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    """A wing is drawn from above, its span along y. An outer panel starts at its hinge."""
    sign = -1.0 if near == (now.roll < pi / 2) else 1.0
    tilt = _TILT_RAD + now.roll * (1 - 2 * _TILT_RAD / pi)
    root_y, spread = layer.y * cos(now.roll), sign * sin(tilt)
    if not near:
        spread *= 1 - _FAR_WING_HIDDEN * cos(now.roll) ** 2
    if folded := now.folded if folds else 0.0:
        raised = -sin(tilt - folded * _FOLD_RAD) if sign < 0 else spread + 0.35 * folded
        root_y += (spread - raised) * layer.part.box[1] * layer.tall
        spread = raised
    matrix = placed(layer.x, root_y, layer.wide, layer.tall * spread)
    return PosedPart(layer.part, matrix, not now.roll and folded in (0.0, 1.0))


def _gear(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    """Drawn as it stands when down; the layer's angle is how far it swings to stow."""
    if not now.gear:
        return None
    return _rolled(layer, _turned(layer, -layer.angle * ease(now.gear)), now, now.gear == 1)


def _pylon(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    loaded = layer.number < len(now.stores) and now.stores[layer.number]
    shown = loaded and sin(now.roll) <= _STORES_HIDDEN
    return _rolled(layer, _turned(layer), now) if shown else None


def _flame(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    if not now.flame:
        return None
    matrix = placed(layer.x, layer.y * cos(now.roll), layer.wide * now.flame, layer.tall)
    return PosedPart(layer.part, matrix, False)


def _aim(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    """A barrel on the turret of this number. It stays the right way up when it points aft."""
    if wrecked:
        return PosedPart(layer.part, _turned(layer, -layer.angle - 0.16))
    if layer.number >= len(now.aims):  # It is in a portrait, or is only for show.
        return _rolled(layer, _turned(layer), now)
    aim = now.aims[layer.number]
    matrix = _turned(layer, aim - layer.angle, tall=1.0 if cos(aim) >= 0 else -1.0)
    return _rolled(layer, matrix, now, False)


def _traverse(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    """A turret, which faces the way that the barrel before it points."""
    if wrecked:
        return PosedPart(layer.part, _turned(layer, 0.12))
    aft = layer.number < len(now.aims) and cos(now.aims[layer.number]) < 0
    return PosedPart(layer.part, _turned(layer, wide=-1.0 if aft else 1.0))


def _rotor(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    if wrecked:
        return PosedPart(layer.part, _turned(layer, 0.2, wide=0.45))
    return PosedPart(layer.part, _turned(layer, wide=_edge_on(now.rotor + layer.number)), False)


def _propeller(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    tall = 0.6 if wrecked else _edge_on(now.propeller + layer.number)
    return _rolled(layer, _turned(layer, tall=tall), now, wrecked)


def _spin(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    return PosedPart(layer.part, _turned(layer, 0.0 if wrecked else now.fan), wrecked)


def _sweep(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    matrix = _turned(layer, wide=_edge_on(now.aerial + layer.number))
    return None if wrecked else PosedPart(layer.part, matrix, False)


def _flutter(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart | None:
    wide, droop = 0.92 + 0.08 * sin(now.flag_s * 7), 0.09 * sin(now.flag_s * 4.3)
    matrix = compose(_turned(layer), (wide, 0.0, 0.0, droop, 1.0, 0.0))
    return None if wrecked else PosedPart(layer.part, matrix, False)


def _stride(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    """A leg. Every other one is half a pace behind."""
    return PosedPart(layer.part, _turned(layer, 0.5 * sin(now.stride + layer.number * pi)))


def _crank(layer: ArtLayer, now: MovingParts, wrecked: bool) -> PosedPart:
    """A coupling rod, on wheels that are as large as the layer's scale."""
    turn = 0.0 if wrecked else -now.rolled_m / (2 * layer.wide)
    x, y = layer.x + layer.wide * cos(turn), layer.y + layer.wide * sin(turn)
    return PosedPart(layer.part, placed(x, y), wrecked)


# What a part at rest depends on must also be in the key of `posing._steady_runs`.
MOTIONS: dict[str, Callable[[ArtLayer, MovingParts, bool], PosedPart | None]] = {
    "still": lambda layer, now, _: _rolled(layer, IDENTITY, now),
    "airbrake": lambda layer, now, _: _rolled(layer, _turned(layer), now) if now.airbrake else None,
    "pier": lambda *_: None,  # It repeats down to the ground, so supports.py draws it.
    "far": partial(_wing, False, False),
    "near": partial(_wing, True, False),
    "far_tip": partial(_wing, False, True),
    "near_tip": partial(_wing, True, True),
    **{each.__name__[1:]: each for each in (_plan, _gear, _pylon, _flame, _aim, _traverse, _rotor)},
    **{each.__name__[1:]: each for each in (_propeller, _spin, _sweep, _flutter, _stride, _crank)},
}
