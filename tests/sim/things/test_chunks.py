"""Chunks bounce by the slope that they hit, and some burn."""

import math

import pytest

from sim.events import ON_WATER, Kind
from sim.things.chunk import throw
from sim.units import GRAVITY_MPS2, TICK_S
from tests.support.worlds import (
    catalogue_data,
    destroy,
    every,
    is_hurt,
    of_kind,
    run,
    the,
    thing,
    world_of,
)


def toss(world, model, vx=0.0, vy=0.0, above_m=10.0):
    y = world.terrain.surface(6001.0) + above_m
    return throw(world, world.setup.catalogue.by_name[model], 6001.0, y, vx, vy)


def first_bounce(grade, vx, vy, model="scrap"):
    """The chunk as it leaves the ground, and its velocity as it arrived."""
    world = world_of(ground=lambda x: 300.0 + max(-60, min(x - 6000, 60)) * grade)
    chunk = toss(world, model, vx, vy, above_m=2.0)
    while True:
        arriving = (chunk.vx, chunk.vy - GRAVITY_MPS2 * TICK_S)
        if of_kind(world.step([0]), Kind.BOUNCE):
            return chunk, arriving


@pytest.mark.parametrize("grade", [0.0, 0.25, -0.25, 3.0, -3.0])
@pytest.mark.parametrize("vx", [-8.0, 0.0, 8.0])
def test_a_bounce_mirrors_the_speed_into_the_slope_and_keeps_most_of_that_along_it(grade, vx):
    def along_and_out(vx, vy):
        slope = math.atan(grade)
        cos, sin = math.cos(slope), math.sin(slope)
        return vx * cos + vy * sin, vy * cos - vx * sin

    chunk, arriving = first_bounce(grade, vx, -60.0)
    along, out = along_and_out(*arriving)
    expected = (along * catalogue_data()["tuning"]["debris"]["skid"], -out * chunk.model.bounce)
    assert along_and_out(chunk.vx, chunk.vy) == pytest.approx(expected)


def test_flat_ground_sends_a_chunk_up_shallow_ground_aside_and_steep_ground_on_down():
    flat, shallow, steep = (first_bounce(grade, 0.0, -40.0)[0] for grade in (0.0, 0.25, 3.0))
    assert flat.vx == 0.0 < flat.vy
    assert shallow.vx < 0.0 < shallow.vy
    assert max(steep.vx, steep.vy) < 0.0


def test_a_chunk_thrown_at_a_cliff_comes_back():
    assert first_bounce(3.0, 60.0, 0.0)[0].vx < 0.0


def test_a_chunk_comes_to_rest_on_the_ground_and_then_burns_out():
    world = world_of()
    chunk = toss(world, "rubble", above_m=4.0)
    run(world, 2)
    assert (chunk.vx, chunk.vy, chunk.y, chunk.gone) == (0.0, 0.0, 20.0, False)
    run(world, 2)
    assert chunk.gone


def test_the_sea_swallows_a_chunk():
    world = world_of(ground=-30.0)
    chunk = toss(world, "ember")
    assert [splash.label for splash in of_kind(run(world, 1.5), Kind.BOUNCE)] == [ON_WATER]
    assert chunk.gone


@pytest.mark.parametrize(("model", "burns"), [("ember", True), ("rubble", False)])
def test_a_flaming_chunk_burns_what_it_lies_by(model, burns):
    world = world_of(thing("oak", 6002), thing("house", 6000))
    house = the(world, "house")
    toss(world, model, above_m=0.5)
    assert len(of_kind(run(world, 2), Kind.IGNITE)) == burns
    assert is_hurt(house) == burns


@pytest.mark.parametrize(
    ("model", "debris"), [("house", {"rubble"}), ("light_tank", {"scrap"}), ("riflemen", set())]
)
def test_what_is_destroyed_throws_chunks_of_its_own_stuff(model, debris):
    world = world_of(thing(model, 6000))
    destroy(world, the(world, model))
    assert {name for name in ("rubble", "scrap") if every(world, name)} == debris
