"""What a picture holds. Nothing here is painted."""

import subprocess
import sys
from dataclasses import replace
from math import pi

import numpy as np
import pytest

from sim.events import IN_AIR, ON_GROUND, ON_WATER, Event, Kind
from sim.units import RED, TICK_RATE
from tools.bench.gallery._coast import CoastScene, after
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, TICK, sea
from viewer.picture.detail import LOW
from viewer.picture.effects.kinds import PARTICLE_KINDS
from viewer.picture.effects.recipes import load_recipes
from viewer.picture.figure import Wear
from viewer.picture.picture import build_picture
from viewer.picture.region import Region

HERE = Region(MIDDLE_X, 100.0, 320.0, 180.0, zoom=3.0)


@pytest.fixture(scope="module")
def staging():
    return CoastScene()


@pytest.fixture(scope="module")
def studio(staging):
    return staging.studio


@pytest.fixture(scope="module")
def bombed(staging):
    def moment(age_s, surface=ON_GROUND):
        blast = staging.event(Kind.BLAST, "bomb_500", MIDDLE_X, LAND_Y, surface)
        return after(staging.studio.moment([]), blast, age_s)

    return moment


def only_figure(moment):
    picture = build_picture(moment, HERE)
    (figure,) = [*picture.figures, *picture.scenery]
    return figure


def recipes_of(picture):
    names = list(load_recipes().numbers)
    return {names[number] for number in picture.particles.recipe}


def test_building_a_picture_needs_no_graphics_library():
    program = "import sys, viewer.picture.picture; print({'pygame', 'PIL'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert result.stdout.strip() == "set()"


def test_only_things_in_the_region_become_figures(studio):
    places = {"kestrel": (0, 150), "viper": (700, 150), "wasp": (0, 900), "aerostat": (9, 900)}
    moment = studio.moment([studio.thing(name, *place) for name, place in places.items()])
    figures = build_picture(moment, HERE).figures
    assert [figure.model.name for figure in figures] == ["kestrel", "aerostat"]
    assert figures[1].clearance_m == 900 - LAND_Y  # Its tether hangs into view.


def test_projectiles_are_left_out_from_far_away(studio):
    moment = studio.moment([studio.thing("bomb_500"), studio.thing("kestrel")])
    far = build_picture(moment, replace(HERE, zoom=0.2))
    assert [figure.model.name for figure in far.figures] == ["kestrel"]


def test_a_figure_is_posed_between_two_ticks(studio):
    jet = studio.thing("kestrel", 0, 150, roll=1.0, gear=0.4, afterburner=True)
    jet.previous_x, jet.airplane.previous_roll = jet.x - 4, 2.0
    figure = only_figure(replace(studio.moment([jet]), time=TICK - 0.25))
    assert (figure.x, figure.parts.roll, figure.parts.gear) == (jet.x - 1, 1.25, 0.4)
    assert figure.parts.flame == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize(("facing", "aim"), [(1.0, 0.3), (-1.0, pi - 0.3)])
def test_a_turret_aims_from_the_front_of_its_figure(studio, facing, aim):
    figure = only_figure(studio.moment([studio.thing("heavy_flak", facing=facing, aims=[aim])]))
    assert figure.parts.aims == pytest.approx([0.3])


def test_a_rotor_turns_steadily(studio):
    things = [studio.thing("mantis")]
    angles = [only_figure(studio.moment(things, tick=tick)).parts.rotor for tick in (0, 30, 60)]
    assert np.diff(angles) == pytest.approx([11.5, 11.5])


def test_a_spent_store_is_gone_but_an_empty_rocket_pod_stays(studio):
    jet, models = studio.thing("kestrel"), studio.catalogue.by_name
    for mount, name in zip(jet.airplane.pylons, ("bomb_500", "rocket_pod"), strict=False):
        mount.weapon, mount.rounds = models[name], 0
    assert only_figure(studio.moment([jet])).parts.stores[:2] == [None, models["rocket_pod"]]


@pytest.mark.parametrize(
    ("name", "state", "wear"),
    [
        ("viper", {}, Wear.CLEAN),
        ("viper", {"health": 0.5}, Wear.SCARRED),
        ("viper", {"health": 0.2}, Wear.BATTERED),
        ("viper", {"wrecked_tick": 0}, Wear.BROKEN),
        ("house", {"wrecked_tick": 0}, Wear.RUINED),
        ("battle_tank", {"wrecked_tick": 0}, Wear.CHARRED),
    ],
)
def test_damage_becomes_wear(studio, name, state, wear):
    figure = only_figure(studio.moment([studio.thing(name, side=RED, **state)]))
    assert (figure.side, figure.wear, figure.combatant) == (RED, wear, not wear.burnt)


def test_a_felled_tree_comes_down_and_stays_down(studio):
    def tree(age_s):
        felled = studio.thing("oak", wrecked_tick=TICK - round(age_s * TICK_RATE))
        return only_figure(studio.moment([felled]))

    assert 0 == tree(0).fallen < tree(0.5).fallen < tree(2).fallen == 1
    assert abs(tree(2).angle - tree(0).angle) == pytest.approx(pi / 2 - 0.12, abs=0.1)


def test_the_same_scenery_follows_the_time_both_ways_and_the_ground(studio):
    moment = studio.moment([studio.thing("oak", wrecked_tick=TICK - 200, burnt_tick=TICK - 200)])
    at_rest = only_figure(moment)
    falling = only_figure(replace(moment, time=TICK - 170))
    assert (falling.wear, at_rest.wear) == (Wear.STRIPPED, Wear.CHARRED)
    assert falling.fallen < at_rest.fallen
    assert only_figure(moment) == at_rest
    moment.scene.terrain = moment.scene.terrain.cratered(MIDDLE_X, 30.0, -8.0)
    assert only_figure(moment).angle != at_rest.angle


def test_scenery_comes_in_whole_steps(studio):
    moment = studio.moment([studio.thing("oak", east_m) for east_m in range(-900, 900, 20)])
    regions = [replace(HERE, x=HERE.x + dx, scenery_step_m=256.0) for dx in (0, 60)]
    here, beside = (build_picture(moment, region).scenery for region in regions)
    assert here == beside
    assert 0 < len(here) < 90
    assert not build_picture(moment, replace(HERE, y=500.0)).scenery


@pytest.mark.parametrize("facing", [1.0, -1.0])
def test_a_deck_is_measured_from_the_middle_of_its_carrier(studio, facing):
    ship = studio.thing("fleet_carrier", 50, 0, facing=facing, elevator=0.5, deflectors=[1.0, 0.0])
    deck = only_figure(studio.moment([ship], sea)).airfield
    assert deck.lowered_m == deck.hangar_depth_m / 2
    assert np.ravel(deck.catapults) == pytest.approx([36, 1, 72, 0])


def test_a_crater_shows_in_the_ground_and_breaks_a_runway(studio):
    moment = studio.moment([studio.thing("airstrip")])
    moment.scene.terrain = moment.scene.terrain.cratered(MIDDLE_X, 20.0, -8.0)
    picture, x = build_picture(moment, HERE), MIDDLE_X + np.array([0.0, 30.0])
    depths_m = picture.original_ground.heights_at(x) - picture.ground.heights_at(x)
    assert depths_m.tolist() == [16, 0]
    (_, left), (right, _) = picture.figures[0].airfield.paving
    assert (left, right) == pytest.approx((MIDDLE_X - 17, MIDDLE_X + 17), abs=2)


@pytest.mark.parametrize("surface", [IN_AIR, ON_GROUND, ON_WATER])
def test_each_particle_names_its_explosion(bombed, surface):
    assert recipes_of(build_picture(bombed(0.3, surface), HERE)) == {f"bomb.{surface}"}


def test_an_explosion_turns_from_fire_to_smoke_and_clears(bombed):
    def kinds(age_s):
        particles = build_picture(bombed(age_s), HERE).particles
        return {list(PARTICLE_KINDS)[kind] for kind in particles.kind}

    assert "fire" in kinds(0.2)
    assert "soot" in kinds(2.5)
    assert "fire" not in kinds(2.5)
    assert not kinds(5.9)


def test_a_particle_keeps_its_seed_as_it_moves(bombed):
    moment, soot = bombed(1.0), list(PARTICLE_KINDS).index("soot")
    first, second = (
        build_picture(replace(moment, time=time), HERE).particles for time in (TICK - 0.9, TICK)
    )
    before, now = first.kind == soot, second.kind == soot
    assert len(set(first.seed[before])) == before.sum() > 5
    assert (first.seed[before] == second.seed[now]).all()
    assert (first.y[before] != second.y[now]).all()


def test_a_moving_ship_leaves_a_wake_astern(studio):
    picture = build_picture(studio.moment([studio.thing("frigate", 0, 0, vx=12.0)], sea), HERE)
    wake = picture.particles.recipe == load_recipes().numbers["wake"]
    assert wake.any()
    assert picture.particles.x[wake].max() < MIDDLE_X - 40
    assert not recipes_of(build_picture(studio.moment([studio.thing("frigate", 0, 0)], sea), HERE))


def test_distance_low_detail_and_a_region_of_any_shape_thin_the_particles(bombed):
    class Distant(Region):
        def zoom_at(self, x, y):
            return np.full_like(x, 0.3)

    class Blind(Region):
        def sees(self, x, y, reach_m):
            return np.zeros(len(x), bool)

    def count(region, *detail):
        return len(build_picture(bombed(0.5), region, *detail).particles.x)

    assert 0 < count(HERE, LOW) < count(HERE)
    assert 0 < count(Distant(**vars(HERE))) < count(HERE)
    assert count(Blind(**vars(HERE))) == count(replace(HERE, x=HERE.x + 900)) == 0


def test_a_near_blast_shakes_the_picture_unless_that_is_turned_off(bombed):
    assert 0 < np.hypot(*build_picture(bombed(0.1), HERE).shake_m) < 3
    assert build_picture(bombed(0.1), HERE, shake=0.0).shake_m == (0, 0)


def test_lightning_reaches_its_place_and_lights_the_night(studio):
    night = studio.moment([], hour=23.0)
    struck = after(night, Event(0, Kind.LIGHTNING, MIDDLE_X, LAND_Y), 0.03)
    dark, lit = build_picture(night, HERE), build_picture(struck, HERE)
    (bolt,) = lit.bolts
    assert bolt.ends[:2, bolt.ends[1].argmin()].tolist() == [MIDDLE_X, LAND_Y]
    assert (lit.light.ambient > dark.light.ambient).all()
    assert build_picture(struck, HERE, flashes=0.0).light is dark.light


def test_the_smoke_of_a_damaged_thing_grows_from_the_hit(staging, studio):
    tank = studio.thing("battle_tank", health=0.3)
    hit = staging.event(Kind.HIT, "battle_tank", MIDDLE_X, LAND_Y)
    hit.thing = tank.id

    def puffs(damage, age_s):
        hit.value = damage * tank.model.health
        recipes = build_picture(after(studio.moment([tank]), hit, age_s), HERE).particles.recipe
        return (recipes == load_recipes().numbers["smoulder"]).sum()

    assert puffs(0.7, 0.1) <= 1 < puffs(0.7, 1.5) < puffs(0.7, 5) == puffs(0.05, 0.1)


def test_a_wreck_from_a_bridge_burns_only_once_it_is_down(staging, studio):
    def burns(height_m, age_s):
        kill = staging.event(Kind.KILL, "battle_tank", MIDDLE_X, LAND_Y + height_m)
        return "flames" in recipes_of(build_picture(after(studio.moment([]), kill, age_s), HERE))

    assert (burns(0, 0.5), burns(25, 0.5), burns(25, 2)) == (True, False, True)
