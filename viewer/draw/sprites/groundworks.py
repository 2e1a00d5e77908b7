"""What joins a thing to the ground beneath it: piers, footings and tethers."""

from sim.scene import ThingView
from viewer.draw.sprites.materials import Look
from viewer.draw.sprites.matrix import IDENTITY
from viewer.draw.sprites.shapes import Drawing
from viewer.draw.sprites.stage import Stage

_TETHER = (52, 56, 66)

# Piers and footings go this far into the ground, so that no gap shows on a slope.
_BURIED_M = 1.0
_DEEPEST_FOOTING_M = 12.0


def draw_piers(stage: Stage, thing: ThingView, drawing: Drawing, look: Look) -> None:
    """Stacks each `pier` part from its place in the drawing down to the ground."""
    wide, tall = thing.model.length_m / drawing.length_m, thing.model.height_m / drawing.height_m
    left, lowest, right, _ = stage.view.bounds
    for layer in drawing.layers:
        x, top = thing.x + layer.x * wide * thing.facing, thing.y + layer.y * tall
        half_m = layer.part.size_m * wide
        if layer.motion != "pier" or not left - half_m < x < right + half_m:
            continue
        foot = _lowest_ground(stage, x, layer.part.box[2] * wide) - _BURIED_M
        step_m = -layer.part.box[1] * tall * 0.97  # They overlap, or a seam would show.
        with stage.within(x - half_m, foot, x + half_m, top + half_m):
            while top > max(foot, lowest):
                stage.sprite(((layer.part, IDENTITY),), look, stage.matrix(x, top, wide, tall))
                top -= step_m


def draw_footing(stage: Stage, thing: ThingView, look: Look) -> None:
    """A plinth under a structure that would otherwise overhang a slope."""
    half_m = thing.model.length_m / 2
    drop_m = thing.y - _lowest_ground(stage, thing.x, half_m)
    if drop_m > 0.7:
        depth_m = min(round(drop_m + _BURIED_M), _DEEPEST_FOOTING_M)
        plinth = (stage.library.part("footing"), (half_m, 0.0, 0.0, 0.0, depth_m, 0.0))
        stage.sprite((plinth,), look, stage.matrix(thing.x, thing.y))


def draw_tether(stage: Stage, thing: ThingView, look: Look) -> None:
    x, y, _ = stage.moment.pose(thing)
    ground = stage.moment.scene.terrain.surface(x)
    stage.rope(_TETHER, (x, y - thing.model.height_m / 2), (x, ground), 0.2)
    stage.part("winch", look, stage.matrix(x, ground))


def _lowest_ground(stage: Stage, x: float, half_m: float) -> float:
    height = stage.moment.scene.terrain.height
    return min(height(x - half_m), height(x), height(x + half_m))
