"""What sets apart flak, missile sites, radars, towers, buildings and depots."""

import math

import pytest

from sim.events import Kind
from sim.queries import scene_of
from tests.support.worlds import (
    catalogue_with,
    destroy,
    every,
    friend,
    is_hurt,
    jet_of,
    of_kind,
    run,
    shots_by,
    the,
    thing,
    world_of,
)


def hovering(x, y=300):
    """A target that stays where it is put."""
    return friend("aerostat", x, y=y)


def opens_fire(model, *others, **keys):
    world = world_of(thing(model, 6000), *others, **keys)
    return bool(shots_by(run(world, 4), the(world, model)))


def test_flak_aims_ahead_of_a_moving_target_and_hits_it():
    seat = {"model": "kestrel", "x": 5700, "y": 400}
    steady = catalogue_with("autocannon", spread_rad=0)
    world = world_of(thing("light_flak", 6000), seat=seat, catalogue=steady)
    jet, gun = jet_of(world), the(world, "light_flak")
    (shot,) = shots_by(run(world, 3, until=lambda: every(world, "autocannon")), gun)
    assert math.atan2(jet.y - shot.y, jet.x - shot.x) - shot.angle > 0.15
    run(world, 3)
    assert is_hurt(jet)


def test_flak_aims_straight_at_a_still_target():
    steady = catalogue_with("autocannon", spread_rad=0)
    world = world_of(thing("light_flak", 6000), hovering(5700), catalogue=steady)
    shot = shots_by(run(world, 2), the(world, "light_flak"))[-1]
    assert shot.angle == pytest.approx(math.atan2(300 - shot.y, 5700 - shot.x), abs=0.01)


@pytest.mark.parametrize(("hill_y", "fires"), [(20.0, True), (250.0, False)])
def test_flak_holds_its_fire_behind_a_hill(hill_y, fires):
    def ground(x):
        return hill_y if 5750 < x < 5850 else 20.0

    assert opens_fire("light_flak", hovering(5600, 150), ground=ground) == fires


@pytest.mark.parametrize(
    ("weather", "fires"), [({}, True), ({"fog": 1}, False), ({"hour": 0, "rain": 1}, False)]
)
def test_gunners_see_less_in_bad_weather(weather, fires):
    assert opens_fire("light_flak", hovering(5600), weather=weather) == fires


@pytest.mark.parametrize(
    ("others", "fires"),
    [
        ([], False),
        ([thing("search_radar", 6500)], True),
        ([thing("field_radar", 7500)], False),
        ([friend("search_radar", 6500)], False),
        ([thing("control_tower", 6100)], False),
    ],
)
def test_a_missile_site_needs_a_friendly_radar_within_reach_to_fire_far(others, fires):
    assert opens_fire("rail_site", hovering(5000), *others, weather={"fog": 1}) == fires


def test_a_missile_site_fires_by_eye_at_close_range():
    assert opens_fire("rail_site", hovering(5850, 200))


def test_a_missile_site_is_left_with_the_best_radar_that_survives():
    world = world_of(
        thing("rail_site", 6000), thing("radome", 6200), thing("field_radar", 6300, count=2)
    )
    site, radome = the(world, "rail_site"), the(world, "radome")
    small = every(world, "field_radar")
    for radars, sight_m in (
        ([], radome.model.sight_m),
        ([radome], small[0].model.sight_m),
        (small, site.model.sight_m),
    ):
        destroy(world, *radars)
        run(world, 3)
        assert site.sight_m(world) == sight_m


@pytest.mark.parametrize(
    ("others", "fires"),
    [([], False), ([thing("lighthouse", 6100)], True), ([thing("radome", 6100)], False)],
)
def test_a_tower_spots_for_the_guns_around_it(others, fires):
    assert opens_fire("light_flak", hovering(5600), *others, weather={"fog": 1}) == fires


@pytest.mark.parametrize(("x", "squads"), [(5500, 1), (4000, 0)])
def test_a_building_turns_out_its_garrison_when_an_enemy_comes_near(x, squads):
    world = world_of(thing("barracks", 6000), hovering(x))
    run(world, 3)
    assert len(every(world, "riflemen")) == squads


@pytest.mark.parametrize(("spacing_m", "lost"), [(40, 4), (200, 1)])
def test_a_depot_sets_off_its_neighbours_one_after_another(spacing_m, lost):
    world = world_of(thing("fuel_tank", 6000, count=4, spacing_m=spacing_m))
    let_off = every(world, "fuel_tank")[0]
    let_off.hurt(world, 1000.0, jet_of(world).id, -1, "shot")
    events = run(world, 3)
    assert len(of_kind(events, Kind.KILL)) == world.seats[0].kills == lost
    assert (len({burst.tick for burst in of_kind(events, Kind.BURST)}) > 2) == (lost > 1)


def test_a_ruin_goes_cold_and_stays_as_an_inactive_thing():
    world = world_of(thing("house", 6000))
    house = the(world, "house")
    destroy(world, house)
    run(world, 1)
    (ruin,) = scene_of(world).inactive(5990, 6010)
    assert (ruin.id, ruin.health, every(world, "house")) == (house.id, 0.0, [])


def test_old_wrecks_are_cleared_away_but_not_a_broken_bridge():
    world = world_of(thing("trestle_bridge", 6000), thing("riflemen", 5900, count=20, spacing_m=2))
    destroy(world, *world.combatants[:-1])
    run(world, 1)
    names = [ruin.model.name for ruin in world.inactive.everything()]
    assert "trestle_bridge" in names
    assert 0 < names.count("riflemen") < 20
