from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.terrain.relief import Relief
from sim.units import SEA
from viewer.picture.land import Land

X = 7000.0
TURNS = np.linspace(0, 2 * np.pi, 24)


def land_for(mission, seed=3):
    game = Angels22()
    game.start(load_mission(mission).setup(seed), seed, 1, game.ruleset)
    return Land(game.world.setup, game.world.terrain)


@pytest.fixture(scope="module")
def land():
    return land_for("first-strike")


def bombed(land, *craters):
    for crater in craters:
        land = replace(land, terrain=land.terrain.cratered(*crater))
    return land


def rise_m(land, x, z):
    return land.heights_at(x, z) - land.original_heights_at(x, z)


@pytest.mark.parametrize("half_m", [-4, 6])
def test_a_crater_or_a_mound_is_a_round_cosine_with_a_round_burn(land, half_m):
    after = bombed(land, (X, 22, half_m))
    for radius_m in (0, 6, 11, 17, 26):
        ring = X + radius_m * np.cos(TURNS), radius_m * np.sin(TURNS)
        wanted_m = half_m * (1 + np.cos(np.pi * min(radius_m / 22, 1)))
        assert rise_m(after, *ring) == pytest.approx(wanted_m, abs=0.15)
        assert after.craters.at(*ring)[..., 1] == pytest.approx(float(radius_m < 22), abs=0.05)


def test_craters_that_overlap_stay_two_round_ones(land):
    after = bombed(land, (X, 22, -4), (X + 30, 22, -3))
    x, z = np.meshgrid(np.arange(X - 30, X + 60), np.arange(-30, 30))
    apart = [rise_m(bombed(land, each), x, z) for each in ((X, 22, -4), (X + 30, 22, -3))]
    assert rise_m(after, x, z) == pytest.approx(sum(apart), abs=0.6)


def test_a_new_crater_works_out_only_its_own_patch_however_many_there_are(land):
    before = bombed(land, *((20 + 30 * number, 4, -1 - number / 500) for number in range(300)))
    old, new = before.craters.patches, bombed(before, (50, 3, -1)).craters.patches
    assert len(old) == 300
    assert sum(patch is not old.get(first) for first, patch in new.items()) == 1


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.floats(-50, 900), st.floats(1, 300), st.floats(-30, 30)), max_size=6),
    st.lists(st.floats(-150, 600), max_size=8),
)
def test_the_line_is_the_simulated_ground_after_any_craters_and_edits(land, craters, edit):
    after = bombed(land, *craters)
    after = replace(after, terrain=after.terrain.reshaped(40, sorted(edit * 90), False))
    x = np.arange(-30, 1700, 1.3)
    ground = [after.terrain.height(each) for each in x]
    assert after.heights_at(x, 0) == pytest.approx(ground, abs=0.002)
    assert not rise_m(after, x, 320).any()


def test_runways_lie_on_level_land_and_ships_have_sea_room():
    land = land_for("two-fronts")
    runways = [each for each in land.setup.placements if each.model.type == "runway"]
    ships = [each for each in land.setup.placements if each.model.domain == SEA]
    assert runways
    assert ships
    across = np.linspace(-1, 1, 21)[:, None]
    for each in runways:
        x = each.x + across.T * each.model.half_length_m
        assert np.ptp(land.heights_at(x, 50 * across)) < 0.05
    for each in ships:
        assert land.heights_at(each.x, 200 * across).max() < 0


def test_the_land_is_no_extrusion_yet_seldom_hides_the_line(land):
    x = np.arange(0, land.terrain.length_m, 20)
    line = land.heights_at(x, 0)
    assert np.abs(land.heights_at(x, -1500) - line).mean() > 25
    z = np.arange(10, 700, 10)[:, None]
    sight = line.clip(0) + 10 + z * np.tan(np.radians(10))
    assert (land.heights_at(x, z) > sight).any(axis=0).mean() < 0.05


def test_another_seed_grows_other_land(land):
    x = np.arange(0, 9000, 50)
    other = land_for("first-strike", 4)
    assert np.abs(other.heights_at(x, -4000) - land.heights_at(x, -4000)).mean() > 25


def test_a_relief_is_shown_where_its_image_has_it(land):
    heights_m = np.full((41, 81), 20.0)
    heights_m[3:8, 18:23] = 900.0
    shown = replace(land, relief=Relief(heights_m, aspect=0.5, line=0.75, length_m=8000))
    peak, mirrored = shown.heights_at([2000, 6000], -2500)
    assert (peak, mirrored) == pytest.approx((900, 20), abs=12)
