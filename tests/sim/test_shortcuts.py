"""The rules skip work where they can tell that it is needless. Here the work is done anyway."""

import math
import random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from sim.fields import folded
from sim.terrain.ground import CLEAR, SPACING_M, terrain_from
from sim.things import sensors, steering
from sim.things.chunk import Chunk
from sim.things.vehicles import Vehicle
from sim.trig import PI, TAU, wrap
from sim.units import AIR, GROUND, RED, SEA, UNDERSEA
from sim.weapons.projectile import Projectile
from tests.support.chaos import random_commands, started


def battle(ticks):
    game = started("battle", 3)
    for command in random_commands(3, ticks):
        game.step([command])
        yield game.world


def inside(shot, victim):
    return victim.side != shot.side and victim.domain and victim.gap_to(shot.x, shot.y) == 0.0


def test_what_flies_on_untested_is_never_in_the_ground_or_inside_a_foe():
    untested = 0
    for world in battle(1500):
        if world.tick - world.reshaped_tick < 16:
            continue  # The ground may just have risen.
        for it in world.active:
            shot = isinstance(it, Projectile) and not it.gone
            aloft = isinstance(it, Chunk) and it.clear_tick >= world.tick
            if aloft or (shot and not it.near_surface):
                assert it.y >= world.terrain.height(it.x)
            if shot and not it.near_foe:
                untested += 1
                foes = world.grid.around(it.x, 0.0)
                assert not any(inside(it, foe) for foe in foes if foe.born_tick < it.born_tick)
    assert untested > 5000


def test_the_grid_always_has_each_combatant_in_just_the_cells_that_a_fresh_one_would():
    for world in battle(600):
        twin = world.clone()
        twin.prepare()
        filed = [(it.first_cell, it.last_cell) for it in world.combatants]
        assert filed == [(it.first_cell, it.last_cell) for it in twin.combatants]


def test_the_grid_finds_the_enemy_that_a_search_of_everything_would():
    found = 0
    for world in battle(1500):
        seeker = world.combatants[world.tick % len(world.combatants)]
        domains = (AIR, GROUND, SEA, UNDERSEA, GROUND | SEA)[world.tick % 5]
        gaps = [
            (seeker.distance_to(it), it.id)
            for it in world.combatants
            if it.domain & domains and sensors.hostile(seeker.side, it.side)
        ]
        gap_m, nearest = min(gaps, default=(0.0, 0))
        enemy = sensors.nearest_enemy(world, seeker.side, seeker.x, seeker.y, 1500.0, domains)
        assert sensors.id_of(enemy) == (nearest if gap_m < 1500.0 else 0)
        found += enemy is not None
    assert found > 300


def test_a_jet_on_a_deck_is_found_as_a_thing_at_sea():
    world = started("first-strike", 1).world
    jet = world.combatant(world.seats[0].jet)
    world.grid.remove(world.combatant(jet.airfield))
    assert sensors.nearest_enemy(world, RED, jet.x, jet.y, 10.0, SEA) is jet


def test_what_has_settled_or_has_no_target_misses_nothing_by_not_looking():
    settled = 0
    for world in battle(1500):
        for it in world.combatants:
            chain = [it.aiming]
            while chain[-1] is not None:
                chain.append(chain[-1].next_aiming)
            assert all(mount in chain for mount in it.turrets if mount.target)
            if (
                isinstance(it, Vehicle)
                and it.vx
                and not (it.vy or it.bridge or it.disturbed(world))
            ):
                assert it.y == world.terrain.height(it.x)
            if it.settled:
                settled += 1
                assert it.y == world.terrain.height(it.x)
    assert settled > 10_000


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.floats(-30, 30).filter(lambda angle: abs(angle) > PI))
@example(math.nextafter(PI, 4))
@example(math.nextafter(-PI, -4))
def test_wrapping_by_one_turn_gives_the_bits_that_dividing_would(angle):
    assert wrap(angle) == angle - TAU * math.floor(angle / TAU + 0.5)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(0, 2**47 - 116), st.integers(-(2**53), 2**53))
@example(0, -1)
@example(0, 2**47 - 115)
def test_folding_gives_the_remainder_that_dividing_would(mark, value):
    assert folded(mark, value) == (mark * 32749 + value) % (2**47 - 115)


def test_a_pilot_who_skips_the_look_at_the_ground_would_have_learnt_nothing():
    terrain, chance = started("battle", 3).world.terrain, random.Random(1)
    raised = 0
    for _ in range(20_000):
        x, y = chance.uniform(-500, terrain.length_m + 500), chance.uniform(0, 700)
        climb = chance.uniform(-1.5, 1.5)
        least = steering.least_climb(terrain, x, y, 1.0, 45.0)
        assert steering.clear_of_ground(climb, terrain, x, y, 45.0) == max(climb, least)
        raised += least > climb
    assert 2000 < raised < 18_000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(2, 300),
    st.integers(0, 299),
    st.floats(-50, 650),
    st.floats(0, 200),
)
def test_the_quick_test_of_the_ground_never_overlooks_a_spike(points, spike, left_x, width_m):
    spike %= points
    terrain = terrain_from([100.0 if point == spike else 0.0 for point in range(points)])
    right_x = left_x + width_m
    places = [left_x, right_x, min(max(spike * SPACING_M, left_x), right_x)]
    if any(terrain.height(x) > 50.0 for x in places):
        assert not terrain.lies_below(50.0, left_x, right_x)
        assert terrain.sweep(left_x, 50.0, right_x, 50.0) != CLEAR
    assert terrain.lies_below(100.0, left_x, right_x)


def test_past_either_end_of_the_map_a_sweep_meets_level_ground():
    terrain = terrain_from([10.0, 0.0, 0.0, 10.0])
    assert terrain.sweep(-20.0, 20.0, 0.0, 0.0) == 0.5
    assert terrain.sweep(26.0, 20.0, 6.0, 0.0) == 0.5
