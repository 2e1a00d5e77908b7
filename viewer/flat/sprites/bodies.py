"""Draws one combatant, wreck or projectile, in as much detail as its size on the screen needs."""

from functools import cache
from math import sin

from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES, Model, Weapon
from sim.units import NEVER, TICK_S
from viewer.flat.palette import INK
from viewer.flat.sprites.airfields import draw_deck, draw_runway
from viewer.flat.sprites.groundworks import draw_tether
from viewer.flat.sprites.materials import Look, Wear
from viewer.flat.sprites.matrix import placed
from viewer.flat.sprites.motions import Situation
from viewer.flat.sprites.pose import likeness, pose
from viewer.flat.sprites.shapes import Drawing, Sprite
from viewer.flat.sprites.stage import Stage

STRUCTURES = ("building", "tower", "radar", "fuel_depot")

# No art reaches further than this beyond its model's own size: flames, beams and masts.
OVERHANG_M = 70.0

# What is small has a firmer outline, or it would be lost against hills and among trees.
_SMALL_M = 70.0
_FIRM_OUTLINE, _SOFT_OUTLINE = (INK, 0.75), (INK, 0.4)

# A thing shorter than the first has no moving parts, and than the second, no exact place.
# Projectiles are too quick for the latter to show at any size under the first.
_STILL_PIXELS, _SPECK_PIXELS = 24.0, 11.0

# A parachute any smaller hangs straight, which is quicker to draw.
_SWAYING_PIXELS = 60.0

# A catalogue may give any size, but art stretched further than this would need a vast texture.
_MAX_DISTORTION = 3.0


def look_of(thing: ThingView) -> Look:
    small = thing.model.length_m <= _SMALL_M and thing.model.type not in STRUCTURES
    return _look(thing.side, _wear(thing), small)


@cache
def _look(side: int, wear: Wear, small: bool) -> Look:
    return Look(side, wear, _FIRM_OUTLINE if small else _SOFT_OUTLINE)


def _wear(thing: ThingView) -> Wear:
    if thing.wrecked_tick == NEVER:
        if thing.health > 0.7:
            return Wear.CLEAN
        return Wear.SCARRED if thing.health > 0.35 else Wear.BATTERED
    if thing.model.type in (*AIRPLANE_TYPES, "helicopter"):
        return Wear.BROKEN
    return Wear.RUINED if thing.model.type in (*STRUCTURES, "infantry", "runway") else Wear.CHARRED


def draw_thing(stage: Stage, thing: ThingView, look: Look) -> None:
    model = thing.model
    drawing = stage.library.drawing(model)
    if model.type == "runway":
        draw_runway(stage, thing, drawing, look)
    elif model.type != "bridge" or look.lamplight:  # A bridge is drawn before the ground.
        if model.type == "balloon" and thing.wrecked_tick == NEVER and not look.lamplight:
            draw_tether(stage, thing, look)
        _draw_body(stage, thing, drawing, look)
        if thing.airfield and stage.view.scale > 0.5:
            draw_deck(stage, thing, thing.airfield, look)
        if look.wear is Wear.RUINED and model.type in STRUCTURES:
            heap = (stage.library.part("rubble"), placed(0, 0, model.length_m / 20, 1.0))
            stage.sprite((heap,), Look(thing.side), stage.matrix(thing.x, thing.y))


def _draw_body(stage: Stage, thing: ThingView, drawing: Drawing, look: Look) -> None:
    model = thing.model
    x, y, angle = stage.moment.pose(thing)
    seconds = stage.moment.time * TICK_S + thing.id * 0.37
    pixels = max(model.length_m, model.height_m) * stage.view.scale
    if model.type == "parachutist" and pixels > _SWAYING_PIXELS:
        angle += 0.1 * sin(seconds * 1.7) * min(pixels / _SWAYING_PIXELS - 1, 1.0)
    wide, tall = stretch_of(model, drawing)
    tall *= thing.facing
    placing = x, y, wide, tall, angle
    wrecked = thing.wrecked_tick != NEVER

    coasts = isinstance(model, Weapon) and not thing.thrusting
    if pixels < (_STILL_PIXELS if coasts else _SPECK_PIXELS) and not look.lamplight:
        stage.fleeting(likeness_of(stage, model, wrecked), look, wide, tall, [(x, y, angle)])
    elif pixels < _STILL_PIXELS and not thing.thrusting:
        stage.sprite(likeness_of(stage, model, wrecked), look, stage.matrix(*placing))
    else:
        roll, matrix = _roll(thing, stage.moment.blend), stage.matrix(*placing)
        now = Situation(thing, seconds, x, angle, roll, wrecked, stage.library.drawing)
        for sprite, inner in pose(drawing, now):
            stage.sprite(sprite, look, matrix, inner)


def stretch_of(model: Model, drawing: Drawing) -> tuple[float, float]:
    """How much wider and taller a model is than its art."""
    wide = model.length_m / drawing.length_m
    tall = wide if isinstance(model, Weapon) else model.height_m / drawing.height_m
    return wide, min(max(tall, wide / _MAX_DISTORTION), wide * _MAX_DISTORTION)


def likeness_of(stage: Stage, model: Model, wrecked: bool) -> Sprite:
    def make() -> Sprite:
        now = Situation(ThingView(0, model, 0), 0.0, 0.0, 0.0, 0.0, wrecked, stage.library.drawing)
        return likeness(stage.library.drawing(model), now)

    return stage.textures.get(("likeness", stage.library, model, wrecked), make)


def _roll(thing: ThingView, blend: float) -> float:
    if thing.airplane is None:
        return 0.0
    return thing.airplane.previous_roll * (1 - blend) + thing.airplane.roll * blend
