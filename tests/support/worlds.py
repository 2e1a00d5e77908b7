"""Small worlds for tests: level ground, a few things, and no recording."""

import tomllib
from functools import cache
from pathlib import Path

import flight
from sim.events import Kind
from sim.rulesets import RULESETS
from sim.setup.reader import HEIGHT_STEP_M, read_setup
from sim.terrain.ground import SPACING_M
from sim.units import NOBODY, RULESET, TICK_RATE
from sim.weapons.projectiles import launch
from sim.world import start

# Far from everything else, so that a test of other things is not disturbed by the seat.
BYSTANDER = {"model": "kestrel", "x": 0, "y": 850, "lives": "unlimited", "facing": "west"}


@cache
def catalogue_data():
    return tomllib.loads((Path(flight.__file__).parent / "data/catalogue.toml").read_text())


def setup_data(*things, ground=20.0, length_m=8000, seat=BYSTANDER, **keys):
    """`ground` is a height, or a function from x to one. `seat` is a table or a list of them."""
    height_at = ground if callable(ground) else lambda x: ground
    points = int(length_m / SPACING_M) + 1
    steps = [round(height_at(point * SPACING_M) / HEIGHT_STEP_M) for point in range(points)]
    return {
        "heights": [now - before for before, now in zip([0, *steps], steps, strict=False)],
        "catalogue": catalogue_data(),
        "seat": seat if isinstance(seat, list) else [seat],
        "thing": list(things),
        **keys,
    }


def world_of(*things, seed=1, ruleset=RULESET, **keys):
    data = setup_data(*things, **keys)
    if not RULESETS[ruleset].catalogue_has_tuning:
        data["catalogue"] = {type: it for type, it in data["catalogue"].items() if type != "tuning"}
    return start(read_setup(data, seed, ruleset))


def run(world, seconds, command=0, until=None):
    """Steps with one command held, stopping early once `until()` holds. Returns the events."""
    events = []
    for _ in range(round(seconds * TICK_RATE)):
        events += world.step([command] * len(world.seats))
        if until is not None and until():
            break
    return events


def jet_of(world, seat=0):
    return world.thing(world.seats[seat].jet)


def every(world, model):
    """The active things of one model, wrecks included."""
    return [each for each in world.active if each.model.name == model and not each.gone]


def the(world, model):
    (only,) = every(world, model)
    return only


def of_kind(events, kind):
    return [event for event in events if event.kind is kind]


def catalogue_with(name, **changes):
    """For `catalogue=`: the game's own, with some of one model's numbers changed."""
    return {
        type: {**models, name: models[name] | changes} if name in models else models
        for type, models in catalogue_data().items()
    }


def thing(model, x, **keys):
    return {"model": model, "x": x, **keys}


def friend(model, x, **keys):
    return thing(model, x, side="blue", **keys)


def let_go(world, weapon, x, y, vx=0.0, vy=0.0, *, by=None, at=None):
    """A projectile in flight, fired by the first seat's jet unless `by` names another thing."""
    weapon = world.setup.catalogue.weapons[weapon]
    owner, target = by or jet_of(world), at.id if at else NOBODY
    shot = launch(world, weapon, owner, float(x), float(y), 0.0, target)
    shot.vx, shot.vy = float(vx), float(vy)
    return shot


def destroy(world, *things):
    for victim in things:
        victim.perish(world, "test")


def deaths(events, victim):
    """The causes of its death: one, or none."""
    return [event.label for event in of_kind(events, Kind.KILL) if event.thing == victim.id]


def shots_by(events, shooter):
    return [event for event in of_kind(events, Kind.SHOT) if event.other == shooter.id]


def is_hurt(victim):
    return victim.health < victim.model.health
