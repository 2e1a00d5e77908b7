"""The crater formula, and the line that nothing passes through."""

import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.terrain.ground import BLOCK_M, CLEAR, SPACING_M, terrain_from

POINTS = 400
END_M = (POINTS - 1) * SPACING_M
ROLLING = [30.0 + 9.0 * math.sin(point / 11.0) for point in range(POINTS)]

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def heights_of(terrain):
    return [terrain.point(index) for index in range(terrain.points)]


@pytest.mark.parametrize("half_displacement_m", [-4.0, 11.0], ids=["hole", "mound"])
@pytest.mark.parametrize(
    "x", [100.0, 101.3, BLOCK_M, BLOCK_M + 22.5, 0.0, -10.0, END_M, END_M + 10.0]
)
def test_each_point_within_the_radius_moves_by_the_formula_and_is_burnt(x, half_displacement_m):
    radius_m = 23.0
    terrain = terrain_from(ROLLING).cratered(x, radius_m, half_displacement_m)
    for index, before in enumerate(ROLLING):
        distance = abs(index * SPACING_M - x)
        inside = distance <= radius_m
        moved = half_displacement_m * (math.cos(distance * math.pi / radius_m) + 1.0) * inside
        assert terrain.point(index) == pytest.approx(before + moved, abs=1e-9)
        assert terrain.is_burnt(index) == inside


def test_a_crater_is_twice_the_half_displacement_deep_and_reaches_zero_at_the_rim():
    terrain = terrain_from([30.0] * POINTS).cratered(100.0, 20.0, -4.0)
    assert [terrain.height(x) for x in (80.0, 90.0, 100.0, 120.0)] == pytest.approx(
        [30, 26, 22, 30]
    )


@pytest.mark.parametrize("x", [BLOCK_M - 20.0, BLOCK_M, BLOCK_M + 20.0, BLOCK_M + 19.0])
def test_neighbouring_blocks_agree_on_the_point_that_they_share(x):
    for left, right in pairwise(terrain_from(ROLLING).cratered(x, 20.0, -4.0).blocks):
        assert (left.heights[-1], left.burnt[-1]) == (right.heights[0], right.burnt[0])


def test_a_crater_leaves_the_old_terrain_alone_and_shares_the_blocks_that_it_misses():
    before = terrain_from(ROLLING)
    after = before.cratered(100.0, 20.0, -4.0)
    assert heights_of(before) == ROLLING
    assert after.digest() != before.digest()
    shared = [old is new for old, new in zip(before.blocks, after.blocks, strict=True)]
    assert shared == [False, True, True, True]


def test_a_crater_off_the_map_changes_nothing():
    terrain = terrain_from(ROLLING)
    assert (
        terrain.cratered(-50.0, 20.0, -4.0) is terrain.cratered(END_M + 50.0, 20.0, -4.0) is terrain
    )


def test_craters_add_up_as_far_as_the_limits_of_the_ground():
    pit = peak = terrain_from([30.0] * POINTS)
    assert pit.cratered(100.0, 20.0, -4.0).cratered(100.0, 20.0, -4.0).height(
        100.0
    ) == pytest.approx(14)
    for _ in range(10):
        pit, peak = pit.cratered(100.0, 20.0, -50.0), peak.cratered(100.0, 20.0, 50.0)
    assert (pit.height(100.0), peak.height(100.0)) == (LOWEST_GROUND_M, HIGHEST_GROUND_M)


def test_normals_stand_square_to_the_new_ground():
    terrain = terrain_from([30.0] * POINTS).cratered(BLOCK_M, 20.0, -4.0)
    for index in range(POINTS - 1):
        slope = math.atan2(terrain.point(index + 1) - terrain.point(index), SPACING_M)
        normal = terrain.normal((index + 0.5) * SPACING_M)
        assert normal == pytest.approx((-math.sin(slope), math.cos(slope)))
    assert terrain.normal(BLOCK_M - 10.0)[0] > 0.4 > -0.4 > terrain.normal(BLOCK_M + 10.0)[0]


@pytest.mark.parametrize(("ground_y", "surface_y"), [(5.0, 0.0), (12.0, 4.0)])
def test_a_hole_below_sea_level_floods(ground_y, surface_y):
    terrain = terrain_from([ground_y] * POINTS).cratered(100.0, 20.0, -4.0)
    assert terrain.surface(100.0) == pytest.approx(surface_y)


@quick
@given(
    peak=st.integers(2, POINTS - 3),
    before_m=st.floats(2.0, 2000.0),
    after_m=st.floats(2.0, 2000.0),
    y=st.floats(1.0, 99.0),
    way=st.sampled_from([-1.0, 1.0]),
)
def test_no_move_is_fast_enough_to_pass_through_a_peak_one_point_wide(
    peak, before_m, after_m, y, way
):
    terrain = terrain_from([100.0 if index == peak else 0.0 for index in range(POINTS)])
    x0, x1 = peak * SPACING_M - way * before_m, peak * SPACING_M + way * after_m
    share = terrain.sweep(x0, y, x1, y)
    flank_x = peak * SPACING_M - way * SPACING_M * (1.0 - y / 100.0)
    assert x0 + (x1 - x0) * share == pytest.approx(flank_x, abs=0.01)
    assert terrain.sweep(x0, 100.5, x1, 100.5) == CLEAR


@quick
@given(*[st.floats(0.0, END_M), st.floats(0.0, 80.0)] * 2)
def test_a_sweep_stops_where_a_path_first_goes_under_the_ground(x0, above_m, x1, y1):
    terrain = terrain_from(ROLLING)
    y0 = terrain.height(x0) + above_m

    def clearance_m(share):
        return y0 + (y1 - y0) * share - terrain.height(x0 + (x1 - x0) * share)

    share = terrain.sweep(x0, y0, x1, y1)
    assert min(clearance_m(min(share, 1.0) * step / 100) for step in range(101)) > -1e-6
    assert share == CLEAR or clearance_m(share) == pytest.approx(0.0, abs=1e-6)
