"""The working parts of a carrier's deck and of a runway, placed as the rules have them."""

from itertools import groupby
from math import ceil, radians

from sim.scene import AirfieldView, ThingView
from sim.terrain.ground import SPACING_M
from viewer.flat.sprites.materials import Look
from viewer.flat.sprites.matrix import Matrix, apply, compose, inverse, placed
from viewer.flat.sprites.shapes import Drawing
from viewer.flat.sprites.stage import Stage

_WIRE = (236, 232, 214)

# The deck is seen a little from above: each wire slants from its near edge to its far one.
_DECK_HALF_WIDTH_M = 1.1
_WIRE_SLANT_M = 1.6

# The parts are drawn for a hangar this deep.
_HANGAR_DEPTH_M = 12.0
_ELEVATOR_HALF_LENGTH_M = 15.0
_DEFLECTOR_BEHIND_M = 16.0
_DEFLECTOR_RAISED_RAD = radians(55)

# Where the ground has moved further than this, the paving has gone.
_PAVING_BREAKS_M = 0.6


def draw_deck(stage: Stage, thing: ThingView, field: AirfieldView, look: Look) -> None:
    """Wires, catapults, deflectors, and the elevator, which rides down the side of the hull."""
    x, y, angle = stage.moment.pose(thing)
    ship = stage.matrix(x, y, 1.0, thing.facing, angle)
    deck_m = thing.model.height_m

    def on_deck(world_x: float, behind_m: float = 0.0, down_m: float = 0.0) -> Matrix:
        along_m = (world_x - thing.x) * thing.facing - behind_m
        return compose(ship, placed(along_m, deck_m - down_m))

    depth = field.hangar_depth_m / _HANGAR_DEPTH_M
    stage.part("hangar_bay", look, compose(on_deck(field.hangar_x), placed(0, 0, depth, depth)))
    if look.lamplight:
        return
    lowered_m = field.elevator * field.hangar_depth_m
    stage.part("elevator", look, on_deck(field.hangar_x, 0.0, lowered_m))
    for catapult_x, raised in zip(field.catapults_x, field.deflectors, strict=True):
        stage.part("catapult", look, on_deck(catapult_x))
        hinge = on_deck(catapult_x, _DEFLECTOR_BEHIND_M)
        swing = placed(0, 0, angle=-raised * _DEFLECTOR_RAISED_RAD)
        if raised > 0.05:
            stage.part("deflector_ram", look, compose(hinge, placed(0, 0, 1.0, raised)))
        stage.part("deflector", look, compose(hinge, swing))

    to_world = inverse(stage.matrix(0.0, 0.0))
    for number, wire_x in enumerate(field.wires_x):
        wire = compose(to_world, on_deck(wire_x))
        if number != field.caught_wire:
            rides = abs(wire_x - field.hangar_x) < _ELEVATOR_HALF_LENGTH_M
            stage.part("wire", look, on_deck(wire_x, 0.0, lowered_m if rides else 0.0))
            continue
        stage.part("sheaves", look, on_deck(wire_x))
        hook = (_hook_x(stage, thing, field), field.deck_y + 0.2)
        for hand in (-1, 1):
            sheave = apply(wire, hand * _WIRE_SLANT_M, hand * _DECK_HALF_WIDTH_M)
            stage.rope(_WIRE, sheave, hook, 0.16)


def _hook_x(stage: Stage, carrier: ThingView, field: AirfieldView) -> float:
    """Between two ticks the hook lags as far behind as the jet that it hangs from."""
    jets = [
        t for t in stage.moment.scene.things if t.airplane and t.airplane.airfield == carrier.id
    ]
    jet = min(jets, key=lambda jet: abs(jet.x - field.hook_x), default=carrier)
    return field.hook_x + stage.moment.pose(jet)[0] - jet.x


def draw_runway(stage: Stage, thing: ThingView, drawing: Drawing, look: Look) -> None:
    """A runway's first layer is its paving, which craters break; its second is the shelter."""
    paving, shelter = (((layer.part, placed(0, 0)),) for layer in drawing.layers)
    hangar_x = thing.airfield.hangar_x if thing.airfield else thing.x
    stage.sprite(shelter, look, stage.matrix(hangar_x, thing.y, thing.facing))
    stretch = thing.model.length_m / drawing.length_m
    whole = ((paving[0][0], placed(0, 0, stretch)),)
    for left, right in _level_stretches(stage, thing):
        with stage.within(left, thing.y - 10, right, thing.y + 20):
            stage.sprite(whole, look, stage.matrix(thing.x, thing.y, thing.facing))


def _level_stretches(stage: Stage, runway: ThingView) -> list[tuple[float, float]]:
    terrain = stage.moment.scene.terrain
    left, _, right, _ = stage.view.bounds
    half_m = runway.model.length_m / 2
    first = terrain.segment(max(left, runway.x - half_m))
    last = terrain.segment(min(right, runway.x + half_m)) + 1
    step = ceil(1 / (stage.view.scale * SPACING_M))

    def is_level(point: int) -> bool:
        return abs(terrain.point(point) - runway.y) < _PAVING_BREAKS_M

    runs = [list(run) for level, run in groupby(range(first, last + 1, step), is_level) if level]
    return [((run[0] - 0.5) * SPACING_M, (run[-1] + step - 0.5) * SPACING_M) for run in runs]
