"""How combatants find one another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.intrinsics import as_float
from sim.terrain.ground import Terrain
from sim.things.grid import kinds_of
from sim.units import BLUE, NEUTRAL, NOBODY, RED

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World

_SIGHT_SAMPLES: Final = 7


def hostile(side: i64, other: i64) -> bool:
    return side != other and side != NEUTRAL and other != NEUTRAL


def id_of(thing: Combatant | None) -> i64:
    return i64(NOBODY) if thing is None else thing.id


def hidden(terrain: Terrain, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a hill stands between two places. A few samples do: a glimpse harms nobody."""
    for sample in range(i64(1), _SIGHT_SAMPLES + 1):
        share = as_float(sample) / (_SIGHT_SAMPLES + 1.0)
        if terrain.buries(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share + 3.0):
            return True
    return False


def nearest_enemy(
    world: World, side: i64, x: float, y: float, range_m: float, domains: i64
) -> Combatant | None:
    if side == NEUTRAL:
        return None
    best: Combatant | None = None
    best_id: i64 = 0
    least = range_m * range_m
    enemy_side: i64 = RED if side == BLUE else BLUE
    kinds = kinds_of(enemy_side, domains)
    for number in range(world.grid.cell(x - range_m), world.grid.cell(x + range_m) + 1):
        if not world.grid.cells[number].kinds & kinds:
            continue
        cell = world.grid.cells[number]
        for index in range(cell.first_foe(side), cell.end_of_foes(side)):
            thing = cell.things[index]
            if thing.domain & domains and thing.side == enemy_side:
                dx, dy = thing.x - x, thing.y - y
                square = dx * dx + dy * dy
                if square < least or (square == least and thing.id < best_id):
                    best, best_id, least = thing, thing.id, square
    return best


def nearest_member(world: World, seeker: Combatant, group: i64, domains: i64) -> Combatant | None:
    """The nearest of a group, however far; with `domains`, only one that is in them."""
    best: Combatant | None = None
    least = 0.0
    if world.progress.alive[group] == 0:
        return None
    for thing in world.combatants:
        if (
            thing is not seeker
            and thing.belongs_to(group)
            and (thing.domain & domains or not domains)
        ):
            distance_m = abs(thing.x - seeker.x)
            if best is None or distance_m < least:
                best, least = thing, distance_m
    return best


def lock_on(world: World, shooter: Combatant, range_m: float, domains: i64) -> Combatant | None:
    """The enemy that a seeker on a pylon would take: the nearest within a cone off the nose."""
    best: Combatant | None = None
    least, cone_rad = range_m, world.tuning.weapons.lock_cone_rad
    for thing in world.grid.near(shooter.x, range_m):
        if thing.domain & domains and hostile(shooter.side, thing.side):
            distance_m = shooter.distance_to(thing)
            if distance_m < least and abs(shooter.off_the_nose(thing.x, thing.y)) < cone_rad:
                best, least = thing, distance_m
    return best
