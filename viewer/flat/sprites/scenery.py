"""Trees, rocks and small wrecks. They are many and still, so neighbours are baked into groves."""

from collections import defaultdict
from functools import partial
from math import ceil, exp2, floor, log2, pi
from typing import NamedTuple

from sim.scene import ThingView
from sim.setup.models import INACTIVE_TYPES, Model
from sim.units import NEUTRAL, NEVER, TICK_RATE
from viewer.flat.sprites.bodies import likeness_of, look_of, stretch_of
from viewer.flat.sprites.library import Library
from viewer.flat.sprites.materials import Look, Wear
from viewer.flat.sprites.matrix import IDENTITY, compose, placed
from viewer.flat.sprites.press import Print
from viewer.flat.sprites.stage import Stage

_GREEN, _BURNT = Look(NEUTRAL), Look(NEUTRAL, Wear.CHARRED)

_HULKS = ("infantry", "tank", "truck", "flak", "airplane", "helicopter")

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


class _Hulk(NamedTuple):
    """All that the picture of a wreck depends on."""

    model: Model
    look: Look
    x: float
    y: float
    angle: float
    facing: float


def draw_scenery(stage: Stage) -> list[ThingView]:
    """Draws what can join a grove, and returns the other inactive things round about."""
    view = stage.view
    close = view.scale > _CLOSE_SCALE
    grove_m = _PLOT_M * exp2(max(0, ceil(log2(_GROVE_PIXELS / view.scale / _PLOT_M))))
    first = floor((view.bounds[0] - _REACH_M) / grove_m)
    last = floor((view.bounds[2] + _REACH_M) / grove_m)
    groves: defaultdict[int, list[_Plant | _Hulk]] = defaultdict(list)
    alone: list[_Plant | _Hulk] = []
    others = []
    for thing in stage.moment.scene.inactive((first - 1) * grove_m, (last + 2) * grove_m):
        model, number = thing.model, floor(thing.x / grove_m)
        if model.type in INACTIVE_TYPES:
            if first <= number <= last:
                plant = _plant(stage, thing)
                (alone if close or 0.0 < plant.fallen < 1.0 else groves[number]).append(plant)
        elif close or model.type not in _HULKS or max(model.length_m, model.height_m) > _REACH_M:
            others.append(thing)
        elif first <= number <= last:
            hulk = _Hulk(model, look_of(thing), thing.x, thing.y, thing.angle, thing.facing)
            groves[number].append(hulk)

    world = stage.matrix(0.0, 0.0)
    for _, plants in sorted(groves.items()):
        prints = partial(_grove, stage, plants)
        stage.press.print_group(stage.surface, tuple(plants), prints, world)
    for sprite, look, matrix in _grove(stage, alone):
        stage.press.print(stage.surface, sprite, look, compose(world, matrix))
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


def _grove(stage: Stage, members: list[_Plant | _Hulk]) -> list[Print]:
    """In each plot the tall stand behind the short, and wrecks lie in front of all."""
    plants = [member for member in members if isinstance(member, _Plant)]
    plants.sort(key=lambda plant: (plant.x // _PLOT_M, -plant.model.height_m))
    prints = [each for plant in plants for each in _prints(stage.library, plant)]
    return prints + [_hulk_print(stage, hulk) for hulk in members if isinstance(hulk, _Hulk)]


def _hulk_print(stage: Stage, hulk: _Hulk) -> Print:
    wide, tall = stretch_of(hulk.model, stage.library.drawing(hulk.model))
    place = placed(hulk.x, hulk.y, wide, tall * hulk.facing, hulk.angle)
    return likeness_of(stage, hulk.model, wrecked=True), hulk.look, place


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
