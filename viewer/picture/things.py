"""Makes figures of the things in a scene."""

from functools import lru_cache
from math import floor, pi, sin

import numpy as np

from flight.session.moment import Moment
from sim.limits import MAX_INACTIVE
from sim.phases import Phase
from sim.scene import AirfieldView, ThingView
from sim.setup.models import INACTIVE_TYPES, WEAPON_TYPES, Model
from sim.terrain.ground import SPACING_M
from sim.units import NEUTRAL, NEVER, TICK_RATE, TICK_S
from viewer.picture.figure import (
    AIRCRAFT_TYPES,
    AT_REST,
    FOOTED_TYPES,
    STRUCTURE_TYPES,
    DeckParts,
    Figure,
    MovingParts,
    RunwayParts,
    Wear,
)
from viewer.picture.ground import profile_of
from viewer.picture.region import Region

# Nothing reaches further than this beyond its model's own size: flames, beams and masts.
_OVERHANG_M = 70.0

# A felled tree or a small wreck reaches this far sideways.
SCENERY_REACH_M = 40.0

# Below this zoom, projectiles and chunks are left out.
_FAR_ZOOM, _TINY_TYPES = 0.3, frozenset((*WEAPON_TYPES, "chunk"))

# A tracer is half as long at first, or its tail would reach back through the gun.
_SHORT_TRACER_TICKS = 1.5

_LEAVES_BURN_TICKS, _TREE_FALL_TICKS = 2 * TICK_RATE, 1.1 * TICK_RATE
_TREE_SIZES = (1.0, 0.84, 1.12, 0.92, 1.05)
_TREE_PROPS = (0.05, 0.2, 0.09, 0.14)  # The angles at which felled trees rest on their branches.
_PAVING_BREAKS_M = 0.6  # Where the ground has moved further than this.


def figures_in(moment: Moment, region: Region) -> list[Figure]:
    things = _in_view(region, moment.scene.things)
    if region.zoom < _FAR_ZOOM:
        things = [thing for thing in things if thing.model.type not in _TINY_TYPES]
    return [figure_of(moment, thing) for thing in things]


def scenery_in(moment: Moment, region: Region) -> list[Figure]:
    step_m, (left, right) = region.scenery_step_m, region.span(SCENERY_REACH_M)
    left, right = left // step_m * step_m, (right // step_m + 1) * step_m
    things = moment.scene.inactive(left - 2 * _OVERHANG_M, right + 2 * _OVERHANG_M)
    bottom = region.y - region.half_height_m - SCENERY_REACH_M
    if all(each.y + each.model.length_m + each.model.height_m < bottom for each in things):
        return []
    figures = []
    for thing in things:
        if thing.model.type in INACTIVE_TYPES:
            if left <= thing.x < right:
                plant = _standing_plant(thing.model, thing.id, thing.x, thing.y)
                intact = thing.burnt_tick == thing.wrecked_tick == NEVER
                figures.append(plant if intact else _damaged_plant(moment, thing, plant))
        elif left <= thing.x < right or thing.model.length_m > SCENERY_REACH_M:
            figures.append(figure_of(moment, thing, moves=False))
    return figures


def figure_of(moment: Moment, thing: ThingView, moves: bool = True) -> Figure:
    model, type = thing.model, thing.model.type
    x, y, angle = moment.pose(thing) if moves else (thing.x, thing.y, thing.angle)
    if type == "cannon":
        size = 0.5 if thing.born_tick >= moment.time - _SHORT_TRACER_TICKS else 1.0
        return Figure(model, thing.id, thing.side, x, y, angle, 1.0, Wear.CLEAN, size)
    if type == "chunk":
        return Figure(model, thing.id, thing.side, x, y, -x / model.length_m * model.bounce)

    wrecked, fallen, clearance_m = thing.wrecked_tick != NEVER, 0.0, 0.0
    airfield: DeckParts | RunwayParts | None = None
    if type in FOOTED_TYPES:
        half_m, height = 0.55 * model.length_m, moment.scene.terrain.height
        clearance_m = y - min(height(x - half_m), height(x), height(x + half_m))
    elif type == "balloon":
        clearance_m = y - moment.scene.terrain.surface(x)
    elif type == "bridge" and wrecked:
        fallen = _fallen(moment, thing, TICK_RATE)
    elif type == "runway":
        airfield = _runway(moment, thing)
    elif thing.airfield:
        airfield = _deck(moment, thing, thing.airfield)
    parts = _moving_parts(moment, thing, x, angle) if moves else AT_REST
    roles = thing.domain != 0 and not wrecked, bool(thing.airplane and thing.airplane.seat >= 0)
    pose = thing.id, thing.side, x, y, angle, thing.facing
    return Figure(model, *pose, _wear(thing), 1.0, fallen, parts, *roles, clearance_m, airfield)


def _in_view(region: Region, things: list[ThingView]) -> list[ThingView]:
    """Errs on the safe side. A tether or a pier may hang from far above the picture."""
    left, right = region.span(0.0)
    bottom, top = region.y - region.half_height_m, region.y + region.half_height_m
    return [
        thing
        for thing in things
        if left - (reach_m := thing.model.length_m / 2 + _OVERHANG_M) < thing.x < right + reach_m
        and bottom - reach_m < thing.y
        and (thing.y < top + reach_m or thing.model.type in ("balloon", "bridge"))
    ]


def _wear(thing: ThingView) -> Wear:
    if thing.wrecked_tick == NEVER:
        if thing.health > 0.7:
            return Wear.CLEAN
        return Wear.SCARRED if thing.health > 0.35 else Wear.BATTERED
    if thing.model.type in AIRCRAFT_TYPES:
        return Wear.BROKEN
    crumbles = thing.model.type in (*STRUCTURE_TYPES, "infantry", "runway")
    return Wear.RUINED if crumbles else Wear.CHARRED


def _moving_parts(moment: Moment, thing: ThingView, x: float, angle: float) -> MovingParts:
    s = moment.time * TICK_S + thing.id * 0.37  # Each has its own clock, or all would move in step.
    parts = MovingParts(s * 23, s * 37, s * -17, s * 1.9, 0.1 * sin(s * 1.7), s)
    airplane, whole = thing.airplane, thing.wrecked_tick == NEVER
    if thing.vx:
        parts.stride = floor(x * 3) % 8 * pi / 4  # Eight poses, so that each can be cached.
    parts.rolled_m = x * thing.facing
    if thing.aims:
        parts.aims = [(aim - angle) * thing.facing for aim in thing.aims]
    if whole and (airplane.afterburner if airplane else thing.thrusting):
        parts.flame = 1 + 0.09 * sin(s * 71) + 0.06 * sin(s * 113)
    if airplane:
        parts.flame *= 0.45 if airplane.phase is Phase.READY else 1  # The deflector cuts it short.
        parts.roll = airplane.previous_roll * (1 - moment.blend) + airplane.roll * moment.blend
        parts.gear, parts.folded = airplane.gear, airplane.folded
        parts.airbrake = airplane.airbrake and whole
        parts.stores = [  # A rocket pod stays on its pylon when it is empty.
            each.weapon if each.rounds or (each.weapon and each.weapon.type == "rocket") else None
            for each in (airplane.pylons if whole else ())
        ]
    return parts


def _damaged_plant(moment: Moment, thing: ThingView, figure: Figure) -> Figure:
    if thing.burnt_tick != NEVER and moment.time > thing.burnt_tick + _LEAVES_BURN_TICKS:
        figure = figure._replace(wear=Wear.CHARRED)
    if thing.wrecked_tick == NEVER or thing.model.type != "tree":
        return figure
    if figure.wear is Wear.CLEAN:  # Squashed on the ground, a whole crown no longer reads as one.
        figure = figure._replace(wear=Wear.STRIPPED)
    run_m = -figure.facing * thing.model.height_m * 0.7
    slope = (moment.scene.terrain.height(thing.x + run_m) - thing.y) / run_m
    lean = figure.facing * (pi / 2 - _TREE_PROPS[thing.id % 4]) + max(-0.8, min(slope, 0.8))
    fallen = _fallen(moment, thing, _TREE_FALL_TICKS)
    return figure._replace(angle=figure.angle + lean * fallen, fallen=fallen)


@lru_cache(MAX_INACTIVE)  # Thousands may be in view, and they are the same on every frame.
def _standing_plant(model: Model, number: int, x: float, y: float) -> Figure:
    """A tree or a rock. Each is mirrored and sized by its id, so that neighbours differ."""
    angle, facing = (pi, -1.0) if number * 7 % 13 > 6 else (0.0, 1.0)
    return Figure(model, number, NEUTRAL, x, y, angle, facing, size=_TREE_SIZES[number % 5])


def _fallen(moment: Moment, thing: ThingView, ticks: float) -> float:
    return min(max(moment.time - thing.wrecked_tick, 0.0) / ticks, 1.0) ** 2


def _deck(moment: Moment, ship: ThingView, field: AirfieldView) -> DeckParts:
    def ahead(x: float) -> float:
        return (x - ship.x) * ship.facing

    # Between two ticks the hook lags as far behind as the jet that it hangs from.
    things = moment.scene.things if field.caught_wire >= 0 else []
    jets = [thing for thing in things if thing.airplane and thing.airplane.airfield == ship.id]
    jet = min(jets, key=lambda jet: abs(jet.x - field.hook_x), default=ship)
    hook = field.hook_x + moment.pose(jet)[0] - jet.x, field.deck_y + 0.2
    hangar = ahead(field.hangar_x), field.hangar_depth_m, field.elevator * field.hangar_depth_m
    catapults = list(zip(map(ahead, field.catapults_x), field.deflectors, strict=True))
    return DeckParts(*hangar, catapults, list(map(ahead, field.wires_x)), field.caught_wire, hook)


def _runway(moment: Moment, runway: ThingView) -> RunwayParts:
    terrain, half_m = moment.scene.terrain, runway.model.length_m / 2
    first, end = terrain.segment(runway.x - half_m), terrain.segment(runway.x + half_m) + 2
    level = np.abs(profile_of(terrain).heights[first:end] - runway.y) < _PAVING_BREAKS_M
    edges = (np.flatnonzero(np.diff(level, prepend=False, append=False)) + first - 0.5) * SPACING_M
    paving = list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))
    return RunwayParts(runway.airfield.hangar_x if runway.airfield else runway.x, paving)
