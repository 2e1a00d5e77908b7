"""What an explosion does to combatants, to the ground and to what stands on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.events import Event, Kind
from sim.terrain.ground import SPACING_M
from sim.things import chunk
from sim.things.prop import Prop
from sim.units import NEUTRAL, NEVER

if TYPE_CHECKING:
    from sim.world import World


@final
@mypyc_attr(acyclic=True)
class Blow:
    """Who is behind some damage. It spares its own side; a neutral blow spares nobody."""

    def __init__(self, side: i64, attacker: i64, weapon: i64, cause: str) -> None:
        self.side = side
        self.attacker = attacker
        self.weapon = weapon
        self.cause = cause


def shock(world: World, x: float, y: float, radius_m: float, damage: float, blow: Blow) -> None:
    """Damage falls off evenly, from all of it at the centre to none at the radius."""
    for thing in world.grid.near(x, radius_m):
        gap_m = thing.gap_to(x, y)
        if gap_m < radius_m and (thing.side != blow.side or blow.side == NEUTRAL):
            felt = damage * (1.0 - gap_m / radius_m)
            thing.hurt(world, felt, blow.attacker, blow.weapon, blow.cause)


def scorch(world: World, x: float, y: float, radius_m: float) -> None:
    """Sets fire to the trees within reach, and blackens the ground."""
    ground_y = world.terrain.height(x)
    if ground_y < 0.0 or y - ground_y > radius_m:
        return
    if not world.terrain.is_burnt(world.terrain.segment(x)):
        world.replace_ground(world.terrain.cratered(x, radius_m, 0.0))
    changes: list[tuple[Prop, Prop | None]] = []
    for prop in world.inactive.between(x - radius_m, x + radius_m):
        if prop.burnt_tick == NEVER and prop.model.type == "tree" and prop.y >= 0.0:
            burning = prop.changed()
            burning.burnt_tick = world.tick
            changes.append((prop, burning))
            world.report(Kind.IGNITE, burning)
    world.inactive = world.inactive.replacing_all(changes)


def dig(world: World, x: float, radius_m: float, half_displacement_m: float, weapon: i64) -> None:
    """Makes a hole or a mound at once."""
    event = Event(world.tick, Kind.CRATER, x, world.terrain.height(x))
    event.weapon, event.value = weapon, radius_m
    event.label = "mound" if half_displacement_m > 0.0 else "hole"
    world.events.append(event)
    world.reshape(world.terrain.cratered(x, radius_m, half_displacement_m))
    resettle(world, x - radius_m - SPACING_M, x + radius_m + SPACING_M, True)


def resettle(world: World, left_x: float, right_x: float, violently: bool) -> None:
    """Sets inactive things down on ground that has moved. Active things find their own way."""
    tuning, rubble = world.tuning.debris, world.setup.catalogue.rubble
    changes: list[tuple[Prop, Prop | None]] = []
    for prop in world.inactive.between(left_x, right_x):
        ground_y = world.terrain.height(prop.x)
        if prop.anchored or ground_y == prop.y:
            continue
        upheaved = violently and abs(ground_y - prop.y) > tuning.upheaval_m
        if upheaved and prop.model.type == "rock":
            changes.append((prop, None))
            chunk.scatter(world, rubble, tuning.rock_chunks, prop, prop.y + 2.0, tuning.rock_mps)
            continue
        moved = prop.changed()
        moved.y = moved.previous_y = ground_y
        if upheaved and moved.wrecked_tick == NEVER:
            moved.wrecked_tick = world.tick
        changes.append((prop, moved))
    world.inactive = world.inactive.replacing_all(changes)
