"""What sets apart tanks, trucks, trains, infantry and the bridges that they cross."""

import math
from itertools import pairwise

import pytest

from sim.events import NO_MODEL, Kind
from sim.weapons.blasts import dig
from tests.support.worlds import (
    deaths,
    destroy,
    every,
    friend,
    is_hurt,
    of_kind,
    run,
    the,
    thing,
    world_of,
)

EASTWARD = {"facing": "east", "orders": "move to 7500"}


def gorge(floor_y):
    return lambda x: floor_y if abs(x - 6100) < 40 else 20.0


def drive(model, seconds, *others, **keys):
    world = world_of(thing(model, 6000, **EASTWARD), *others, **keys)
    vehicle = every(world, model)[0]
    run(world, seconds)
    return vehicle


@pytest.mark.parametrize("grade", [-0.3, 0.0, 0.3])
def test_a_vehicle_lies_along_the_slope(grade):
    truck = drive("supply_truck", 8, ground=lambda x: 200.0 + max(-400, min(x - 6000, 400)) * grade)
    assert truck.x > 6040
    assert truck.y == pytest.approx(200.0 + (truck.x - 6000) * grade, abs=0.1)
    assert truck.angle == pytest.approx(math.atan(grade), abs=0.02)
    assert (truck.vx < truck.model.speed_mps * 0.9) == (grade > 0.0)


@pytest.mark.parametrize(("beyond_y", "stops"), [(-30.0, True), (80.0, True), (20.0, False)])
def test_a_vehicle_stops_short_of_water_and_of_a_cliff(beyond_y, stops):
    truck = drive("supply_truck", 14, ground=lambda x: 20.0 if x < 6100 else beyond_y)
    assert truck.alive()
    assert (truck.x < 6100) == stops


def test_a_convoy_pulls_up_in_line():
    world = world_of(thing("supply_truck", 6000, count=4, spacing_m=40, orders="move to 5900"))
    run(world, 20)
    trucks = every(world, "supply_truck")
    assert trucks[0].x == pytest.approx(5900, abs=12)
    assert all(5.0 < behind.x - ahead.x < 30.0 for ahead, behind in pairwise(trucks))


def test_a_parked_friend_holds_nobody_up():
    assert drive("light_tank", 12, thing("light_tank", 6050, facing="east")).x > 6100


def test_a_patrol_turns_about_at_each_end():
    world = world_of(thing("supply_truck", 6000, route=[5940, 6060]))
    truck, facings = the(world, "supply_truck"), []
    for _ in range(25):
        run(world, 1)
        assert 5920 < truck.x < 6080
        facings.append(truck.facing)
    assert sum(before != now for before, now in pairwise(facings)) >= 2


@pytest.mark.parametrize(
    ("other", "halts"),
    [
        (friend("warehouse", 6400), True),
        (thing("warehouse", 6400), False),
        (friend("bunker", 6400), False),
    ],
)
def test_a_tank_halts_to_shell_an_enemy_that_it_can_hurt(other, halts):
    world = world_of(thing("light_tank", 6000, **EASTWARD), other)
    run(world, 10)
    assert (the(world, "light_tank").x < 6020, is_hurt(the(world, other["model"]))) == (
        halts,
        halts,
    )


@pytest.mark.parametrize(
    ("x", "side", "mended"), [(6050, "red", True), (6500, "red", False), (6050, "blue", False)]
)
def test_a_truck_repairs_the_friends_around_it(x, side, mended):
    world = world_of(thing("repair_truck", 6000), thing("house", x, side=side))
    house = the(world, "house")
    house.health = 1.0
    run(world, 10)
    assert house.health == (house.model.health if mended else 1.0)


def test_a_train_brings_its_wagons_which_stop_when_it_is_destroyed():
    world = world_of(thing("diesel_train", 6000, **EASTWARD))
    engine, wagons = the(world, "diesel_train"), every(world, "boxcar")
    offsets = [engine.x - wagon.x for wagon in wagons]
    run(world, 6)
    assert len(wagons) == engine.model.cargo_count
    assert engine.x > 6050
    assert [engine.x - wagon.x for wagon in wagons] == pytest.approx(offsets)
    destroy(world, engine)
    run(world, 5)
    assert [wagon.vx for wagon in wagons] == [0.0] * len(wagons)


@pytest.mark.parametrize(("model", "causes"), [("diesel_train", ["derailed"]), ("light_tank", [])])
def test_a_crater_derails_a_train_where_a_tank_drives_through(model, causes):
    world = world_of(thing(model, 6000, **EASTWARD))
    vehicle = the(world, model)
    dig(world, 6070.0, 22.0, -4.0, NO_MODEL)
    assert deaths(run(world, 14), vehicle) == causes
    assert vehicle.x > 6040


@pytest.mark.parametrize(("orders", "captures"), [("roam", True), ("hold", False)])
def test_infantry_captures_a_building_whole(orders, captures):
    world = world_of(friend("riflemen", 5750, orders=orders), thing("house", 6000))
    squad, house = the(world, "riflemen"), the(world, "house")
    events = run(world, 60, until=lambda: house.side == squad.side)
    assert (house.side == squad.side, len(of_kind(events, Kind.CAPTURE))) == (captures, captures)
    assert not is_hurt(house)


def test_infantry_shoots_at_the_defenders_of_a_building():
    world = world_of(
        friend("riflemen", 6150, orders="hold"), thing("house", 6300), thing("supply_truck", 5950)
    )
    run(world, 15)
    assert is_hurt(the(world, "supply_truck"))


@pytest.mark.parametrize("bridged", [True, False])
def test_a_bridge_carries_vehicles_over_water(bridged):
    bridges = [thing("trestle_bridge", 6100)] * bridged
    truck = drive("supply_truck", 14, *bridges, ground=gorge(-20.0))
    assert (truck.alive(), truck.y, truck.x > 6150) == (True, 20.0, bridged)


def test_what_is_on_a_bridge_goes_down_with_it():
    world = world_of(thing("trestle_bridge", 6100), thing("light_tank", 6100), ground=gorge(-20.0))
    tank = the(world, "light_tank")
    assert not deaths(run(world, 2), tank)
    destroy(world, the(world, "trestle_bridge"))
    assert deaths(run(world, 3), tank) == ["drowned"]


@pytest.mark.parametrize("broken", [True, False])
def test_a_train_runs_off_a_broken_bridge(broken):
    world = world_of(
        thing("trestle_bridge", 6100), thing("diesel_train", 6000, **EASTWARD), ground=gorge(5.0)
    )
    engine = the(world, "diesel_train")
    if broken:
        destroy(world, the(world, "trestle_bridge"))
    assert deaths(run(world, 10), engine) == ["derailed"] * broken
