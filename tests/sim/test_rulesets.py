"""Each flag of sim/rulesets.py, on the ruleset before it and on the one that brought it."""

import ast
import json
from pathlib import Path

import pytest

import flight
from flight.missions.mission import load_mission
from sim import commands
from sim.events import Kind
from sim.queries import digests_of
from sim.rulesets import RULESETS
from sim.setup.reader import read_setup
from sim.setup.table import SetupError, Table
from sim.setup.tuning import Tuning
from sim.units import RULESET
from tests.support.decks import FIELD_X, airfield_world
from tests.support.worlds import (
    catalogue_data,
    catalogue_with,
    destroy,
    every,
    friend,
    jet_of,
    of_kind,
    run,
    setup_data,
    the,
    thing,
    world_of,
)

SOURCES = {
    path.relative_to(Path(flight.__file__).parents[1]).as_posix(): path.read_text("utf-8")
    for path in (Path(flight.__file__).parents[1] / "sim").rglob("*.py")
}
HOME_AGAIN = 'when prey destroyed: set done\nwhen done and player landed: win "Home."'


def attributes_in(source):
    return {node.attr for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)}


def test_rulesets_are_numbered_in_order_and_have_names_of_their_own():
    assert [each.number for each in RULESETS.values()] == [*RULESETS] == [*range(1, RULESET + 1)]
    assert len({each.name for each in RULESETS.values()}) == RULESET


def test_every_flag_is_read_and_no_rule_asks_for_the_number():
    rules = "\n".join(text for path, text in SOURCES.items() if path != "sim/rulesets.py")
    flags = attributes_in(SOURCES["sim/rulesets.py"]) - {"number", "name"}
    assert flags
    assert [flag for flag in flags if f"ruleset.{flag}" not in rules] == []
    assert "ruleset.number" not in rules


@pytest.mark.parametrize(("ruleset", "facing"), [(1, 1.0), (2, -1.0)])
def test_a_carrier_goes_about_rather_than_astern(ruleset, facing):
    route = {"orders": f"move {FIELD_X - 900}"}
    far_off = {"model": "kestrel", "x": 100, "y": 800, "facing": "west"}
    world, ship = airfield_world("fleet_carrier", seat=far_off, field=route, ruleset=ruleset)
    run(world, 3)
    assert ship.vx < -1
    assert ship.facing == facing


def test_a_carrier_waits_for_a_player_on_deck_and_then_turns_with_what_is_parked():
    world, ship = airfield_world(
        "fleet_carrier",
        {"model": "viper", "side": "blue", "on": "home", "orders": "hold"},
        seat={"model": "kestrel", "on": "home"},
        field={"orders": f"move {FIELD_X - 900}"},
    )
    run(world, 3)
    assert (ship.vx, ship.facing) == (0, 1)
    run(world, 30, commands.UP, until=lambda: jet_of(world).in_control())
    run(world, 30, commands.FASTER, until=lambda: ship.vx < -1)
    parked = the(world, "viper")
    assert (ship.facing, parked.facing) == (-1, -1)
    assert parked.alive()
    assert abs(parked.x - ship.x) < ship.model.half_length_m


def homeward(ruleset=RULESET, lives=3, kill=True):
    seat = {"model": "kestrel", "x": FIELD_X - 900, "y": 400, "lives": lives}
    prey = thing("supply_truck", 7000, name="prey"), thing("house", 7500)
    world, _ = airfield_world("airstrip", *prey, seat=seat, script=HOME_AGAIN, ruleset=ruleset)
    the(world, "supply_truck" if kill else "house").destroy(world, jet_of(world).id, -1, "test")
    run(world, 0.5)
    return world


def verdicts_after_a_crash(world):
    destroy(world, jet_of(world))
    return [(each.label, each.text) for each in of_kind(run(world, 5), Kind.OUTCOME)]


def test_a_jet_that_is_lost_on_the_way_home_loses_the_mission():
    assert verdicts_after_a_crash(homeward()) == [("lost", "Nobody made it home.")]


@pytest.mark.parametrize("how", [{"ruleset": 1}, {"kill": False}, {"lives": "unlimited"}])
def test_it_is_replaced_under_the_old_rules_or_with_work_to_do_or_with_endless_lives(how):
    world = homeward(**how)
    assert verdicts_after_a_crash(world) == []
    assert jet_of(world).alive()


def test_a_botched_landing_costs_only_one_life():
    world = homeward()
    run(world, 0.1, commands.GEAR)
    assert verdicts_after_a_crash(world) == []
    assert world.seats[0].lives == 2


def test_tuning_changes_the_rules():
    def respawn_ticks(**keys):
        world = world_of(**keys)
        destroy(world, jet_of(world))
        return of_kind(run(world, 5), Kind.SPAWN)[-1].tick

    tuned = {**catalogue_data(), "tuning": {"flight": {"respawn_ticks": 30}}}
    assert (respawn_ticks(ruleset=1), respawn_ticks(catalogue=tuned)) == (240, 30)


def test_the_catalogue_lists_every_tuning_number_and_the_rules_read_each():
    asked = {
        node.args[0].value
        for node in ast.walk(ast.parse(SOURCES["sim/setup/tuning.py"]))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("number", "whole")
    }
    assert {key for numbers in catalogue_data()["tuning"].values() for key in numbers} == asked
    rules = (text for path, text in SOURCES.items() if path != "sim/setup/tuning.py")
    assert asked - set().union(*map(attributes_in, rules)) == set()


def test_a_setup_carries_only_the_tuning_that_is_not_the_default():
    carried = json.loads(load_mission("first-strike").setup(1))["catalogue"].get("tuning", {})
    defaults = Tuning(Table({}, (), []))
    for group, numbers in catalogue_data()["tuning"].items():
        usual = getattr(defaults, group)
        changed = {key: it for key, it in numbers.items() if it != getattr(usual, key)}
        assert carried.get(group, {}) == changed


def test_a_pickup_with_a_life_is_gone_after_it():
    catalogue = catalogue_with("ammo_crate", life_ticks=60)
    world = world_of(thing("ammo_crate", 4000), thing("fuel_drum", 4100), catalogue=catalogue)
    run(world, 0.9)
    assert every(world, "ammo_crate")
    run(world, 0.2)
    assert not every(world, "ammo_crate")
    assert every(world, "fuel_drum")


@pytest.mark.parametrize(
    "keys",
    [
        {"difficulty": "hard"},
        {"medals": [1, 2, 3]},
        {"script": "when time > 1: set one\nwhen time > 2: add one to two"},
        {"script": "when time > 1: spawn 1 of spare"},
        {"catalogue": {"tuning": {"pilot": {"beat_m": 900}}}},
        {"catalogue": {"pickup": catalogue_with("ammo_crate", life_ticks=60)["pickup"]}},
    ],
)
def test_ruleset_1_refuses_what_it_always_refused(keys):
    models = {type: it for type, it in catalogue_data().items() if type != "tuning"}
    catalogue = models | keys.get("catalogue", {})
    data = setup_data(friend("house", 900, name="spare"), **keys | {"catalogue": catalogue})
    read_setup(data, 1, 2)
    with pytest.raises(SetupError):
        read_setup(data, 1, 1)


@pytest.mark.parametrize(("ruleset", "noticed"), [(1, False), (2, True)])
def test_digests_cover_where_a_thing_was_placed(ruleset, noticed):
    one, other = (world_of(thing("wasp", 4000), ruleset=ruleset) for _ in range(2))
    the(other, "wasp").placement = the(other, "wasp").placement.at(5000.0)
    assert (digests_of(one) != digests_of(other)) is noticed
