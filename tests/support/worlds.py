"""Small worlds for tests: level ground, a few things, and no recording."""

import tomllib
from functools import cache
from pathlib import Path

import flight
from sim.setup.reader import HEIGHT_STEP_M, read_setup
from sim.terrain.ground import SPACING_M
from sim.units import RULESET, TICK_RATE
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


def world_of(*things, seed=1, **keys):
    return start(read_setup(setup_data(*things, **keys), seed, RULESET))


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
    return [thing for thing in world.active if thing.model.name == model and not thing.gone]


def the(world, model):
    (thing,) = every(world, model)
    return thing


def of_kind(events, kind):
    return [event for event in events if event.kind is kind]
