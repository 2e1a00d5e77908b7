"""Tracers and chunks. There may be hundreds, so all that look alike are drawn at once."""

from collections import defaultdict

from sim.scene import ThingView
from sim.setup.models import Model
from viewer.flat.sprites.bodies import look_of
from viewer.flat.sprites.matrix import IDENTITY
from viewer.flat.sprites.stage import Stage

SWARMING_TYPES = ("cannon", "chunk")

# One that is shorter than this would not show.
_MIN_PIXELS = 1.5

# Past this many pixels to the metre, each is drawn exactly.
_CLOSE_SCALE = 8.0

# A tracer is half as long at first, or its tail would reach back through the gun.
_SHORT_TICKS = 1.5


def draw_swarms(stage: Stage, things: list[ThingView]) -> None:
    swarms: defaultdict[tuple[Model, int, bool], list[ThingView]] = defaultdict(list)
    lately = stage.moment.time - _SHORT_TICKS
    for thing in things:
        short = thing.born_tick >= lately and thing.model.type == "cannon"
        swarms[thing.model, thing.side, short].append(thing)
    # In an order of their own, so that none pops in front of another when a third goes.
    for model, side, short in sorted(swarms, key=lambda kind: (kind[0].index, *kind[1:])):
        if model.length_m * stage.view.scale >= _MIN_PIXELS:
            _draw_swarm(stage, model, swarms[model, side, short], short)


def _draw_swarm(stage: Stage, model: Model, things: list[ThingView], short: bool) -> None:
    drawing = stage.library.drawing(model)
    sprite, look = ((drawing.carried, IDENTITY),), look_of(things[0])
    tall = model.length_m / drawing.length_m
    wide = tall / 2 if short else tall
    places = [stage.moment.pose(thing) for thing in things]
    if model.type == "chunk":
        places = [(x, y, -x / model.length_m * model.bounce) for x, y, _ in places]
    if stage.view.scale <= _CLOSE_SCALE:
        stage.fleeting(sprite, look, wide, tall, places)
        return
    for x, y, angle in places:
        stage.sprite(sprite, look, stage.matrix(x, y, wide, tall, angle))
