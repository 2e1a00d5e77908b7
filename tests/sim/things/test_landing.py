"""Gates, grades, bolters and crashes."""

import pytest

from sim import commands
from sim.events import ON_THING, Kind
from sim.phases import Phase
from sim.queries import scene_of
from tests.support.decks import (
    ABOARD,
    ALOFT,
    CARRIER,
    RUNWAY,
    airfield_world,
    fly_until,
    phases_of,
    put_on_final,
)
from tests.support.worlds import catalogue_data, deaths, jet_of, of_kind, run

HARDEST_MPS = catalogue_data()["tuning"]["deck"]["hardest_sink_mps"]

JETS = ("kestrel", "shrike", "buffalo")


def arrive(model=CARRIER, seconds=2, gear=True, **final):
    world, field = airfield_world(model)
    jet = jet_of(world)
    put_on_final(jet, field, **final)
    if not gear:
        jet.gear, jet.gear_wanted = 0.0, False
    return run(world, seconds), jet


@pytest.mark.parametrize(
    ("final", "wire", "grade"),
    [
        ({"long_m": -45}, 1, "fair"),
        ({"long_m": -18}, 2, "good"),
        ({"long_m": 0}, 3, "perfect"),
        ({"long_m": 18}, 4, "good"),
        ({"sink_mps": 14}, 3, "fair"),
        ({"sink_mps": 19}, 3, "rough"),
    ],
)
def test_a_trap_is_graded_by_its_wire_and_its_sink_rate(final, wire, grade):
    events, _ = arrive(**final)
    assert [(trap.value, trap.label) for trap in of_kind(events, Kind.TRAP)] == [(wire, grade)]
    assert not of_kind(events, Kind.BOLTER)


@pytest.mark.parametrize("long_m", [45, 200])
def test_missing_every_wire_is_a_bolter_that_flies_on(long_m):
    events, jet = arrive(long_m=long_m, seconds=8)
    after = [Phase.TOUCHDOWN, Phase.BOLTER, Phase.CLIMB_OUT, Phase.FLYING]
    assert phases_of(events, jet)[-4:] == after
    assert (len(of_kind(events, Kind.BOLTER)), of_kind(events, Kind.TRAP)) == (1, [])
    assert jet.alive()
    assert not jet.has_landed()


@pytest.mark.parametrize(
    ("model", "final", "cause"),
    [
        (CARRIER, {"long_m": -140, "out_m": 40}, "too low"),
        (CARRIER, {"gear": False}, "gear up"),
        (CARRIER, {"sink_mps": HARDEST_MPS + 4}, "too hard"),
        (CARRIER, {"pace": 1.8}, "too fast"),
        (CARRIER, {"direction": -1.0}, "wrong way"),
        (CARRIER, {"long_m": -500}, "water"),
        (RUNWAY, {"gear": False}, "gear up"),
        (RUNWAY, {"sink_mps": HARDEST_MPS + 4}, "too hard"),
        (RUNWAY, {"pace": 1.8}, "too fast"),
        (RUNWAY, {"long_m": -200}, "ground"),
        (RUNWAY, {"long_m": 390}, "overran"),
    ],
)
def test_a_bad_arrival_is_a_crash_with_its_cause(model, final, cause):
    events, jet = arrive(model, seconds=6, **final)
    assert deaths(events, jet) == [cause]


def test_a_crash_on_the_deck_breaks_up_there():
    events, _ = arrive(gear=False)
    (crash,) = of_kind(events, Kind.CRASH)
    assert crash.label == ON_THING
    assert crash.y > 15.0


@pytest.mark.parametrize(
    ("off_m", "speed_mps", "lowered"), [(0, 95, True), (40, 95, False), (0, 150, False)]
)
def test_a_gate_lowers_the_gear_of_a_jet_that_is_in_it_and_slow(off_m, speed_mps, lowered):
    world, _ = airfield_world(CARRIER)
    run(world, 0.5)
    jet = jet_of(world)
    x, y = scene_of(world).seats[0].approach.gates[2]
    jet.x, jet.y, jet.vx = x - 20.0, y + off_m + jet.airframe.wheels_m, float(speed_mps)
    run(world, 1.5)
    assert (jet.gear == 1.0, jet.phase is Phase.APPROACH) == (lowered, lowered)


def test_raising_the_gear_breaks_off_an_approach():
    world, ship = airfield_world(CARRIER)
    fly_until(world, ship, Phase.APPROACH)
    world.step([0])
    world.step([commands.GEAR])
    assert jet_of(world).phase is Phase.FLYING


def test_the_flight_path_line_ends_where_the_wheels_touch():
    world, ship = airfield_world(CARRIER)
    put_on_final(jet_of(world), ship, out_m=200, long_m=-20)
    run(world, 1)
    foretold_m = ship.along_m(scene_of(world).seats[0].approach.touchdown_x)
    run(world, 4, until=lambda: not jet_of(world).in_control())
    assert jet_of(world).along_m == pytest.approx(foretold_m, abs=6.0)


@pytest.mark.parametrize("model", [CARRIER, RUNWAY])
@pytest.mark.parametrize("wind_mps", [-30, 30])
@pytest.mark.parametrize("jet", JETS)
def test_every_jet_gets_safely_away_in_any_wind(model, wind_mps, jet):
    seat = ABOARD | {"model": jet}
    world, field = airfield_world(model, seat=seat, weather={"wind_mps": wind_mps})
    fly_until(world, field, Phase.FLYING)
    assert not jet_of(world).stalled
    assert jet_of(world).y > field.deck_y() + 10.0


@pytest.mark.parametrize("wind_mps", [-30, 30])
def test_the_speed_that_the_throttle_holds_is_safe_in_any_wind(wind_mps):
    seat = ALOFT | {"model": "buffalo"}
    world, runway = airfield_world(RUNWAY, seat=seat, weather={"wind_mps": wind_mps})
    put_on_final(jet_of(world), runway)
    jet_of(world).vx += wind_mps
    assert of_kind(run(world, 8), Kind.LANDING)


def test_a_jet_passes_under_an_airfield_that_hangs_in_the_air():
    world, _ = airfield_world(CARRIER, field={"y": 400})
    run(world, 14)
    assert jet_of(world).alive()
    assert jet_of(world).x > 4200
