"""What joins a thing to the ground beneath it: bridges, footings and tethers."""

from math import ceil

from sim.scene import ThingView
from sim.units import TICK_S
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.shapes import Part
from viewer.flat.sprites.stage import Stage

_TETHER = (52, 56, 66)

_DEEPEST_FOOTING_M = 24.0
_SAG_RAD = 0.24


def draw_bridge(stage: Stage, bridge: ThingView, look: Look) -> None:
    """A wrecked bridge breaks in the middle, and each half sags from its bank."""
    drawing = stage.library.drawing(bridge.model)
    half_m = bridge.model.length_m / 2
    size = bridge.model.length_m / drawing.length_m
    spans = tuple((layer.part, IDENTITY) for layer in drawing.layers if layer.motion == "still")
    sag = 0.0
    if look.wear.burnt:
        sag = _SAG_RAD * min(max(stage.moment.time - bridge.wrecked_tick, 0.0) * TICK_S, 1.0) ** 2
    for layer in drawing.layers:
        if layer.motion == "pier":
            top = bridge.y + layer.y * size - (half_m - abs(layer.x) * size) * sag
            _draw_pier(stage, layer.part, look, bridge.x + layer.x * size, top, size)
    if not sag:
        stage.sprite(spans, look, stage.matrix(bridge.x, bridge.y, size, size))
        return
    for hand in (-1, 1):
        bank_x = bridge.x + hand * half_m
        hinged = stage.matrix(bank_x, bridge.y, size, size, hand * sag)
        left, right = sorted((bank_x + hand * half_m, bridge.x + hand * half_m * sag / 2))
        with stage.within(left, bridge.y - 2 * half_m, right, bridge.y + half_m):
            stage.sprite(spans, look, hinged, placed(-hand * drawing.length_m / 2, 0))


def _draw_pier(stage: Stage, part: Part, look: Look, x: float, top: float, size: float) -> None:
    foot = max(_lowest_ground(stage, x, part.box[2] * size), stage.view.bounds[1])
    while top > foot and part.size_m * size * stage.view.scale >= 1:
        stage.sprite(((part, IDENTITY),), look, stage.matrix(x, top, size, size))
        top += part.box[1] * size * 0.97  # They overlap, or a seam would show.


def draw_footing(stage: Stage, thing: ThingView, look: Look) -> None:
    """A plinth under a structure that would otherwise overhang a slope."""
    half_m = thing.model.length_m / 2
    drop_m = thing.y - _lowest_ground(stage, thing.x, half_m * 1.1)
    if drop_m > 0.4:
        depth_m = min(ceil(drop_m / 4) * 4.0, _DEEPEST_FOOTING_M)
        plinth = (stage.library.part("footing"), placed(0, 0, half_m, depth_m))
        stage.sprite((plinth,), look, stage.matrix(thing.x, thing.y))


def draw_tether(stage: Stage, thing: ThingView, look: Look) -> None:
    x, y, _ = stage.moment.pose(thing)
    ground = stage.moment.scene.terrain.surface(x)
    stage.rope(_TETHER, (x, y - thing.model.height_m / 2), (x, ground), 0.2)
    stage.part("winch", look, stage.matrix(x, ground))


def _lowest_ground(stage: Stage, x: float, half_m: float) -> float:
    height = stage.moment.scene.terrain.height
    return min(height(x - half_m), height(x), height(x + half_m))
