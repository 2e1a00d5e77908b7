"""What sets apart each type that flies with no seat aboard."""

import math

import pytest

from sim.events import Kind
from tests.support.worlds import (
    catalogue_with,
    deaths,
    destroy,
    every,
    friend,
    is_hurt,
    jet_of,
    let_go,
    of_kind,
    run,
    shots_by,
    the,
    thing,
    world_of,
)


def ranges(x):
    return 140.0 + 110.0 * math.sin(x / 230.0) + 25.0 * math.sin(x / 61.0)


def coast(x):
    return 20.0 if x < 6000 else -40.0


@pytest.mark.parametrize(("side", "fight"), [("blue", True), ("red", False)])
def test_fighters_dogfight_with_enemies_only(side, fight):
    world = world_of(thing("viper", 6000, side=side, facing="east"), thing("wasp", 7000))
    viper, wasp = the(world, "viper"), the(world, "wasp")
    events = run(world, 25, until=lambda: not (viper.alive() and wasp.alive()))
    assert bool(shots_by(events, viper)) == fight
    assert (is_hurt(viper) or is_hurt(wasp)) == fight


def test_a_fighter_turns_on_an_enemy_behind_it():
    world = world_of(thing("viper", 6000, facing="east"), friend("stork", 5400, facing="west"))
    stork = the(world, "stork")
    assert deaths(run(world, 40, until=lambda: not stork.alive()), stork) == ["shot"]


@pytest.mark.parametrize("model", ["wasp", "viper", "jackal", "condor", "pelican"])
def test_a_pilot_clears_the_hills_that_a_level_path_would_hit(model):
    low = {"x": 1100, "y": 130, "facing": "east"}
    world = world_of(
        friend(model, **low, route=[7000, 1000]), ground=ranges, seat={"model": "kestrel", **low}
    )
    plane, unflown = the(world, model), jet_of(world)
    events = run(world, 40)
    assert plane.alive()
    assert deaths(events, unflown) == ["ground"]


@pytest.mark.parametrize(("orders", "covers"), [("guard convoy", True), ("move to 100", False)])
def test_a_wingman_goes_for_whoever_threatens_its_ward(orders, covers):
    world = world_of(
        friend("pelican", 5000, y=300, name="convoy", orders="move to 7900"),
        friend("viper", 4850, y=340, orders=orders),
        thing("wasp", 6900, y=300),
    )
    wingman, raider = the(world, "viper"), the(world, "wasp")
    run(world, 12, until=lambda: wingman.target == raider.id)
    assert (wingman.target == raider.id) == covers


def test_a_wingman_keeps_station_on_its_leader():
    world = world_of(
        friend("viper", 700, y=200, orders="guard player"),
        seat={"model": "kestrel", "x": 1000, "y": 400},
    )
    run(world, 30)
    assert the(world, "viper").distance_to(jet_of(world)) < 200.0


@pytest.mark.parametrize(("y", "pilots"), [(300, 1), (50, 0)])
def test_a_pilot_ejects_given_the_height(y, pilots):
    world = world_of(thing("wasp", 6000, y=y))
    wasp = the(world, "wasp")
    destroy(world, wasp)
    assert len(every(world, "pilot")) == pilots
    events = run(world, 12, until=lambda: wasp.gone)
    assert [crash.thing for crash in of_kind(events, Kind.CRASH)] == [wasp.id]
    assert world.terrain.height(wasp.x) < 20.0


@pytest.mark.parametrize(("side", "bombed"), [("blue", True), ("red", False)])
def test_a_bomber_walks_a_stick_across_its_target_from_level_flight(side, bombed):
    orders = "attack works" if bombed else "move to 1000"
    world = world_of(
        thing("condor", 7600, y=320, orders=orders),
        thing("warehouse", 6000, side=side, name="works"),
    )
    bomber, works = the(world, "condor"), the(world, "warehouse")
    events = run(world, 24)
    drops = shots_by(events, bomber)
    assert (len(drops) >= 4, is_hurt(works)) == (bombed, bombed)
    assert all(drop.y > 280 for drop in drops)


def test_a_torpedo_bomber_comes_down_to_the_sea_to_attack():
    world = world_of(
        thing("albatross", 7800, orders="attack prey"),
        friend("freighter", 5000, name="prey"),
        ground=-60.0,
    )
    prey = the(world, "freighter")
    run(world, 45, until=lambda: is_hurt(prey))
    assert is_hurt(prey)


@pytest.mark.parametrize(("zone_x", "lands"), [(5000, True), (7000, False)])
def test_a_transport_drops_troops_at_the_end_of_its_route_who_are_lost_at_sea(zone_x, lands):
    world = world_of(
        friend("pelican", zone_x - 600, y=150, orders=f"move to {zone_x}"), ground=coast
    )
    troops = the(world, "pelican").model.cargo_count
    run(world, 7)
    assert len(every(world, "paratrooper")) == troops
    run(world, 12)
    assert (every(world, "paratrooper"), len(every(world, "riflemen"))) == ([], troops * lands)


def test_a_transport_leaves_the_map_once_its_errand_is_done():
    world = world_of(friend("stork", 7400, orders="move to 7700"))
    stork = the(world, "stork")
    assert not deaths(run(world, 20), stork)
    assert stork.gone


@pytest.mark.parametrize("wind_mps", [-12, 0, 12])
def test_a_parachutist_sinks_gently_and_drifts_with_the_wind(wind_mps):
    world = world_of(thing("pilot", 6000, y=400), weather={"wind_mps": wind_mps})
    run(world, 6)
    pilot = the(world, "pilot")
    assert (pilot.vx, -pilot.vy) == pytest.approx((wind_mps, pilot.model.speed_mps), abs=0.1)


@pytest.mark.parametrize(("side", "strafes"), [("blue", True), ("red", False)])
def test_a_helicopter_hovers_short_of_its_target_and_strafes_it(side, strafes):
    world = world_of(
        thing("gnat", 6700),
        thing("house", 6000, side=side),
        catalogue=catalogue_with("house", health=9000),
    )
    run(world, 22)
    gnat, house = the(world, "gnat"), the(world, "house")
    assert is_hurt(house) == strafes
    assert (150 < gnat.x - house.x < 400) == strafes
    assert math.hypot(gnat.vx, gnat.vy) < 2.0


@pytest.mark.parametrize("grade", [0.6, 1.2, 5.0])
def test_a_helicopter_climbs_over_a_mountain(grade):
    world = world_of(
        friend("gnat", 5000, orders="move to 6600"),
        ground=lambda x: max(20.0, 450.0 - abs(x - 6000) * grade),
    )
    gnat = the(world, "gnat")
    run(world, 70, until=lambda: gnat.x > 6500)
    assert (gnat.alive(), gnat.x > 6500) == (True, True)


@pytest.mark.parametrize(
    ("y", "side", "cut"), [(100, "red", True), (260, "red", False), (100, "blue", False)]
)
def test_a_balloons_cable_cuts_an_enemy_that_flies_under_it(y, side, cut):
    seat = {"model": "kestrel", "x": 5700, "y": y}
    world = world_of(thing("barrage_balloon", 6000, side=side), seat=seat)
    balloon = the(world, "barrage_balloon")
    run(world, 4)
    assert (is_hurt(jet_of(world)), balloon.alive()) == (cut, not cut)


@pytest.mark.parametrize("off_m", [0, 80])
def test_each_pickup_makes_good_its_own_want_in_a_jet_that_flies_through_it(off_m):
    def made_good(model):
        seat = {"model": "kestrel", "x": 5900, "y": 200}
        world = world_of(thing(model, 6000, y=200 + off_m), seat=seat)
        jet = jet_of(world)
        jet.health, jet.fuel, jet.stores.guns[0].rounds = 10.0, 0.1, 1
        run(world, 2)
        assert len(every(world, model)) == bool(off_m)
        return jet.health > 10.0, jet.fuel > 0.1, jet.stores.guns[0].rounds > 1

    taken = off_m == 0
    assert made_good("repair_kit") == (taken, False, False)
    assert made_good("fuel_drum") == (False, taken, False)
    assert made_good("ammo_crate") == (False, False, taken)


@pytest.mark.parametrize(("side", "harmed"), [("neutral", False), ("red", True)])
def test_shots_pass_through_a_neutral_parachutist(side, harmed):
    world = world_of(thing("pilot", 6000, y=400, side=side))
    pilot = the(world, "pilot")
    let_go(world, "cannon_20", 5980, 400, vx=500)
    run(world, 0.2)
    assert is_hurt(pilot) == harmed
