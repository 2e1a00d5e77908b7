"""Guns, pylons and flares, as the buttons work them."""

import pytest

from sim.commands import FLARE, GUN, NEXT, RELEASE
from sim.events import Kind
from sim.units import NOBODY, TICK_RATE
from tests.support.worlds import catalogue_with, jet_of, of_kind, run, the, thing, world_of


def armed_with(*loadout, things=(), **keys):
    seat = {"model": "kestrel", "x": 1000, "y": 600, "loadout": list(loadout)}
    world = world_of(*things, seat=seat, **keys)
    return world, jet_of(world)


def fired(world, events):
    return [world.setup.catalogue.models[shot.weapon].name for shot in of_kind(events, Kind.SHOT)]


def test_the_gun_fires_at_its_rate_until_it_is_empty():
    world, jet = armed_with(catalogue=catalogue_with("cannon_20", rounds=20, reload_ticks=4))
    assert len(fired(world, run(world, 1, GUN))) == TICK_RATE // 4
    assert len(fired(world, run(world, 2, GUN))) == 5
    assert jet.stores.reach() == 0


def test_next_steps_through_each_sort_of_store_once():
    world, jet = armed_with("bomb_500", "none", "bomb_500", "needle")
    selected = []
    for _ in range(3):
        selected.append(jet.stores.armed().weapon.name)
        run(world, 0.1, NEXT)
        run(world, 0.1)
    assert selected == ["bomb_500", "needle", "bomb_500"]


def test_release_empties_twin_pylons_and_pauses_before_another_sort():
    world, jet = armed_with("bomb_500", "rocket_pod", "bomb_500")
    bomb = jet.stores.armed().weapon
    laden_kg = jet.stores.mass_kg
    events = run(world, 4, RELEASE, until=lambda: jet.stores.armed().weapon is not bomb)
    assert fired(world, events) == ["bomb_500"] * bomb.rounds * 2
    assert laden_kg - jet.stores.mass_kg == bomb.mass_kg * bomb.rounds * 2
    assert fired(world, run(world, 0.5, RELEASE)) == []
    assert "rocket_pod" in fired(world, run(world, 0.5, RELEASE))


def test_bare_pylons_release_nothing():
    world, _ = armed_with()
    assert fired(world, run(world, 1, RELEASE | NEXT)) == []


def test_flares_run_out():
    world, _ = armed_with(catalogue=catalogue_with("kestrel", flares=3))
    assert fired(world, run(world, 3, FLARE)) == ["flare"] * 3


@pytest.mark.parametrize(
    ("x", "side", "locks"),
    [(1500, "red", True), (500, "red", False), (3000, "red", False), (1500, "blue", False)],
)
def test_a_seeker_locks_on_to_an_enemy_ahead_and_in_range(x, side, locks):
    world, _ = armed_with("needle", things=[thing("aerostat", x, y=650, side=side)])
    world.step([RELEASE])
    assert the(world, "needle").target == (the(world, "aerostat").id if locks else NOBODY)
