"""What sets apart heat seekers, radar missiles and flares."""

import pytest

from sim import commands
from sim.events import Kind
from sim.queries import scene_of
from sim.units import NOBODY
from tests.support.worlds import (
    catalogue_with,
    destroy,
    every,
    is_hurt,
    jet_of,
    let_go,
    of_kind,
    run,
    the,
    thing,
    world_of,
)

HEAT, RADAR = "needle", "lance"


def chased(weapon, y=300, locked=True, seed=1):
    """A missile from astern and above, on a course that would miss if it were not steered."""
    seat = {"model": "buffalo", "x": 3000, "y": y}
    launcher = catalogue_with("house", sight_m=3000)
    world = world_of(thing("house", 2600), seat=seat, seed=seed, catalogue=launcher)
    jet = jet_of(world)
    missile = let_go(
        world, weapon, 2600, y + 120, 150, by=the(world, "house"), at=jet if locked else None
    )
    return world, jet, missile


@pytest.mark.parametrize("weapon", [HEAT, RADAR])
@pytest.mark.parametrize("locked", [True, False])
def test_a_missile_homes_on_what_it_is_locked_to_and_the_pilot_is_warned(weapon, locked):
    world, jet, _ = chased(weapon, locked=locked)
    run(world, 0.5)
    assert scene_of(world).jet(0).airplane.threatened == locked
    run(world, 4)
    assert is_hurt(jet) == locked
    assert not jet.is_threatened(world)


@pytest.mark.parametrize(("weapon", "decoyed"), [(HEAT, True), (RADAR, False)])
def test_flares_decoy_only_heat_seekers(weapon, decoyed):
    for seed in range(4):
        world, jet, _ = chased(weapon, seed=seed)
        events = run(world, 4, commands.FLARE)
        assert (bool(of_kind(events, Kind.DECOY)), is_hurt(jet)) == (decoyed, not decoyed)


def test_one_flare_is_only_a_chance():
    def is_decoyed(seed):
        world, _, _ = chased(HEAT, seed=seed)
        return bool(of_kind(run(world, 0.1, commands.FLARE), Kind.DECOY))

    assert {is_decoyed(seed) for seed in range(10)} == {True, False}


@pytest.mark.parametrize(("weapon", "hits"), [(HEAT, True), (RADAR, False)])
def test_a_radar_missile_goes_blind_when_its_launcher_dies(weapon, hits):
    world, jet, _ = chased(weapon)
    destroy(world, the(world, "house"))
    run(world, 4)
    assert is_hurt(jet) == hits


@pytest.mark.parametrize(("weapon", "hits"), [(HEAT, True), (RADAR, False)])
def test_a_radar_missile_loses_a_target_that_hugs_the_ground(weapon, hits):
    world, jet, _ = chased(weapon, y=50)
    run(world, 4)
    assert is_hurt(jet) == hits


def test_a_seeker_loses_for_good_a_target_that_gets_behind_it():
    world, jet, missile = chased(HEAT)
    missile.x = jet.x + 100.0
    run(world, 0.1)
    assert missile.target == NOBODY


def test_a_flare_hurts_nothing():
    world = world_of(thing("aerostat", 6000, y=200))
    flare = let_go(world, "flare", 6000, 210)
    assert not of_kind(run(world, 4), Kind.HIT)
    assert flare.gone


@pytest.mark.parametrize("radar_lives", [True, False])
def test_killing_the_radar_drops_the_missiles_of_its_sites(radar_lives):
    seat = {"model": "buffalo", "x": 4500, "y": 400}
    world = world_of(thing("rail_site", 6000), thing("search_radar", 6200), seat=seat)
    run(world, 5, until=lambda: every(world, "sam_long"))
    missile = the(world, "sam_long")
    if not radar_lives:
        destroy(world, the(world, "search_radar"))
    run(world, 1.5)
    assert (missile.target == jet_of(world).id) == radar_lives
