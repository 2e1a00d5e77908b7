"""How the layers of a drawing move. Each motion is a pure function of a thing and the time."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, floor, pi, sin

from sim.phases import Phase
from sim.scene import ThingView
from sim.setup.models import Model
from viewer.flat.sprites.matrix import IDENTITY, Matrix, compose, placed
from viewer.flat.sprites.shapes import Drawing, Layer, Part
from viewer.gfx.maths import smoothstep

# We look down on wings a little, so that a jet in level flight shows their shape.
_TILT_RAD = 0.25
_FAR_WING_HIDDEN = 0.3  # In full it would look like a second fin.
_FOLD_RAD = 1.75

# As the sine of a roll passes these, the wings hide the stores, and the plan the side view.
_STORES_HIDDEN, _FROM_ABOVE = 0.6, 0.8


@dataclass(slots=True)
class Situation:
    """What motions may depend on. `roll` is what an airplane has still to turn, from pi to 0."""

    thing: ThingView
    seconds: float  # Each thing's clock is set differently, so that they do not move in step.
    x: float
    angle: float
    roll: float
    wrecked: bool
    drawing_of: Callable[[Model], Drawing]


@dataclass(slots=True)
class Piece:
    """A part in its place. One `at_rest` is likely to stay there, and so is worth baking in."""

    part: Part
    matrix: Matrix
    at_rest: bool = True
    in_front: bool = False


Motion = Callable[[Layer, Situation], Piece | None]


def _turned(layer: Layer, angle: float = 0.0, wide: float = 1.0, tall: float = 1.0) -> Matrix:
    return placed(layer.x, layer.y, layer.wide * wide, layer.tall * tall, layer.angle + angle)


def _rolling(part: Part, matrix: Matrix, now: Situation, at_rest: bool = True) -> Piece:
    """The side view narrows as an airplane rolls, and opens again the other way up."""
    if not now.roll:
        return Piece(part, matrix, at_rest)
    return Piece(part, compose(placed(0, 0, 1, cos(now.roll)), matrix), False)


def still(layer: Layer, now: Situation) -> Piece:
    return _rolling(layer.part, IDENTITY, now)


def plan(layer: Layer, now: Situation) -> Piece | None:
    """The fuselage or the engines from above, which show only in a roll."""
    if not now.roll:
        return None
    openness = abs(sin(now.roll))
    matrix = placed(layer.x, layer.y * cos(now.roll), layer.wide, layer.tall * openness**0.5)
    return Piece(layer.part, matrix, False, openness > _FROM_ABOVE)


def _wing(layer: Layer, now: Situation, near: bool, folds: bool) -> Piece:
    """A wing is drawn from above, its span along y. An outer panel starts at its hinge."""
    hand = -1.0 if near == (now.roll < pi / 2) else 1.0
    tilt = _TILT_RAD + now.roll * (1 - 2 * _TILT_RAD / pi)
    root_y, spread = layer.y * cos(now.roll), hand * sin(tilt)
    if not near:
        spread *= 1 - _FAR_WING_HIDDEN * cos(now.roll) ** 2
    folded = now.thing.airplane.folded if folds and now.thing.airplane else 0.0
    if folded:
        raised = -sin(tilt - folded * _FOLD_RAD) if hand < 0 else spread + 0.35 * folded
        root_y += (spread - raised) * layer.part.box[1] * layer.tall
        spread = raised
    matrix = placed(layer.x, root_y, layer.wide, layer.tall * spread)
    return Piece(layer.part, matrix, not now.roll and folded in (0.0, 1.0))


def far(layer: Layer, now: Situation) -> Piece:
    return _wing(layer, now, near=False, folds=False)


def near(layer: Layer, now: Situation) -> Piece:
    return _wing(layer, now, near=True, folds=False)


def far_tip(layer: Layer, now: Situation) -> Piece:
    return _wing(layer, now, near=False, folds=True)


def near_tip(layer: Layer, now: Situation) -> Piece:
    return _wing(layer, now, near=True, folds=True)


def gear(layer: Layer, now: Situation) -> Piece | None:
    """Drawn as it stands when down; the layer's angle is how far it swings to stow."""
    down = now.thing.airplane.gear if now.thing.airplane else 0.0
    if not down:
        return None
    matrix = _turned(layer, -layer.angle * smoothstep(down))
    return _rolling(layer.part, matrix, now, down == 1.0)


def airbrake(layer: Layer, now: Situation) -> Piece | None:
    if now.thing.airplane and now.thing.airplane.airbrake and not now.wrecked:
        return _rolling(layer.part, _turned(layer), now)
    return None


def pylon(layer: Layer, now: Situation) -> Piece | None:
    """Stands for whatever hangs on the pylon of this number."""
    pylons = now.thing.airplane.pylons if now.thing.airplane else []
    if layer.number >= len(pylons) or now.wrecked or sin(now.roll) > _STORES_HIDDEN:
        return None
    mount = pylons[layer.number]
    if mount.weapon is None or (not mount.rounds and mount.weapon.type != "rocket"):
        return None
    return _rolling(now.drawing_of(mount.weapon).carried, _turned(layer), now)


def flame(layer: Layer, now: Situation) -> Piece | None:
    """An afterburner or a rocket motor, while it burns."""
    airplane = now.thing.airplane
    if now.wrecked or not (airplane.afterburner if airplane else now.thing.thrusting):
        return None
    flicker = 1 + 0.09 * sin(now.seconds * 71) + 0.06 * sin(now.seconds * 113)
    if airplane and airplane.phase is Phase.READY:
        flicker *= 0.45  # It breaks on the blast deflector.
    matrix = placed(layer.x, layer.y * cos(now.roll), layer.wide * flicker, layer.tall)
    return Piece(layer.part, matrix, False)


def aim(layer: Layer, now: Situation) -> Piece:
    """A barrel on the turret of this number. It stays the right way up when it points aft."""
    if now.wrecked:
        return Piece(layer.part, _turned(layer, -layer.angle - 0.16))
    if _is_idle(layer, now):
        return _rolling(layer.part, _turned(layer), now)
    bearing = _bearing(layer, now)
    matrix = _turned(layer, bearing - layer.angle, tall=1.0 if cos(bearing) >= 0 else -1.0)
    return _rolling(layer.part, matrix, now, False)


def traverse(layer: Layer, now: Situation) -> Piece:
    """A turret, which faces the way that the barrel before it points."""
    if now.wrecked:
        return Piece(layer.part, _turned(layer, 0.12))
    aft = not _is_idle(layer, now) and cos(_bearing(layer, now)) < 0
    return Piece(layer.part, _turned(layer, wide=-1.0 if aft else 1.0))


def _is_idle(layer: Layer, now: Situation) -> bool:
    """A portrait or a wreck has no aim, and nor has a barrel that is only for show."""
    return layer.number >= len(now.thing.aims)


def _bearing(layer: Layer, now: Situation) -> float:
    return (now.thing.aims[layer.number] - now.angle) * now.thing.facing


def rotor(layer: Layer, now: Situation) -> Piece:
    """Blades that turn about an upright shaft."""
    if now.wrecked:
        return Piece(layer.part, _turned(layer, 0.2, wide=0.45))
    return Piece(layer.part, _turned(layer, wide=_edge_on(now.seconds * 23 + layer.number)), False)


def propeller(layer: Layer, now: Situation) -> Piece:
    """Blades that turn about a shaft that points ahead."""
    tall = 0.6 if now.wrecked else _edge_on(now.seconds * 37 + layer.number)
    return _rolling(layer.part, _turned(layer, tall=tall), now, now.wrecked)


def spin(layer: Layer, now: Situation) -> Piece:
    """Whatever turns in the plane of the picture."""
    return Piece(layer.part, _turned(layer, 0.0 if now.wrecked else now.seconds * -17), now.wrecked)


def sweep(layer: Layer, now: Situation) -> Piece | None:
    """A radar's aerial or a lighthouse's beam, going slowly round."""
    if now.wrecked:
        return None
    return Piece(layer.part, _turned(layer, wide=_edge_on(now.seconds * 1.9 + layer.number)), False)


def _edge_on(turn: float) -> float:
    """How wide a turning blade looks: never quite nothing."""
    width = cos(turn)
    return width * 0.9 + (0.1 if width >= 0 else -0.1)


def flutter(layer: Layer, now: Situation) -> Piece | None:
    if now.wrecked:
        return None
    wide, droop = 0.92 + 0.08 * sin(now.seconds * 7), 0.09 * sin(now.seconds * 4.3)
    return Piece(layer.part, compose(_turned(layer), (wide, 0.0, 0.0, droop, 1.0, 0.0)), False)


def stride(layer: Layer, now: Situation) -> Piece:
    """A leg, in eight poses, by the ground covered. Every other one is half a pace behind."""
    pose = floor(now.x * 3) % 8 if now.thing.vx else 1
    swing = 0.5 * sin(pose * pi / 4 + layer.number * pi)
    return Piece(layer.part, _turned(layer, swing))


def crank(layer: Layer, now: Situation) -> Piece:
    """A coupling rod, on wheels that are as large as the layer's scale."""
    turn = -now.x * now.thing.facing / (2 * layer.wide)
    x, y = layer.x + layer.wide * cos(turn), layer.y + layer.wide * sin(turn)
    return Piece(layer.part, placed(x, y), now.wrecked)


def pier(layer: Layer, now: Situation) -> None:
    """Repeats down to the ground, which a pose knows nothing of: groundworks.py draws it."""


MOTIONS: dict[str, Motion] = {
    motion.__name__: motion
    for motion in (
        *(still, plan, far, near, far_tip, near_tip, gear, airbrake, pylon, flame),
        *(aim, traverse, rotor, propeller, spin, sweep, flutter, stride, crank, pier),
    )
}
