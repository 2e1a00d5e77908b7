"""Runways, crowded decks, and airfields that come to grief in mid-cycle."""

from functools import cache

import pytest

from sim import commands
from sim.events import NO_MODEL, Kind
from sim.phases import Phase
from sim.units import TICK_RATE
from sim.weapons.blasts import dig
from tests.support.decks import (
    ABOARD,
    CARRIER,
    RUNWAY,
    airfield_world,
    fly_until,
    landing_command,
    phases_of,
    put_on_final,
)
from tests.support.worlds import (
    catalogue_with,
    deaths,
    destroy,
    every,
    friend,
    jet_of,
    of_kind,
    run,
)

RUNWAY_CYCLE = [
    Phase.APPROACH,
    Phase.ROLL_OUT,
    Phase.TAXIING_IN,
    Phase.SERVICING,
    Phase.DIALOG,
    Phase.QUEUED,
    Phase.TAXIING_OUT,
    Phase.READY,
    Phase.LAUNCHING,
    Phase.CLIMB_OUT,
    Phase.FLYING,
]
RUNWAY_PHASES = [*RUNWAY_CYCLE[:-1], Phase.LOADOUT]
CARRIER_PHASES = [
    phase for phase in Phase if phase not in (Phase.FLYING, Phase.ROLL_OUT, Phase.TAXIING_IN)
]


@cache
def _first_tick_of_each_phase(model):
    saved = {}
    for long_m in (0, 60) if model == CARRIER else (0,):
        world, field = airfield_world(model, catalogue=catalogue_with(RUNWAY, repair=0.5))
        jet = jet_of(world)
        put_on_final(jet, field, long_m=long_m)
        while jet.phase is not Phase.CLIMB_OUT:
            browses = jet.phase is Phase.DIALOG
            command = commands.TAKEOFF if jet.phase is Phase.LOADOUT else 0
            command |= commands.UP if jet.phase is Phase.READY else 0
            world.step([commands.LOADOUT if browses else command])
            if jet.phase not in saved:
                saved[jet.phase] = world.clone()
    return saved


def world_in(model, phase):
    world = _first_tick_of_each_phase(model)[phase].clone()
    world.prepare()
    return world, world.combatants[0], jet_of(world)


def carry_on(world, seconds):
    """Presses what the deck asks for, until the jet is lost or flies free."""
    jet, events = jet_of(world), []
    for _ in range(seconds * TICK_RATE):
        wanted = commands.TAKEOFF if jet.phase in (Phase.DIALOG, Phase.LOADOUT) else commands.UP
        events += world.step([0 if jet.in_control() else wanted & ~jet.command])
        if not jet.alive() or jet.phase is Phase.FLYING:
            break
    return events


@pytest.mark.parametrize(("x", "facing"), [(2400, "east"), (5600, "west")])
def test_a_runway_is_landed_on_from_either_end_and_does_a_carriers_job(x, facing):
    seat = {"model": "kestrel", "x": x, "y": 190, "facing": facing}
    world, runway = airfield_world(RUNWAY, seat=seat)
    jet = jet_of(world)
    jet.health, jet.fuel = 10.0, 0.3
    events = fly_until(world, runway, Phase.DIALOG)
    assert (jet.health, jet.fuel, jet.has_landed()) == (jet.model.health, 1.0, True)
    events += fly_until(world, runway, Phase.FLYING)

    assert phases_of(events, jet)[-len(RUNWAY_CYCLE) :] == RUNWAY_CYCLE
    (touchdown,), (landing,) = of_kind(events, Kind.TOUCHDOWN), of_kind(events, Kind.LANDING)
    assert (landing.x > touchdown.x) == (facing == "east")
    assert landing.label == "good"
    assert jet.vx > 0.0


@pytest.mark.parametrize("model", [CARRIER, RUNWAY])
def test_seats_and_computer_pilots_all_get_off_one_deck(model):
    wingmen = friend("viper", 0, on="home", count=3, spacing_m=0)
    world, field = airfield_world(model, wingmen, seat=[ABOARD] * 3)
    jets = every(world, "kestrel") + every(world, "viper")
    launches = []
    while len(launches) < len(jets) and world.tick < 60 * TICK_RATE:
        wanted = [
            landing_command(world, field, n) if not jets[n].in_control() else 0 for n in range(3)
        ]
        launches += of_kind(world.step(wanted), Kind.LAUNCH)
        slots = [jet.slot for jet in jets if jet.slot >= 0]
        assert len(slots) == len(set(slots))
        assert sum(jet.phase in (Phase.ASCENDING, Phase.UNFOLDING) for jet in jets) <= 1
    assert sorted(launch.thing for launch in launches) == [jet.id for jet in jets]


@pytest.mark.parametrize("model", [CARRIER, RUNWAY])
def test_computer_pilots_land_while_others_launch(model):
    world, _ = airfield_world(
        model,
        friend("jackal", 2300, y=150, count=3, spacing_m=150, orders="land"),
        friend("viper", 0, on="home", count=4, spacing_m=0),
        seat=ABOARD,
    )
    landers, leavers = every(world, "jackal"), every(world, "viper")
    run(world, 70, until=lambda: all(jet.phase is Phase.DIALOG for jet in landers))
    assert [jet.phase for jet in landers] == [Phase.DIALOG] * 3
    run(world, 30, until=lambda: all(jet.in_control() for jet in leavers))
    assert all(jet.in_control() and jet.alive() for jet in leavers)


def test_wingmen_make_room_before_a_seat_is_sent_off():
    wingmen = friend("viper", 0, on="home", count=2, spacing_m=0, orders="guard player")
    world, _ = airfield_world(CARRIER, wingmen, seat=ABOARD)
    (launch,) = of_kind(run(world, 30), Kind.LAUNCH)
    assert launch.thing != jet_of(world).id


@pytest.mark.parametrize(("seats", "launched"), [(2, False), (3, True)])
def test_idle_seats_are_sent_off_only_when_another_needs_the_catapult(seats, launched):
    world, _ = airfield_world(CARRIER, seat=[ABOARD] * seats)
    assert bool(of_kind(run(world, 61), Kind.LAUNCH)) == launched


def test_a_jet_lost_on_the_elevator_frees_it():
    world, ship = airfield_world(
        CARRIER, friend("viper", 0, on="home", count=3, spacing_m=0), seat=ABOARD
    )
    _, rising, last = every(world, "viper")
    run(world, 20, until=lambda: rising.phase is Phase.ASCENDING)
    assert ship.elevator_user == rising.id
    destroy(world, rising)
    run(world, 20, until=last.in_control)
    assert last.in_control()


@pytest.mark.parametrize("phase", CARRIER_PHASES)
def test_a_sinking_carrier_takes_down_all_but_those_that_can_still_fly_off(phase):
    world, ship, jet = world_in(CARRIER, phase)
    destroy(world, ship)
    events = carry_on(world, 10)
    rolling = (Phase.TOUCHDOWN, Phase.BOLTER, Phase.READY, Phase.LAUNCHING)
    if phase in (Phase.APPROACH, *rolling, Phase.CLIMB_OUT):
        assert (jet.alive(), jet.phase) == (True, Phase.FLYING)
    else:
        assert deaths(events, jet) == ["airfield lost"]


@pytest.mark.parametrize("phase", RUNWAY_PHASES)
def test_a_destroyed_runway_lets_a_take_off_finish(phase):
    world, runway, jet = world_in(RUNWAY, phase)
    destroy(world, runway)
    events = carry_on(world, 10)
    if phase in (Phase.APPROACH, Phase.READY, Phase.LAUNCHING, Phase.CLIMB_OUT):
        assert (jet.alive(), jet.phase) == (True, Phase.FLYING)
    else:
        assert deaths(events, jet) == ["airfield lost"]


@pytest.mark.parametrize("phase", RUNWAY_PHASES)
def test_a_crater_wrecks_a_jet_that_runs_into_it_and_delays_any_other(phase):
    world, runway, jet = world_in(RUNWAY, phase)
    dig(world, runway.x_at(runway.model.length_m * 0.31), 22.0, -4.0, NO_MODEL)
    if phase is Phase.READY:
        run(world, 0.3)
    events = carry_on(world, 40)
    if phase in (Phase.APPROACH, Phase.ROLL_OUT, Phase.LAUNCHING):
        assert deaths(events, jet) == ["crater"]
    else:
        assert (jet.alive(), jet.phase) == (True, Phase.FLYING)


def test_a_cratered_runway_is_closed_until_its_crews_have_filled_the_hole():
    world, runway = airfield_world(RUNWAY, seat=ABOARD)
    dig(world, runway.x, 12.0, -1.0, NO_MODEL)
    run(world, 0.3)
    assert not runway.open
    assert not of_kind(run(world, 30, commands.UP, until=lambda: runway.open)[:-2], Kind.LAUNCH)
    run(world, 8, commands.UP, until=jet_of(world).in_control)
    assert jet_of(world).alive()
    assert world.terrain.height(runway.x) == runway.y


@pytest.mark.parametrize(("share", "waits"), [(0.2, True), (0.9, False)])
def test_a_taxiing_jet_waits_only_for_a_crater_in_its_way(share, waits):
    world, runway, jet = world_in(RUNWAY, Phase.TAXIING_IN)
    dig(world, runway.x_at(runway.model.length_m * share), 22.0, -20.0, NO_MODEL)
    run(world, 9)
    assert (jet.phase is Phase.TAXIING_IN) == waits
    assert jet.alive()


@pytest.mark.parametrize("model", [CARRIER, RUNWAY])
def test_a_pilot_sent_to_land_from_overhead_flies_out_and_comes_back(model):
    world, _ = airfield_world(model, friend("viper", 3900, y=300, orders="land"), seat=ABOARD)
    (viper,) = every(world, "viper")
    run(world, 90, until=viper.has_landed)
    assert viper.has_landed()
