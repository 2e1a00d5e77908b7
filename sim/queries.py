"""Ways to look at a world without changing it: its scene, samples, digests and fields."""

from typing import Final

from sim.fields import Fields
from sim.scene import ObjectiveView, Scene
from sim.things.airplane import Airplane
from sim.things.deck_cycle import show_wire
from sim.world import World

SUBSYSTEMS: Final = ("terrain", "things", "script", "random")

_USUAL_FLOATS: Final = 14  # For each active thing.
_STREAMS: Final = ("weapons", "minds", "debris", "weather")

Sample = tuple[int, int, int, int, float, float, float, float, float]


def scene_of(world: World) -> Scene:
    scene = Scene(world.tick, world.setup, world.terrain, world.inactive, world.weather.clone())
    for thing in world.active:
        view = thing.view()
        thing.show(view, world)
        scene.things.append(view)
    for thing in world.combatants:
        if isinstance(thing, Airplane):
            show_wire(thing, scene)
    scene.seats = [seat.view(world) for seat in world.seats]
    for number, objective in enumerate(world.setup.objectives):
        status = world.progress.objectives[number]
        text = world.setup.script.objective_texts[number].filled(world)
        scene.objectives.append(ObjectiveView(objective.name, text, status, objective.group))
    scene.outcome = world.progress.outcome or None
    return scene


def samples_of(world: World) -> list[Sample]:
    """Tick, id, model, side, x, y, angle, power and health of all that moves, bar cannon rounds."""
    return [
        (
            world.tick,
            it.id,
            it.model.index,
            it.side,
            it.x,
            it.y,
            it.heading(),
            it.power(),
            it.health_fraction(),
        )
        for it in world.active
        if (it.x != it.previous_x or it.y != it.previous_y or isinstance(it, Airplane))
        and it.model.type != "cannon"
    ]


def digests_of(world: World) -> list[bytes]:
    """One for each of SUBSYSTEMS."""
    things = Fields(world.ruleset, room=_USUAL_FLOATS * (len(world.active) + 1))
    script, random = Fields(world.ruleset, room=32), Fields(world.ruleset)
    _things(world, things)
    _script(world, script)
    _random(world, random)
    terrain = world.terrain.digest() + world.inactive.digest(world.ruleset)
    return [terrain, things.digest(), script.digest(), random.digest()]


def fields_of(world: World) -> dict[str, object]:
    """Every digested value, under a path that starts with its subsystem."""
    out = Fields(world.ruleset, named=True)
    out.prefix = "things/"
    _things(world, out)
    out.prefix = "script/"
    _script(world, out)
    _random(world, out)
    out.prefix = "terrain/"
    for prop in world.inactive.everything():
        outer = out.enter(prop.model.name, prop.id)
        prop.fields(out)
        out.prefix = outer
    world.terrain.fields(out)
    return out.by_name


def _things(world: World, out: Fields) -> None:
    out.whole("last_id", world.last_id)
    out.whole("reshaped_tick", world.reshaped_tick)
    for seat in world.seats:
        seat.fields(out)
    for thing in world.active:
        outer = out.enter(thing.model.name, thing.id)
        thing.fields(out)
        out.prefix = outer


def _script(world: World, out: Fields) -> None:
    out.whole("tick", world.tick)
    out.real("visibility", world.visibility)
    world.weather.fields(out)
    world.progress.fields(out, world.setup.script)


def _random(world: World, out: Fields) -> None:
    for number, rng in enumerate(world.rng):
        out.prefix = f"random/{_STREAMS[number]}/"
        rng.fields(out)
