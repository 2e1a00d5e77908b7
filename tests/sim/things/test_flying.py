"""Thrust, drag, lift and gravity, and how the jets differ."""

import math

import pytest

from sim.commands import DOWN, FASTER, GEAR, SLOWER, UP, stick
from sim.trig import wrap
from tests.support.worlds import catalogue_with, deaths, jet_of, run, world_of


def aloft(model="kestrel", y=400, x=1000, seat=None, **keys):
    seat = {"model": model, "x": x, "y": y, **(seat or {})}
    world = world_of(seat=seat, length_m=14_000, **keys)
    return world, jet_of(world)


def speed_of(jet):
    return math.hypot(jet.vx, jet.vy)


def after(seconds, command, *place, **keys):
    world, jet = aloft(*place, **keys)
    run(world, seconds, command)
    return jet


def loop(world, jet):
    """Pulls through a whole turn, and returns the ticks that it took."""
    turned = 0.0
    while turned < math.tau and world.tick < 1200:
        before = jet.angle
        world.step([UP | FASTER])
        turned += wrap(jet.angle - before)
    return world.tick


def half_loop_m(model):
    world, jet = aloft(model)
    run(world, 10, UP | FASTER, until=lambda: jet.vy < 0.0 and jet.vx < 0.0)
    return jet.y - 400


def test_left_alone_a_jet_holds_its_height():
    assert after(10, 0).y == pytest.approx(400, abs=10)


def test_thrust_brings_a_jet_to_its_top_speed_and_drag_holds_it_there():
    jet = after(30, FASTER)
    assert speed_of(jet) == pytest.approx(jet.model.speed_mps, rel=0.03)
    assert speed_of(after(30, 0)) < jet.model.speed_mps * 0.8


def test_the_airbrake_and_the_gear_slow_a_jet():
    cruising_mps = speed_of(after(4, 0))
    assert after(4, SLOWER).airbrake
    assert speed_of(after(4, SLOWER)) < cruising_mps * 0.7
    assert speed_of(after(4, GEAR)) < cruising_mps * 0.7


def test_a_climb_costs_speed_and_a_dive_gains_it():
    def speed_after(command):
        world, jet = aloft(y=600)
        run(world, 0.5, command)
        run(world, 3)
        return speed_of(jet), jet.y

    (slow, high), (usual, level), (fast, low) = map(speed_after, (UP, 0, DOWN))
    assert slow < usual - 10 < usual + 10 < fast
    assert high > level + 100 > level - 100 > low


def test_a_little_stick_turns_less_than_all_of_it():
    assert 0.1 < after(1, stick(0.3)).angle < after(1, stick(1.0)).angle * 0.7


def test_too_slow_a_jet_stalls_and_sinks_and_power_recovers_it():
    world, jet = aloft(y=800)
    run(world, 3, SLOWER)
    assert not jet.stalled
    for _ in range(1800):
        world.step([SLOWER | (UP if jet.vy < 5.0 else 0)])
        if jet.stalled:
            break
    assert jet.stalled
    run(world, 2, SLOWER | UP)
    assert jet.vy < -10.0
    run(world, 4, FASTER)
    assert (jet.stalled, jet.alive()) == (False, True)


@pytest.mark.parametrize("model", ["kestrel", "shrike", "buffalo"])
def test_a_loop_comes_round_to_level_flight_the_same_way_up(model):
    world, jet = aloft(model)
    assert loop(world, jet) < 600
    assert (jet.facing, jet.alive()) == (1.0, True)
    assert jet.vx > 80.0
    assert jet.y == pytest.approx(400, abs=80)


@pytest.mark.parametrize(("pull", "climbs"), [(UP, True), (DOWN, False)])
def test_a_jet_that_reverses_rolls_upright_so_that_up_is_up_again(pull, climbs):
    world, jet = aloft(y=600)
    run(world, 10, pull | FASTER, until=lambda: jet.vx < 0.0 and abs(jet.vy) < 8.0)
    assert (jet.facing, jet.y > 600) == (1.0, climbs)
    run(world, 1)
    assert (jet.facing, jet.roll) == (-1.0, 0.0)
    run(world, 0.6, UP)
    assert jet.vy > 30.0


def test_the_three_jets_handle_differently():
    jets = ("buffalo", "kestrel", "shrike")
    slow, middling, fast = (speed_of(after(15, FASTER, jet)) for jet in jets)
    assert slow * 1.15 < middling < fast / 1.15
    tight, usual, wide = (half_loop_m(jet) for jet in jets)
    assert tight * 1.1 < usual < wide / 1.1


def test_stores_make_a_jet_slower_to_gather_speed():
    clean = after(3, FASTER, seat={"loadout": []})
    laden = after(3, FASTER, seat={"loadout": ["bunker_buster"] * 4})
    assert speed_of(laden) < speed_of(clean) - 5.0


def test_the_afterburner_drinks_and_a_dry_jet_glides():
    assert 1.0 - after(5, FASTER).fuel > (1.0 - after(5, 0).fuel) * 2.0
    dry = after(10, FASTER, catalogue=catalogue_with("kestrel", endurance_s=2))
    assert (dry.fuel, dry.throttle) == (0.0, 0.0)
    assert speed_of(dry) < 110.0


def test_wind_carries_an_airplane():
    west, still, east = (after(20, 0, weather={"wind_mps": mps}).vx for mps in (-20, 0, 20))
    assert (west, east) == pytest.approx((still - 20, still + 20), abs=2)


def test_gusts_shake_the_ground_speed():
    assert after(5, 0, weather={"gust_mps": 15}).vx != pytest.approx(after(5, 0).vx, abs=0.2)


def test_thin_air_is_a_ceiling():
    world, jet = aloft("shrike", y=900)
    run(world, 0.7, UP | FASTER)
    run(world, 40, FASTER, until=lambda: jet.vy < 0.0)
    assert jet.vy < 0.0
    assert 1200 < jet.y < 2400


def test_a_seats_jet_is_turned_back_at_the_end_of_the_map():
    jet = after(12, 0, x=200, seat={"facing": "west"})
    assert jet.alive()
    assert min(jet.x, jet.vx) > 0.0


@pytest.mark.parametrize(("ground", "cause"), [(20.0, "ground"), (-40.0, "water")])
def test_flying_into_the_surface_is_fatal(ground, cause):
    world, jet = aloft(y=100, ground=ground)
    assert deaths(run(world, 0.5, DOWN) + run(world, 4), jet) == [cause]
