"""What becomes of a combatant once it is destroyed: it falls, sinks, or burns where it stood."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.events import NO_MODEL, ON_GROUND, ON_THING, ON_WATER, Kind
from sim.limits import MAX_INACTIVE, MAX_WRECKS_PER_BLOCK
from sim.things import chunk, movers
from sim.things.prop import Prop
from sim.trig import clamp, toward, wrap
from sim.units import AIR, GRAVITY_MPS2, NEUTRAL, SEA, TICK_S
from sim.weapons import blasts

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World

# A ruined runway stays active for as long as a jet could still be taking off from it.
_LAST_TAKE_OFF_TICKS: Final = 600

# These are too long to follow the ground under their middle, and too large to be cleared away.
_SPANS: Final = ("bridge", "runway")


def break_up(thing: Combatant, world: World) -> None:
    model = thing.model
    if model.type not in ("infantry", "parachutist"):
        debris = world.setup.catalogue.rubble if model.speed_mps == 0.0 else None
        count = int(clamp(model.length_m / 5.0, 3.0, 9.0))
        y = thing.centre_y() + 1.0
        speed_mps = world.tuning.debris.wreck_mps
        chunk.scatter(world, debris or world.setup.catalogue.scrap, count, thing, y, speed_mps)


def decay(wreck: Combatant, world: World) -> None:
    age, tuning = world.tick - wreck.wrecked_tick, world.tuning.debris
    if age == tuning.burst_delay_ticks:
        _burst(wreck, world)
    if wreck.model.domain == AIR:
        _fall(wreck, world, age < tuning.burst_delay_ticks)
    elif wreck.model.domain == SEA:
        _sink(wreck, world)
        if age > tuning.sinking_ticks:
            world.remove(wreck)
    else:
        if wreck.model.type not in _SPANS:
            movers.settle(wreck, world.terrain.height(wreck.x))
        is_runway = wreck.model.type == "runway"
        cooling_ticks = i64(_LAST_TAKE_OFF_TICKS) if is_runway else tuning.burst_delay_ticks
        if age > cooling_ticks and wreck.vy == 0.0:
            _go_cold(wreck, world)


def _burst(wreck: Combatant, world: World) -> None:
    model = wreck.model
    if model.burst_m > 0.0:
        world.report(Kind.BURST, wreck).value = model.burst_m
        x, y = wreck.x, wreck.centre_y()
        blow = blasts.Blow(NEUTRAL, wreck.killer, NO_MODEL, "burst")
        blasts.shock(world, x, y, model.burst_m, model.burst_damage, blow)
        blasts.scorch(world, x, y, model.burst_m * 0.6)
        ember, tuning = world.setup.catalogue.ember, world.tuning.debris
        chunk.scatter(world, ember, tuning.burst_chunks, wreck, y, tuning.burst_mps)


def _fall(wreck: Combatant, world: World, yet_to_burst: bool) -> None:
    tuning = world.tuning.debris
    wreck.vx -= wreck.vx * tuning.wreck_drag * TICK_S
    wreck.vy -= (GRAVITY_MPS2 + wreck.vy * 0.1) * TICK_S
    wreck.x += wreck.vx * TICK_S
    wreck.y += wreck.vy * TICK_S
    wreck.angle = wrap(wreck.angle - wreck.facing * 22.0 / wreck.model.length_m * TICK_S)
    aboard = _strikes_a_deck(wreck, world)
    if not aboard and not world.terrain.covers(wreck.x, wreck.y):
        return
    ground_y = world.terrain.height(wreck.x)
    if not aboard:
        wreck.y = max(ground_y, 0.0)
    if yet_to_burst:
        _burst(wreck, world)
    if wreck.model.type not in ("balloon", "parachutist"):
        surface = ON_THING if aboard else ON_WATER if ground_y < 0.0 else ON_GROUND
        world.report(Kind.CRASH, wreck).label = surface
        if surface == ON_GROUND:
            radius_m = min(wreck.model.length_m * 0.5, 24.0)
            blasts.dig(world, wreck.x, radius_m, radius_m * -0.08, NO_MODEL)
        if surface != ON_WATER:
            scrap = world.setup.catalogue.scrap
            chunk.scatter(world, scrap, tuning.crash_chunks, wreck, wreck.y + 1.0, tuning.crash_mps)
    world.remove(wreck)


def _strikes_a_deck(wreck: Combatant, world: World) -> bool:
    cell = world.grid.cells[world.grid.cell(wreck.x)]
    if cell.ships == 0:
        return False
    for ship in cell.things:
        if (
            ship.domain == SEA
            and ship.model.type == "carrier"
            and ship.gap_to(wreck.x, wreck.y) == 0.0
        ):
            return True
    return False


def _sink(wreck: Combatant, world: World) -> None:
    movers.sail(wreck, world, 0.0)
    if wreck.y > world.terrain.height(wreck.x):
        wreck.vy = toward(wreck.vy, -world.tuning.debris.sinking_mps, 0.5 * TICK_S)
        wreck.y += wreck.vy * TICK_S
        wreck.angle = wrap(wreck.angle + wreck.facing * 2.0 / wreck.model.length_m * TICK_S)


def _go_cold(wreck: Combatant, world: World) -> None:
    """It joins the inactive things under the same id, and costs nothing from then on."""
    world.remove(wreck)
    patch = world.inactive.patches[world.inactive.patch_number(wreck.x)]
    older = [prop for prop in patch.props if prop.model.domain and not prop.anchored]
    if len(older) >= MAX_WRECKS_PER_BLOCK:
        world.inactive = world.inactive.replacing(older[0], None)
    if world.inactive.count < MAX_INACTIVE:
        prop = Prop(wreck.id, wreck.model, wreck.side)
        prop.copy(wreck)
        prop.gone = False
        prop.vx = 0.0
        prop.remember_pose()
        prop.anchored = wreck.model.type in _SPANS
        prop.wrecked_tick = wreck.wrecked_tick
        world.inactive = world.inactive.with_all([prop])
