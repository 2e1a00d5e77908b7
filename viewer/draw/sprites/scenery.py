"""Trees and rocks. They are many and mostly still, so neighbours are baked into groves."""

from collections import defaultdict
from functools import partial
from math import ceil, exp2, floor, log2, pi
from typing import NamedTuple

from sim.scene import ThingView
from sim.setup.models import INACTIVE_TYPES, Model
from sim.units import NEUTRAL, NEVER, TICK_RATE
from viewer.draw.sprites.library import Library
from viewer.draw.sprites.materials import Look, Wear
from viewer.draw.sprites.matrix import IDENTITY, compose, placed
from viewer.draw.sprites.press import Print
from viewer.draw.sprites.stage import Stage

_GREEN, _BURNT = Look(NEUTRAL), Look(NEUTRAL, Wear.CHARRED)

_LEAVES_BURN_TICKS = 2 * TICK_RATE
_FALL_TICKS = 1.1 * TICK_RATE

_SIZES = (1.0, 0.84, 1.12, 0.92, 1.05)

# A grove is a power of two of these plots, and at least this wide on the screen.
_PLOT_M = 64.0
_GROVE_PIXELS = 128.0

# Past this many pixels to the metre few are in view, and each is drawn by itself.
_CLOSE_SCALE = 4.5

# How far a tree can reach sideways, lying down.
_REACH_M = 40.0

# A catalogue may give any height, but a grove has to fit in a texture.
_TALLEST_M = 100.0


class _Plant(NamedTuple):
    """All that the picture of a tree or rock depends on. `fallen` runs from 0 to 1."""

    model: Model
    id: int
    x: float
    y: float
    burnt: bool = False
    fallen: float = 0.0
    slope_rad: float = 0.0


def draw_scenery(stage: Stage) -> list[ThingView]:
    """Draws the trees and rocks in view, and returns the other inactive things round about."""
    view = stage.view
    grove_m = _PLOT_M * exp2(max(0, ceil(log2(_GROVE_PIXELS / view.scale / _PLOT_M))))
    first = floor((view.bounds[0] - _REACH_M) / grove_m)
    last = floor((view.bounds[2] + _REACH_M) / grove_m)
    groves: defaultdict[int, list[_Plant]] = defaultdict(list)
    others = []
    for thing in stage.moment.scene.inactive((first - 1) * grove_m, (last + 2) * grove_m):
        if thing.model.type not in INACTIVE_TYPES:
            others.append(thing)
        elif first <= (number := floor(thing.x / grove_m)) <= last:
            groves[number].append(_plant(stage, thing))

    world = stage.matrix(0.0, 0.0)
    for _, plants in sorted(groves.items()):
        prints = partial(_grove, stage.library, plants)
        if view.scale > _CLOSE_SCALE or any(0.0 < plant.fallen < 1.0 for plant in plants):
            for sprite, look, matrix in prints():
                stage.press.print(stage.surface, sprite, look, compose(world, matrix))
        else:
            stage.press.print_group(stage.surface, tuple(plants), prints, world)
    return others


def _plant(stage: Stage, thing: ThingView) -> _Plant:
    if thing.burnt_tick == NEVER and thing.wrecked_tick == NEVER:
        return _Plant(thing.model, thing.id, thing.x, thing.y)
    time = stage.moment.time
    burnt = thing.burnt_tick != NEVER and time > thing.burnt_tick + _LEAVES_BURN_TICKS
    if thing.wrecked_tick == NEVER or thing.model.type != "tree":
        return _Plant(thing.model, thing.id, thing.x, thing.y, burnt)
    fallen = min(max(time - thing.wrecked_tick, 0.0) / _FALL_TICKS, 1.0) ** 2
    run_m = -_hand(thing.id) * thing.model.height_m * 0.7
    slope = (stage.moment.scene.terrain.height(thing.x + run_m) - thing.y) / run_m
    return _Plant(
        thing.model, thing.id, thing.x, thing.y, burnt, fallen, max(-0.8, min(slope, 0.8))
    )


def _hand(thing: int) -> float:
    """Each one is mirrored and sized by its id, so that no two neighbours look alike."""
    return -1.0 if thing * 7 % 13 > 6 else 1.0


def _grove(library: Library, plants: list[_Plant]) -> list[Print]:
    """In each plot the tall stand behind the short."""
    ordered = sorted(plants, key=lambda plant: (plant.x // _PLOT_M, -plant.model.height_m))
    return [each for plant in ordered for each in _prints(library, plant)]


def _prints(library: Library, plant: _Plant) -> list[Print]:
    drawing, hand = library.drawing(plant.model), _hand(plant.id)
    size = _SIZES[plant.id % len(_SIZES)] * min(plant.model.height_m, _TALLEST_M) / drawing.height_m
    sprite, look = ((drawing.layers[0].part, IDENTITY),), _BURNT if plant.burnt else _GREEN
    if not plant.fallen:
        return [(sprite, look, placed(plant.x, plant.y, hand * size, size))]
    lean = (hand * (pi / 2 - 0.06) + plant.slope_rad) * plant.fallen
    flattened = hand * size * (1 - 0.55 * plant.fallen**4)
    return [
        (sprite, look, placed(plant.x, plant.y + plant.fallen * 0.6, flattened, size, lean)),
        (((library.part("stump"), IDENTITY),), look, placed(plant.x, plant.y)),
    ]
