"""Changes from outside the rules. Each is checked whole before any of it is applied."""

from typing import Final

from sim import limits
from sim.setup.placements import read_things
from sim.setup.table import Fault, SetupError, Table
from sim.terrain.ground import SPACING_M
from sim.things import chunk
from sim.things.airplane import Airplane
from sim.things.combatant import Combatant
from sim.things.prop import Prop
from sim.things.thing import Thing
from sim.weapons import blasts
from sim.weather import DIALS
from sim.world import World

_EDITS: Final = ("chunks", "add", "move", "remove", "ground", "weather")


def apply_edit(world: World, data: object) -> None:
    """Raises SetupError, with nothing changed, for an edit that is not well formed."""
    faults: list[Fault] = []
    table = Table(data, (), faults)
    edit = table.choice("edit", _EDITS)
    world.prepare()
    if edit == "chunks":
        _spew(world, table)
    elif edit == "add":
        placements = read_things(table.table("thing"), world.setup.catalogue, world.setup.groups)
        _accept(table)
        for placement in placements:
            world.place(placement)
    elif edit in ("move", "remove"):
        _move_or_remove(world, table, edit == "move")
    elif edit == "ground":
        _reshape(world, table)
    elif edit == "weather":
        dial = table.choice("dial", DIALS) or "hour"
        level = table.number("level", DIALS[dial][0], DIALS[dial][1])
        _accept(table)
        world.weather.turn(dial, level, 0)
    else:
        raise SetupError(faults)


def _accept(table: Table) -> None:
    table.finish()
    if table.faults:
        raise SetupError(table.faults)


def _place(table: Table) -> tuple[float, float]:
    x = table.number("x", -limits.FARTHEST_M, limits.FARTHEST_M)
    return x, table.number("y", limits.LOWEST_GROUND_M, limits.HIGHEST_PLACE_M)


def _spew(world: World, table: Table) -> None:
    x, y = _place(table)
    vx, vy = table.number("vx", -500.0, 500.0, 0.0), table.number("vy", -500.0, 500.0, 0.0)
    count = table.whole("count", 1, limits.MAX_CHUNKS_PER_EDIT, 1)
    _accept(table)
    ember = world.setup.catalogue.ember
    if ember is not None:
        y = max(y, world.terrain.surface(x) + 1.0)
        for _ in range(count):
            sideways = world.debris_rng.spread(28.0)
            chunk.throw(world, ember, x, y, vx + sideways, vy + world.debris_rng.between(5.0, 40.0))


def _reshape(world: World, table: Table) -> None:
    first = table.whole("first", 0, world.terrain.points - 1)
    most = min(limits.MAX_POINTS_PER_EDIT, world.terrain.points - first)
    heights = table.numbers("heights", limits.LOWEST_GROUND_M, limits.HIGHEST_GROUND_M, most)
    _accept(table)
    world.reshape(world.terrain.reshaped(first, heights, False))
    left_x, right_x = float(first - 1) * SPACING_M, float(first + len(heights)) * SPACING_M
    blasts.resettle(world, left_x, right_x, False)


def _move_or_remove(world: World, table: Table, moving: bool) -> None:
    """A thing that is no longer there is no fault: it may have been shot down a moment ago."""
    id = table.whole("id", 1, 1 << 40)
    x, y = _place(table) if moving else (0.0, 0.0)
    _accept(table)
    thing = world.thing(id)
    if thing is None:
        for prop in world.inactive.everything():
            if prop.id == id:
                world.inactive = world.inactive.replacing(prop, None)
                if moving:
                    world.inactive = world.inactive.with_all([_moved_prop(world, prop, x, y)])
    elif moving:
        _move(world, thing, x, y)
    elif isinstance(thing, Combatant) and thing.alive():
        world.withdraw(thing)
    else:
        world.remove(thing)


def _moved_prop(world: World, prop: Prop, x: float, y: float) -> Prop:
    moved = prop.changed()
    ground_y = world.terrain.height(x)
    moved.anchored = y > ground_y + 1.0
    moved.x, moved.y = x, y if moved.anchored else ground_y
    moved.remember_pose()
    return moved


def _move(world: World, thing: Thing, x: float, y: float) -> None:
    if isinstance(thing, Airplane) and not thing.in_control():
        return  # It goes where its airfield goes.
    thing.x, thing.y = x, y
    thing.remember_pose()
    if isinstance(thing, Combatant) and thing.alive():
        thing.placement = thing.placement.at(x)
        thing.placement.y = y if y > world.terrain.surface(x) + 1.0 else None
        world.grid.refile(thing)
        thing.forget_ground()
        world.reshape(world.terrain)  # So that it looks down.
