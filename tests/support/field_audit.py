"""Nudges each field of every sort of thing in turn, to find any that saving or digests forget.

It needs `vars()`, so it runs on the interpreted engine, as a module, and prints what it finds.
"""

import json

from sim.fields import Fields
from sim.rulesets import RULESETS
from sim.setup.models import Weapon
from sim.units import RULESET
from sim.weapons.projectiles import launch
from tests.support.chaos import random_commands, started
from tests.support.worlds import jet_of, run, world_of

# Worked out afresh when they are needed.
CACHES = {"first_cell", "last_cell", "filed_from_x", "filed_to_x", "filed_kinds"}
CACHES |= {"settled", "footing_x", "footing_y", "footing_rise_m", "_fingerprint"}

# Kept only so that a picture can be drawn between two ticks.
FOR_DRAWING = {"previous_x", "previous_y", "previous_angle", "previous_roll"}


def zoo():
    world = world_of()
    models = [model for model in world.setup.catalogue.models if not isinstance(model, Weapon)]
    world = world_of(*({"model": model.name, "x": 4000} for model in models))
    for weapon in world.setup.catalogue.weapons.values():
        launch(world, weapon, jet_of(world), 10.0, 500.0, 0.0, 0)
    return [*world.active, *world.inactive.everything(), *world.seats]


def parts_of(thing):
    """Ways from a thing, or from its clone, to each part that has state of its own."""
    yield lambda it: it
    if getattr(thing, "turrets", None):
        yield lambda it: it.turrets[0]
    if hasattr(thing, "stores"):
        yield lambda it: it.stores


def digest(thing):
    out = Fields(RULESETS[RULESET])
    thing.fields(out)
    return out.digest()


def nudged(value):
    if isinstance(value, bool):
        return not value
    return value + "x" if isinstance(value, str) else value + 1


def audit(things):
    found = {"classes": set(), "not_copied": set(), "not_digested": set(), "not_floats": set()}
    for thing in things:
        for reach in parts_of(thing):
            part = reach(thing)
            found["classes"].add(type(part).__name__)
            for name, value in list(vars(part).items()):
                if isinstance(value, int | float | str) and name not in CACHES | {"number"}:
                    before = digest(thing)
                    setattr(part, name, nudged(value))
                    if getattr(reach(thing.clone()), name) != nudged(value):
                        found["not_copied"].add(f"{type(part).__name__}.{name}")
                    if digest(thing) == before and name not in FOR_DRAWING:
                        found["not_digested"].add(f"{type(part).__name__}.{name}")
                    setattr(part, name, value)
    return found


def not_floats(worlds):
    """An int in a float's place would be a float on the compiled engine, and part ways."""
    for world in worlds:
        for thing in world.active:
            blank = type(thing)(thing.id, thing.model, thing.side)
            for name, value in vars(thing).items():
                if isinstance(getattr(blank, name), float) and not isinstance(value, float):
                    yield f"{type(thing).__name__}.{name}"


def busy_worlds():
    game = started("battle", 1)
    for tick, command in enumerate(random_commands(1, 1500)):
        game.step([command])
        if tick % 50 == 0:
            yield game.world
    world = started("last-light", 1).world
    for _ in range(20):
        run(world, 0.5, 1)
        yield world


if __name__ == "__main__":
    findings = audit(zoo())
    findings["not_floats"] = set(not_floats(busy_worlds()))
    print(json.dumps({key: sorted(names) for key, names in findings.items()}))
