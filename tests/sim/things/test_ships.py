"""What sets apart carriers, warships, cargo ships and submarines."""

import pytest

from sim.events import Kind
from sim.units import SEA, TICK_RATE, UNDERSEA
from tests.support.worlds import (
    destroy,
    every,
    friend,
    is_hurt,
    let_go,
    of_kind,
    run,
    the,
    thing,
    world_of,
)

DEEP = -60.0


def shore(x):
    """Land to the west of 6,000 m."""
    return max(DEEP, min((6000 - x) * 0.2, 20.0))


def test_a_warship_goes_about():
    world = world_of(friend("frigate", 6000, orders="move to 5000"), ground=DEEP)
    run(world, 6)
    assert the(world, "frigate").vx < 0.0
    assert the(world, "frigate").facing == -1.0


def test_a_ship_keeps_to_deep_water():
    world = world_of(thing("patrol_boat", 6300, orders="move to 5000"), ground=shore)
    run(world, 30)
    boat = the(world, "patrol_boat")
    assert boat.x < 6150
    assert world.terrain.height(boat.x - boat.model.half_length_m) < -3.0


@pytest.mark.parametrize(("x", "shelled"), [(5700, True), (4000, False)])
def test_a_warship_shells_the_shore_within_its_range(x, shelled):
    world = world_of(thing("frigate", 6500), friend("warehouse", x), ground=shore)
    target = the(world, "warehouse")
    run(world, 25, until=lambda: is_hurt(target))
    assert is_hurt(target) == shelled


@pytest.mark.parametrize(("goal_x", "lands"), [(5000, True), (6150, False)])
def test_a_cargo_ship_puts_its_cargo_on_the_beach(goal_x, lands):
    world = world_of(thing("landing_ship", 6200, orders=f"move to {goal_x}"), ground=shore)
    run(world, 35)
    tanks = every(world, "light_tank")
    assert len(tanks) == the(world, "landing_ship").model.cargo_count * lands
    assert all(tank.alive() and tank.y > 0.0 and tank.vx < 0.0 for tank in tanks)


def test_a_submarine_is_safe_from_guns_until_it_surfaces():
    world = world_of(thing("coastal_sub", 6000), ground=DEEP)
    boat = the(world, "coastal_sub")
    period_s = boat.model.period_ticks / TICK_RATE
    for seconds, domain in ((period_s, UNDERSEA), (period_s * 1.6, SEA)):
        run(world, seconds)
        let_go(world, "cannon_30", boat.x, 40, vy=-500)
        run(world, 0.5)
        assert (boat.domain, is_hurt(boat)) == (domain, domain == SEA)


@pytest.mark.parametrize(("side", "attacked"), [("blue", True), ("red", False)])
def test_a_submarine_torpedoes_enemy_ships(side, attacked):
    world = world_of(thing("coastal_sub", 6400), thing("freighter", 6000, side=side), ground=DEEP)
    freighter = the(world, "freighter")
    run(world, 15)
    assert is_hurt(freighter) == attacked


def test_a_destroyed_ship_sinks_out_of_the_world():
    world = world_of(thing("frigate", 6000), ground=DEEP)
    frigate = the(world, "frigate")
    destroy(world, frigate)
    run(world, 12)
    assert (frigate.y < -10.0, frigate.gone) == (True, False)
    run(world, 15)
    assert frigate.gone


@pytest.mark.parametrize(("model", "bursts"), [("oil_tanker", True), ("freighter", False)])
def test_a_tanker_takes_its_escort_with_it(model, bursts):
    world = world_of(thing(model, 6000), thing("patrol_boat", 6070), ground=DEEP)
    boat = the(world, "patrol_boat")
    destroy(world, the(world, model))
    assert bool(of_kind(run(world, 1), Kind.BURST)) == bursts
    assert boat.alive() != bursts
