"""Makes figures of the active things in a scene."""

from math import floor, pi, sin

import numpy as np

from flight.session.moment import Moment
from sim.phases import Phase
from sim.scene import AirfieldView, ThingView
from sim.setup.models import WEAPON_TYPES
from sim.terrain.ground import SPACING_M
from sim.units import NEVER, TICK_RATE, TICK_S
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
OVERHANG_M = 70.0

# Below this zoom, projectiles and chunks are left out.
_FAR_ZOOM, _TINY_TYPES = 0.3, frozenset((*WEAPON_TYPES, "chunk"))

# A tracer is half as long at first, or its tail would reach back through the gun.
_SHORT_TRACER_TICKS = 1.5

_MAX_STEP_M = 20.0  # Nothing flies this far in one tick.
_PAVING_BREAKS_M = 0.6  # Where the ground has moved further than this.


def figures_in(moment: Moment, region: Region) -> list[Figure]:
    things = region.cull(_in_view(region, moment.scene.things))
    if region.zoom < _FAR_ZOOM:
        things = [thing for thing in things if thing.model.type not in _TINY_TYPES]
    return [figure_of(moment, thing) for thing in things]


def figure_of(moment: Moment, thing: ThingView, moves: bool = True) -> Figure:
    model, type = thing.model, thing.model.type
    x, y, angle = moment.pose(thing) if moves else (thing.x, thing.y, thing.angle)
    if type == "cannon":
        size = 0.5 if thing.born_tick >= moment.time - _SHORT_TRACER_TICKS else 1.0
        return Figure(model, thing.id, thing.side, x, y, angle, 1.0, Wear.CLEAN, size)
    if type == "chunk":
        return Figure(model, thing.id, thing.side, x, y, -x / model.length_m * model.bounce)

    if thing.airplane and abs(thing.x - thing.previous_x) > _MAX_STEP_M:
        x = thing.x  # Its carrier has just gone about, and it must not slide down the deck.
    wrecked, fallen, clearance_m = thing.wrecked_tick != NEVER, 0.0, 0.0
    airfield: DeckParts | RunwayParts | None = None
    if type in FOOTED_TYPES:
        half_m, height = 0.55 * model.length_m, moment.scene.terrain.height
        clearance_m = y - min(height(x - half_m), height(x), height(x + half_m))
    elif type == "balloon":
        clearance_m = y - moment.scene.terrain.surface(x)
    elif type == "bridge" and wrecked:
        fallen = fallen_share(moment, thing, TICK_RATE)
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
        if left - (reach_m := thing.model.length_m / 2 + OVERHANG_M) < thing.x < right + reach_m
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


def fallen_share(moment: Moment, thing: ThingView, ticks: float) -> float:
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
