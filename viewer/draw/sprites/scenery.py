"""Trees and rocks: many, small and mostly still."""

from math import pi

from sim.scene import ThingView
from sim.units import NEUTRAL, NEVER, TICK_RATE
from viewer.draw.sprites.materials import Look, Wear
from viewer.draw.sprites.matrix import IDENTITY
from viewer.draw.sprites.stage import Stage

_GREEN, _BURNT = Look(NEUTRAL), Look(NEUTRAL, Wear.CHARRED)

_LEAVES_BURN_TICKS = 2 * TICK_RATE
_FALL_TICKS = 1.1 * TICK_RATE

# Up to this height a tree is drawn in steps of size, none of which moves its top by a pixel.
_SMALL_PIXELS = 26.0

_SIZES = (1.0, 0.84, 1.12, 0.92, 1.05)


def draw_scenery(stage: Stage, thing: ThingView) -> None:
    """Each one is mirrored and sized by its id, so that no two neighbours look alike."""
    model, time = thing.model, stage.moment.time
    drawing = stage.library.drawing(model)
    size = _SIZES[thing.id % len(_SIZES)] * model.height_m / drawing.height_m
    hand = -1.0 if thing.id * 7 % 13 > 6 else 1.0
    sprite = ((drawing.layers[0].part, IDENTITY),)
    burnt = thing.burnt_tick != NEVER and time > thing.burnt_tick + _LEAVES_BURN_TICKS
    look = _BURNT if burnt else _GREEN
    scale = size * stage.view.scale

    if thing.wrecked_tick != NEVER and model.type == "tree":
        fallen = min(max(time - thing.wrecked_tick, 0.0) / _FALL_TICKS, 1.0) ** 2
        lying = pi / 2 + hand * _slope_rad(stage, thing.x, -hand * model.height_m * 0.7) - 0.06
        flattened = hand * size * (1 - 0.55 * fallen**4)
        matrix = stage.matrix(
            thing.x, thing.y + fallen * 0.6, flattened, size, hand * lying * fallen
        )
        stage.sprite(sprite, look, matrix)
        stage.part("stump", look, stage.matrix(thing.x, thing.y))
    elif drawing.height_m * scale > _SMALL_PIXELS:
        stage.sprite(sprite, look, stage.matrix(thing.x, thing.y, hand * size, size))
    elif drawing.height_m * scale > 1.5:
        column, row = stage.view.to_screen(thing.x, thing.y)
        stage.press.print_small(stage.surface, sprite, look, column, row, hand * scale)


def _slope_rad(stage: Stage, x: float, run_m: float) -> float:
    height = stage.moment.scene.terrain.height
    return max(-0.8, min((height(x + run_m) - height(x)) / run_m, 0.8))
