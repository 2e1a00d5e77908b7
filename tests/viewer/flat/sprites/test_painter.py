from math import cos, pi

import numpy as np
import pytest

from sim.setup.models import INACTIVE_TYPES
from sim.units import BLUE, RED
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, sea
from viewer.flat.sprites.painter import ThingPainter
from viewer.gfx.textures import Textures


def extent(picture):
    """The first and last column, then the first and last row, of what is drawn."""
    rows, columns = np.nonzero(picture[..., 3] > 60)
    return columns.min(), columns.max(), rows.min(), rows.max()


def cover(picture):
    return picture[..., 3].sum() / 255


def centre_column(picture):
    weights = picture[..., 3].sum(axis=0)
    return weights @ np.arange(len(weights)) / weights.sum()


def test_the_picture_is_the_same_whatever_the_cache_holds(studio, shoot):
    things = [
        studio.thing("kestrel", -20, 60, roll=1.0, afterburner=True),
        studio.thing("battle_tank", 20, side=RED, health=0.3, aims=[2.5, 1.0]),
        studio.thing("cannon_20", 0, 70, angle=0.4),
        studio.thing("banana", -40),
    ]
    moment = studio.moment(things)
    for scale in (3.3, 2.9, 1.1, 1.04, 0.15):
        shoot(moment, scale, 0.3)
    for scale in (3.0, 1.06, 0.14):
        assert (
            shoot(moment, scale) == shoot(moment, scale, painter=ThingPainter(Textures(0)))
        ).all()


@pytest.mark.parametrize(
    ("name", "angle", "scale"),
    [("oak", 0, 3.0), ("oak", 0, 1.0), ("house", 0, 2.1), ("wasp", 0.4, 3.0)],
)
def test_a_slow_pan_does_not_jitter(studio, shoot, name, angle, scale):
    moment = studio.moment([studio.thing(name, angle=float(angle))])
    shifts = np.linspace(0, 2, 21)
    errors = [centre_column(shoot(moment, scale, shift / scale)) + shift for shift in shifts]
    assert np.ptp(errors) < 0.4


@pytest.mark.parametrize("scale", [0.8, 1.5, 3.0, 7.0, 16.0])
def test_a_jet_is_as_long_as_its_model_at_any_zoom(studio, shoot, scale):
    left, right, _, _ = extent(shoot(studio.moment([studio.thing("kestrel")]), scale))
    assert right - left == pytest.approx(26 * scale, abs=2.5)


def test_a_close_up_of_a_huge_ship_matches_the_view_beside_it(studio, shoot):
    moment = studio.moment([studio.thing("supercarrier", 0, 0)], sea)
    here, beside = shoot(moment, 16.0, 0, 20), shoot(moment, 16.0, 20, 20)
    assert here[200, :, 3].min() > 245
    assert np.abs(here[:, 320:] - beside[:, :160]).mean() < 2


def test_what_faces_west_is_mirrored(studio, shoot):
    east = shoot(studio.moment([studio.thing("fuel_truck")]), 8.0)
    west = shoot(studio.moment([studio.thing("fuel_truck", facing=-1.0)]), 8.0)
    assert np.abs(east[:, ::-1] - west).sum() < 0.2 * np.abs(east - west).sum()


@pytest.mark.parametrize("name", ["kestrel", "shrike", "buffalo", "viper", "pelican"])
def test_wheels_reach_as_far_down_as_the_rules_say(studio, shoot, name):
    jet = studio.thing(name, gear=1.0)
    lowest = extent(shoot(studio.moment([jet]), 8.0))[3]
    assert (lowest - 135) / 8 == pytest.approx(jet.model.wheels_m, abs=0.3)


def test_a_roll_shows_the_planform_and_starts_upside_down(studio, shoot):
    def height(roll):
        _, _, top, bottom = extent(shoot(studio.moment([studio.thing("kestrel", roll=roll)])))
        return top, bottom

    top, bottom = height(0.0)
    assert np.ptp(height(pi / 2)) > 2 * (bottom - top)
    assert height(pi) == pytest.approx((269 - bottom, 269 - top), abs=1.5)


def test_the_afterburner_trails_behind(studio, shoot):
    dry = extent(shoot(studio.moment([studio.thing("viper")])))
    lit = extent(shoot(studio.moment([studio.thing("viper", afterburner=True)])))
    assert lit[0] < dry[0] - 25
    assert lit[1] == dry[1]


def test_a_spent_store_leaves_its_pylon(studio, shoot):
    jet = studio.thing("kestrel")
    loaded = cover(shoot(studio.moment([jet])))
    jet.airplane.pylons[1].rounds = 0
    assert cover(shoot(studio.moment([jet]))) < loaded - 20


@pytest.mark.parametrize("facing", [1.0, -1.0])
@pytest.mark.parametrize("aim", [0.1, pi - 0.1])
def test_a_barrel_points_where_its_turret_aims(studio, shoot, facing, aim):
    gun = studio.thing("heavy_flak", facing=facing, aims=[aim])
    left, right, _, _ = extent(shoot(studio.moment([gun])))
    assert ((left + right) / 2 - 240) * cos(aim) > 5


@pytest.mark.parametrize("name", ["mantis", "search_radar", "pelican", "headquarters"])
def test_rotors_aerials_and_flags_move_with_the_clock(studio, shoot, name):
    things = [studio.thing(name)]
    assert (shoot(studio.moment(things, tick=0)) != shoot(studio.moment(things, tick=20))).any()


def test_the_deck_shows_each_of_its_states(studio, shoot):
    states = [
        {},
        {"elevator": 1.0},
        {"deflectors": [1.0, 0.0]},
        {"caught_wire": 0, "hook_x": MIDDLE_X},
    ]
    ships = [studio.thing("fleet_carrier", 0, 0, **state) for state in states]
    assert len({shoot(studio.moment([ship], sea), 2.0).tobytes() for ship in ships}) == len(states)


def test_damage_darkens_a_building_and_a_ruin_is_low(studio, shoot):
    whole, hurt = (shoot(studio.moment([studio.thing("house", health=h)])) for h in (1.0, 0.2))
    ruin = shoot(studio.moment([studio.thing("house", health=0.0, wrecked_tick=0)]))
    assert hurt[..., :3].sum() < 0.95 * whole[..., :3].sum()
    assert extent(ruin)[2] > extent(whole)[2] + 15


def test_burnt_and_felled_trees_are_bare_and_a_felled_one_lies_down(studio, shoot):
    green = shoot(studio.moment([studio.thing("poplar")]))
    assert cover(shoot(studio.moment([studio.thing("poplar", burnt_tick=0)]))) < cover(green) / 2
    felled = shoot(studio.moment([studio.thing("poplar", wrecked_tick=0)]))
    left, right, top, bottom = extent(felled)
    assert right - left > 3 * (bottom - top)
    assert cover(felled) < cover(green) / 3


@pytest.mark.parametrize("depth_m", [20, 60])
def test_piers_reach_the_ground(studio, shoot, depth_m):
    moment = studio.moment([studio.thing("truss_bridge")], lambda east_m: LAND_Y - depth_m)
    assert depth_m <= (extent(shoot(moment, 1.5))[3] - 135) / 1.5 < depth_m + 13


def test_a_crater_breaks_the_paving(studio, shoot):
    moment = studio.moment([studio.thing("airstrip")], lambda x: LAND_Y - 5 * (abs(x) < 10))
    paving = shoot(moment)[137, :, 3]
    assert paving[210:270].max() == 0
    assert paving[300:].min() > 200


def test_from_far_away_sides_differ_by_the_shape_of_their_icons(studio, shoot):
    def icon(side):
        return shoot(studio.moment([studio.thing("light_tank", side=side)]), 0.1)[..., 3]

    assert icon(BLUE).sum() / 255 > 12
    assert np.abs(icon(BLUE) - icon(RED)).max() > 60


def test_at_night_windows_shine_and_aircraft_catch_the_moon(studio, shoot):
    house = studio.moment([studio.thing("house")])
    assert 0 < cover(shoot(house, night=1.0)) < cover(shoot(house)) / 4
    jet = studio.moment([studio.thing("wasp", side=RED)])
    assert cover(shoot(jet, night=1.0)) > cover(shoot(jet)) / 3


def test_a_tether_shows_when_its_balloon_is_far_above_the_picture(studio, shoot):
    picture = shoot(studio.moment([studio.thing("aerostat", 0, LAND_Y + 300)]))
    assert picture[:100, 238:242, :3].max(axis=(1, 2)).min() > 0


@pytest.mark.parametrize("scale", [0.3, 2.0])
def test_every_model_shows_when_whole_and_when_wrecked(studio, shoot, scale):
    empty = studio.moment([])
    for model in studio.catalogue.models:
        for fate in ({}, {"wrecked_tick": 0, "health": 0.0}):
            if model.length_m * scale > 3 and (model.domain or not fate):
                thing = studio.thing(model.name, facing=-1.0, **fate)
                empty.scene.things = [thing]
                moment = studio.moment([thing]) if model.type in INACTIVE_TYPES else empty
                assert cover(shoot(moment, scale)) > 0, model.name


def test_shapes_are_not_filled_again_for_damage_or_for_night(studio, shoot, monkeypatch):
    painter = ThingPainter(Textures())
    shoot(studio.moment([studio.thing("house")]), painter=painter)
    monkeypatch.delattr("viewer.flat.sprites.blitter.rasterise")
    hurt = studio.moment([studio.thing("house", health=0.2)])
    assert cover(shoot(hurt, painter=painter)) > cover(shoot(hurt, painter=painter, night=1.0)) > 0


@pytest.mark.parametrize("scale", [3.0, 10.0])
def test_each_tracer_of_a_group_looks_as_it_would_alone(studio, shoot, scale):
    things = [
        studio.thing("cannon_20", -15, LAND_Y, angle=0.4),
        studio.thing("cannon_20", -5, LAND_Y, angle=2.0),
        studio.thing("cannon_20", 5, LAND_Y, angle=2.0, side=RED),
        studio.thing("scrap", 15, LAND_Y),
    ]
    alone = [shoot(studio.moment([thing]), scale) for thing in things]
    assert all(map(cover, alone))
    assert (shoot(studio.moment(things), scale) == sum(alone)).all()
