"""What sets apart each projectile that goes where it is sent."""

import pytest

from sim.events import IN_AIR, ON_GROUND, ON_THING, Kind
from sim.weapons.ballistics import impact_point
from tests.support.worlds import (
    catalogue_with,
    every,
    friend,
    is_hurt,
    let_go,
    of_kind,
    run,
    shots_by,
    the,
    thing,
    world_of,
)


def dropped_on(weapon, *things, seconds=4, y=60, vx=0, x=6000, **keys):
    world = world_of(*things, **keys)
    targets = [it for it in world.combatants if it.seat_number() < 0]
    let_go(world, weapon, x, y, vx)
    return world, targets, run(world, seconds)


@pytest.mark.parametrize(("weapon", "falls"), [("cannon_20", False), ("tank_gun", True)])
def test_a_cannon_round_flies_straight_where_a_shell_falls(weapon, falls):
    world = world_of()
    shot = let_go(world, weapon, 6000, 300, vx=400)
    run(world, 0.5)
    assert (shot.x, shot.y < 300.0) == (pytest.approx(6200), falls)


def test_a_cannon_round_hurts_only_the_first_enemy_in_its_way():
    world = world_of(friend("house", 5900), thing("house", 6000, count=2, spacing_m=20))
    let_go(world, "cannon_20", 5800, 25, vx=560)
    run(world, 1)
    assert [is_hurt(house) for house in every(world, "house")] == [False, True, False]


@pytest.mark.parametrize(("weapon", "pierces"), [("machine_gun", False), ("cannon_30", True)])
def test_armour_turns_a_light_round(weapon, pierces):
    world = world_of(thing("battle_tank", 6000))
    let_go(world, weapon, 5900, 23, vx=500)
    assert len(of_kind(run(world, 1), Kind.HIT)) == 1
    assert is_hurt(the(world, "battle_tank")) == pierces


@pytest.mark.parametrize(("y", "surface"), [(50, ON_GROUND), (150, ON_THING)])
def test_the_fastest_round_passes_through_neither_a_thin_peak_nor_a_small_thing(y, surface):
    world = world_of(
        thing("mine_balloon", 6101, y=y), ground=lambda x: 100.0 if x == 6050 else 20.0
    )
    let_go(world, "cannon_20", 6000, y, vx=2000)
    assert [blast.label for blast in of_kind(run(world, 0.2), Kind.BLAST)] == [surface]


@pytest.mark.parametrize(
    ("model", "weapon", "reaches"),
    [("howitzer", "field_gun", True), ("gnat", "machine_gun", False)],
)
def test_a_shell_is_lobbed_over_a_hill_that_stops_bullets(model, weapon, reaches):
    world = world_of(
        thing(model, 6000, orders="hold"),
        friend("warehouse", 5680),
        ground=lambda x: 200.0 if 5780 < x < 5860 else 20.0,
        catalogue=catalogue_with(weapon, spread_rad=0),
    )
    target = the(world, "warehouse")
    run(world, 22, until=lambda: is_hurt(target))
    assert is_hurt(target) == reaches


def test_a_flak_shell_bursts_beside_its_target_and_hurts_without_touching():
    seat = {"model": "kestrel", "x": 5300, "y": 500}
    world = world_of(thing("heavy_flak", 6000), seat=seat)
    events = run(world, 12)
    bursts = {blast.tick: blast for blast in of_kind(events, Kind.BLAST) if blast.label == IN_AIR}
    assert len(bursts) >= 2
    assert all(abs(burst.y - 500) < 80 for burst in bursts.values())
    assert any(hit.tick in bursts for hit in of_kind(events, Kind.HIT))


def test_a_rocket_gathers_speed_in_a_straight_line_until_it_burns_out():
    world = world_of()
    rocket = let_go(world, "rocket_pod", 5000, 300, vx=200)
    run(world, 2, until=lambda: not rocket.burning)
    burnt_out_mps = rocket.vx
    assert (burnt_out_mps > 400, rocket.y) == (True, 300.0)
    run(world, 1)
    assert (rocket.vx <= burnt_out_mps, rocket.y < 295.0) == (True, True)


def test_a_bomb_digs_a_hole_and_hurts_less_with_distance_and_no_friend():
    row = [*(thing("house", x) for x in (5975, 6040, 6200)), friend("house", 6000)]
    tough = catalogue_with("house", health=9000)
    world, targets, events = dropped_on("bomb_500", *row, seconds=2.2, catalogue=tough)
    near, far, clear, own = (it.model.health - it.health for it in targets)
    assert near > far > clear == own == 0.0
    bomb = world.setup.catalogue.weapons["bomb_500"]
    assert [crater.label for crater in of_kind(events, Kind.CRATER)] == ["hole"]
    assert world.terrain.height(6000.0) == pytest.approx(20.0 + 2.0 * bomb.displacement_m)


def test_a_bomb_leaves_the_bed_of_a_deep_sea_alone():
    _, _, events = dropped_on("bomb_500", ground=-60.0)
    assert (len(of_kind(events, Kind.BLAST)), of_kind(events, Kind.CRATER)) == (1, [])


@pytest.mark.parametrize("wind_mps", [-20, 0, 20])
def test_wind_moves_a_bomb_to_where_the_sight_says(wind_mps):
    world, _, events = dropped_on(
        "bomb_500", y=400, vx=120, seconds=9, weather={"wind_mps": wind_mps}
    )
    (blast,) = of_kind(events, Kind.BLAST)
    bomb, ground = world.setup.catalogue.weapons["bomb_500"], world.setup.terrain
    foretold_x, still_x = (
        impact_point(bomb, 6000.0, 400.0, 120.0, 0.0, air, ground)[0]
        for air in (float(wind_mps), 0.0)
    )
    assert blast.x == pytest.approx(foretold_x)
    assert blast.x - still_x == pytest.approx(wind_mps * 2.2, rel=0.5, abs=1e-6)


def test_a_cluster_bomb_opens_in_the_air_and_covers_more_ground_than_a_bomb():
    def squads_lost(weapon):
        row = thing("mortar_team", 5880, count=13, spacing_m=20)
        _, squads, events = dropped_on(weapon, row, y=120, seconds=5)
        return sum(not squad.alive() for squad in squads), of_kind(events, Kind.BLAST)

    (by_cluster, blasts), (by_bomb, _) = squads_lost("cluster_bomb"), squads_lost("bomb_500")
    assert (blasts[0].label, len(blasts) > 10) == (IN_AIR, True)
    assert by_cluster > by_bomb > 0


@pytest.mark.parametrize(("weapon", "lingers"), [("napalm_tank", True), ("bomb_500", False)])
def test_napalm_splashes_ahead_and_goes_on_burning(weapon, lingers):
    tough = catalogue_with("house", health=9000)
    world, _, events = dropped_on(
        weapon, thing("house", 6130), y=25, vx=100, seconds=6, catalogue=tough
    )
    (blast,) = of_kind(events, Kind.BLAST)
    assert any(hit.tick > blast.tick + 180 for hit in of_kind(events, Kind.HIT)) == lingers
    assert (world.terrain.height(blast.x) == 20.0) == lingers


@pytest.mark.parametrize(("ground", "burns"), [(20.0, True), (-20.0, False)])
def test_napalm_is_wasted_on_water(ground, burns):
    world, _, _ = dropped_on("napalm_tank", ground=ground)
    assert bool(every(world, "burning_fuel")) == burns


@pytest.mark.parametrize(("weapon", "destroys"), [("bunker_buster", True), ("bomb_500", False)])
def test_a_bunker_buster_explodes_beneath_what_no_bomb_can_hurt(weapon, destroys):
    _, (bunker,), events = dropped_on(weapon, thing("bunker", 6000))
    (blast,) = of_kind(events, Kind.BLAST)
    assert (blast.y < 15.0, not bunker.alive(), is_hurt(bunker)) == (destroys,) * 3


def test_an_earth_bomb_raises_a_mound_and_makes_land_in_the_shallows():
    world, _, events = dropped_on("earth_bomb", ground=-10.0)
    bomb = world.setup.catalogue.weapons["earth_bomb"]
    assert [crater.label for crater in of_kind(events, Kind.CRATER)] == ["mound"]
    assert world.terrain.height(6000.0) == pytest.approx(2.0 * bomb.displacement_m - 10.0)
    assert world.terrain.height(6000.0) > 0.0


@pytest.mark.parametrize(
    ("weapon", "y", "model", "hits"),
    [
        ("torpedo", 40, "freighter", True),
        ("torpedo", 40, "hunter_sub", True),
        ("torpedo", 300, "freighter", False),
        ("bomb_500", 40, "freighter", False),
    ],
)
def test_a_torpedo_dropped_low_runs_on_to_a_ship_or_dives_to_a_submarine(weapon, y, model, hits):
    _, (ship,), _ = dropped_on(weapon, thing(model, 6600), y=y, vx=100, seconds=14, ground=-60.0)
    assert is_hurt(ship) == hits


def test_a_torpedo_is_a_dud_on_land():
    _, (house,), events = dropped_on("torpedo", thing("house", 6000))
    assert (is_hurt(house), of_kind(events, Kind.BLAST)) == (False, [])


@pytest.mark.parametrize("weapon", ["gatling", "flak_88", "rocket_pod", "needle", "lance"])
def test_any_thing_can_mount_any_weapon(weapon):
    armed = catalogue_with("house", weapons=[weapon], sight_m=900)
    enemies = friend("aerostat", 5700, y=200), friend("warehouse", 5700)
    world = world_of(thing("house", 6000), *enemies, catalogue=armed)
    house = the(world, "house")
    events = run(world, 6)
    assert shots_by(events, house)
    assert {hit.other for hit in of_kind(events, Kind.HIT)} == {house.id}
