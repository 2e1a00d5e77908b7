"""What holds for every model in the catalogue."""

import math

import pytest

from sim.queries import digests_of
from sim.setup.models import THING_TYPES, WEAPON_TYPES
from sim.things.thing import Thing
from tests.support.worlds import catalogue_data, destroy, run, thing, world_of

# The map's two ends, a peak, the open sea, the sky, and deep inside a hill.
PLACES = [{"x": 0}, {"x": 2000}, {"x": 500}, {"x": 1500}, {"x": 900, "y": 700}, {"x": 500, "y": 5}]


def island(x):
    return max(-50.0, 300.0 - abs(x - 500) * 0.7)


def everything_in(world):
    return [*world.active, *world.inactive.everything()]


def test_the_catalogue_has_every_type_and_three_models_of_each_type_of_thing():
    assert set(catalogue_data()) == {*THING_TYPES, *WEAPON_TYPES, "tuning"}
    assert min(len(catalogue_data()[type]) for type in THING_TYPES) >= 3
    assert len(catalogue_data()["tree"]) > 20


@pytest.mark.parametrize("type", THING_TYPES)
def test_any_thing_can_stand_anywhere_and_be_destroyed_there(type):
    rows = [{"model": model, **place} for model in catalogue_data()[type] for place in PLACES]
    world = world_of(*rows, ground=island, length_m=2000)
    placed = [it for it in everything_in(world) if it.model.type == type]
    assert all(isinstance(it, Thing) for it in placed)
    for row in rows:
        assert any(
            (it.model.name, it.x, it.y) == (row["model"], row["x"], row.get("y", it.y))
            for it in placed
        )
    run(world, 1)
    twin = world.clone()
    for each in (world, twin):
        each.prepare()
        destroy(each, *each.combatants)
        run(each, 0.5)
    assert digests_of(twin) == digests_of(world)
    assert all(math.isfinite(it.x + it.y + it.angle) for it in everything_in(world))


@pytest.mark.parametrize(
    "model", ["house", "heavy_flak", "oak", "boulder", "repair_kit", "frigate"]
)
def test_what_is_given_a_height_stays_there(model):
    world = world_of(thing(model, 6000, y=300))
    run(world, 2)
    assert [it.y for it in everything_in(world) if it.model.name == model] == [300.0]


def test_each_thing_is_in_the_lists_that_suit_it():
    world = world_of(*(thing(model, 6000) for model in ("oak", "boulder", "repair_kit", "house")))

    def names(things):
        return [it.model.name for it in things]

    assert names(world.inactive.everything()) == ["oak", "boulder"]
    assert names(world.active) == ["repair_kit", "house", "kestrel"]
    assert names(world.combatants) == ["house", "kestrel"]
