"""Ways of getting about that any combatant can use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.trig import PI, toward, wrap
from sim.units import GRAVITY_MPS2, TICK_S

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.things.thing import Thing
    from sim.world import World

_STEP_DOWN_M: Final = 0.6


def settle(thing: Thing, floor_y: float) -> float:
    """Rests on the floor or falls toward it. Returns the speed at which it lands, if it does."""
    if thing.vy == 0.0 and thing.y - floor_y < _STEP_DOWN_M:
        thing.y = floor_y
        return 0.0
    thing.vy -= GRAVITY_MPS2 * TICK_S
    thing.y += thing.vy * TICK_S
    if thing.y > floor_y:
        return 0.0
    landing_mps = -thing.vy
    thing.y = floor_y
    thing.vy = 0.0
    return landing_mps


def stand(thing: Combatant, world: World, floor_y: float) -> None:
    """Settles, and comes to grief by a long fall or deep water."""
    if settle(thing, floor_y) > world.tuning.vehicles.fatal_fall_mps:
        thing.perish(world, "fell")
    elif thing.y < -world.tuning.vehicles.wading_m:
        thing.perish(world, "drowned")


def leaning(thing: Thing, slope_rad: float) -> float:
    """The angle at which it lies along a slope, whichever way it faces."""
    return slope_rad if thing.facing > 0.0 else wrap(slope_rad + PI)


def sail(ship: Combatant, world: World, wanted_mps: float) -> None:
    ship.vx = toward(ship.vx, wanted_mps, world.tuning.ships.acceleration_mps2 * TICK_S)
    ship.x += ship.vx * TICK_S


def sea_room(ship: Combatant, world: World, direction: float) -> bool:
    """Whether there is deep water, on the map, as far ahead as it takes to stop."""
    tuning = world.tuning.ships
    stopping_m = ship.vx * ship.vx / (2.0 * tuning.acceleration_mps2) + 8.0
    ahead_x = ship.x + direction * (ship.model.half_length_m + stopping_m)
    on_the_map = 0.0 < ahead_x < world.terrain.length_m
    return on_the_map and world.terrain.height(ahead_x) < -tuning.shallows_m
