"""What stood on the ground settles, falls or burns."""

import pytest

from sim.events import NO_MODEL, ON_WATER, Kind
from sim.units import NEVER
from sim.weapons.blasts import dig
from tests.support.worlds import deaths, destroy, every, let_go, of_kind, run, the, thing, world_of


def dug(model, half_displacement_m, x=6000, ground=60.0, **place):
    world = world_of(thing(model, x, **place), ground=ground)
    run(world, 0.5)
    dig(world, 6000.0, 41.0, half_displacement_m, NO_MODEL)
    return world


def only_prop(world):
    (prop,) = world.inactive.everything()
    return prop


@pytest.mark.parametrize("half_displacement_m", [-4.0, 4.0])
@pytest.mark.parametrize(
    ("x", "felled"), [(6000, True), (6036, False), (6041.5, False), (6100, False)]
)
def test_a_tree_goes_with_the_ground_and_is_felled_where_that_moves_much(
    x, felled, half_displacement_m
):
    world = dug("oak", half_displacement_m, x)
    tree = only_prop(world)
    assert (tree.y, tree.wrecked_tick != NEVER) == (world.terrain.height(tree.x), felled)


@pytest.mark.parametrize(("x", "shatters"), [(6000, True), (6036, False)])
def test_a_rock_shatters_into_rubble(x, shatters):
    world = dug("boulder", -4.0, x)
    assert (world.inactive.count, bool(every(world, "rubble"))) == (not shatters, shatters)


@pytest.mark.parametrize(("x", "burns"), [(6020, True), (6100, False)])
def test_a_bomb_sets_fire_to_the_trees_around_it(x, burns):
    world = world_of(thing("oak", x))
    let_go(world, "bomb_500", 6000, 25)
    assert len(of_kind(run(world, 1), Kind.IGNITE)) == burns
    assert (only_prop(world).burnt_tick != NEVER) == burns


@pytest.mark.parametrize("half_displacement_m", [-4.0, 4.0])
@pytest.mark.parametrize("model", ["house", "light_flak", "light_tank", "riflemen"])
def test_what_stands_settles_into_a_hole_and_rises_with_a_mound(model, half_displacement_m):
    world = dug(model, half_displacement_m)
    run(world, 2)
    assert the(world, model).alive()
    assert the(world, model).y == pytest.approx(60.0 + 2.0 * half_displacement_m)


def test_a_fall_takes_time():
    world = dug("house", -10.0)
    run(world, 0.5)
    assert 50.0 < the(world, "house").y < 59.0


@pytest.mark.parametrize(
    ("ground", "half_displacement_m", "cause"), [(60.0, -20.0, "fell"), (3.0, -4.0, "drowned")]
)
def test_a_long_fall_or_a_flood_is_fatal(ground, half_displacement_m, cause):
    world = dug("light_tank", half_displacement_m, ground=ground)
    tank = the(world, "light_tank")
    assert deaths(run(world, 3), tank) == [cause]


def test_a_pickup_on_the_ground_settles_and_one_in_the_air_does_not():
    lying, hanging = dug("ammo_crate", -4.0), dug("ammo_crate", -4.0, y=100)
    for world in (lying, hanging):
        run(world, 0.5)
    crate = the(lying, "ammo_crate")
    assert crate.y - crate.model.half_height_m == pytest.approx(52.0)
    assert the(hanging, "ammo_crate").y == 100.0


def test_what_was_given_a_height_ignores_the_ground():
    assert only_prop(dug("oak", -4.0, y=60)).y == 60.0


def test_a_cold_wreck_settles_too():
    world = world_of(thing("light_tank", 6000))
    destroy(world, the(world, "light_tank"))
    run(world, 1)
    dig(world, 6000.0, 22.0, -4.0, NO_MODEL)
    assert only_prop(world).y == pytest.approx(12.0)


def test_a_saved_world_keeps_its_own_ground_and_trees():
    world = world_of(thing("oak", 6000))
    saved = world.clone()
    dig(world, 6000.0, 22.0, -4.0, NO_MODEL)
    assert (saved.terrain.height(6000.0), only_prop(saved).y) == (20.0, 20.0)
    assert saved.inactive.digest(world.ruleset) != world.inactive.digest(world.ruleset)


@pytest.mark.parametrize(("ground", "flooded"), [(3.0, True), (20.0, False)])
def test_a_shot_into_a_flooded_hole_splashes(ground, flooded):
    world = dug("oak", -4.0, x=100, ground=ground)
    let_go(world, "cannon_20", 6000, 50, vy=-500)
    (blast,) = of_kind(run(world, 0.5), Kind.BLAST)
    assert (blast.label == ON_WATER) == flooded
