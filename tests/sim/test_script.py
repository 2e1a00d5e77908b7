import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import commands
from sim.edits import apply_edit
from sim.events import Kind
from sim.queries import scene_of
from sim.setup.table import SetupError
from tests.support.worlds import every, jet_of, of_kind, run, the, world_of

THINGS = (
    {"model": "supply_truck", "name": "Lead Truck", "group": "convoy", "x": 3000},
    {"model": "fuel_truck", "group": "convoy", "x": 3400},
    {"model": "house", "group": "reserves", "x": 5000, "count": 2, "reserve": True},
)
OBJECTIVES = [{"name": "stop", "text": "Stop the convoy", "status": "hidden"}]


def scripted(script, **keys):
    return world_of(*THINGS, script=script, objective=OBJECTIVES, **keys)


def said(events):
    return [(round(event.tick / 60, 1), event.text) for event in of_kind(events, Kind.DIALOG)]


def faults_in(script):
    with pytest.raises(SetupError) as refusal:
        scripted(script)
    return [(fault.line, fault.message) for fault in refusal.value.args[0]]


def test_when_fires_once_and_wait_delays_what_follows():
    world = scripted('when time >= 1:\n  say Tower "one"\n  wait 2.5 seconds\n  say Tower "two"')
    assert said(run(world, 10)) == [(1.0, "one"), (3.5, "two")]


def test_every_fires_by_the_clock_while_its_condition_holds():
    world = scripted('every 2 seconds if time < 7: say A "tick"')
    assert [time for time, _ in said(run(world, 11))] == [2.0, 4.0, 6.0]


def test_whenever_fires_each_time_that_its_condition_turns_true():
    script = "when time >= 1: set lamp\nwhen time >= 2: clear lamp\nwhen time >= 3: set lamp\n"
    world = scripted(script + 'whenever lamp: say A "on"')
    assert said(run(world, 5)) == [(1.0, "on"), (3.0, "on")]


def test_counters_count_and_compare():
    world = scripted(
        'every 1 second: add 2 to score\nwhen score > 5: say A "six"\n  set score to -1'
    )
    assert said(run(world, 3.5)) == [(3.0, "six")]
    assert world.progress.counters == [-1]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("yes and no", False),
        ("yes or no", True),
        ("not no", True),
        ("not yes or yes", True),
        ("not (yes or yes)", False),
        ("yes or no and no", True),
        ("(yes or no) and no", False),
        ("alive convoy = 2 and lost convoy < 1", True),
        ("alive convoy != 2", False),
        ("stop hidden and not stop done", True),
        ("player airborne and not convoy airborne", True),
        ("reserves destroyed", False),
        ("kills player >= 1", False),
    ],
)
def test_conditions_combine(condition, holds):
    world = scripted(f"when time >= 0: set yes\nwhen time > 99: set no\nwhen {condition}: win")
    run(world, 1)
    assert (world.progress.outcome == "won") == holds


def test_a_group_is_damaged_by_one_hit_and_destroyed_with_its_last_member():
    world = scripted('when convoy damaged: say A "hit"\nwhen convoy destroyed: say A "gone"')
    assert said(run(world, 1)) == []
    the(world, "supply_truck").hurt(world, 5.0, 0, -1, "shot")
    assert [text for _, text in said(run(world, 1))] == ["hit"]
    the(world, "supply_truck").perish(world, "shot")
    assert said(run(world, 1)) == []
    the(world, "fuel_truck").perish(world, "shot")
    assert [text for _, text in said(run(world, 1))] == ["gone"]


def test_an_order_sends_a_named_thing_into_an_area():
    script = 'when "lead truck" in depot: win\nwhen time >= 1: order Lead-Truck move to 3200\n'
    world = scripted(script + "area depot from 3150 to 3100 below 100")
    run(world, 30, until=lambda: world.progress.outcome)
    assert 3100 <= the(world, "supply_truck").x < 3105
    assert the(world, "fuel_truck").x == 3400


def test_spawn_brings_in_reserves_and_reinforce_replaces_only_the_lost():
    world = scripted("when time >= 1: spawn reserves\nevery 3 seconds: reinforce reserves")
    assert every(world, "house") == []
    run(world, 4)
    first, second = every(world, "house")
    first.perish(world, "shot")
    run(world, 3)
    assert [house.x for house in every(world, "house")] == [second.x, first.x]


def test_objectives_change_and_say_so():
    world = scripted("when time >= 1:\n objective stop active\n objective stop active")
    events = of_kind(run(world, 2), Kind.OBJECTIVE)
    assert [(event.label, event.text) for event in events] == [("active", "Stop the convoy")]


def test_weather_turns_gradually():
    world = scripted("when time >= 0: weather fog 0.8 over 4")
    run(world, 2)
    assert world.weather.level("fog") == pytest.approx(0.4, abs=0.01)
    run(world, 3)
    assert world.weather.level("fog") == 0.8
    assert world.visibility < 0.7


def test_lightning_strikes_only_in_a_storm():
    assert of_kind(run(world_of(weather={"storm": 1}), 30), Kind.LIGHTNING)
    assert not of_kind(run(world_of(weather={"rain": 1}), 30), Kind.LIGHTNING)


def test_the_first_outcome_stands():
    world = scripted('when time >= 1: lose "too slow"\nwhen time >= 1: win')
    outcomes = of_kind(run(world, 3), Kind.OUTCOME)
    assert [(event.label, event.text) for event in outcomes] == [("lost", "too slow")]


def test_a_seat_respawns_until_its_lives_are_gone_and_then_the_mission_is_lost():
    world = world_of(seat={"model": "kestrel", "x": 1000, "y": 60, "lives": 2})
    events = run(world, 30, commands.DOWN, until=lambda: world.progress.outcome)
    assert len(of_kind(events, Kind.KILL)) == 2
    assert (world.progress.outcome, world.seats[0].deaths) == ("lost", 2)


def test_case_comments_line_ends_and_curly_quotes_make_no_difference():
    world = scripted("# Plan\r\n\r\nWHEN Time>=1 Second:  # soon\r\n\tSAY Tower “Go #1, now”\r\n")
    assert said(run(world, 2)) == [(1.0, "Go #1, now")]


def test_every_faulty_line_is_reported_with_the_nearest_name():
    script = "when convy destroyed:\n  spwan reserves\n  objective stpo done\n  weather rain 2"
    assert faults_in(script) == [
        (1, "unknown name or group 'convy'; did you mean 'convoy'?"),
        (2, "unknown word 'spwan'; did you mean 'spawn'?"),
        (3, "unknown objective 'stpo'; did you mean 'stop'?"),
        (4, "expected a number from 0 to 1, but found '2'"),
    ]


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("win", "must come under"),
        ("when time > 1:", "no reaction"),
        ('when time > 1: say A "oops', "never closed"),
        ("when (time > 1: win", "expected ')'"),
        ("when unset: win", "unknown flag or counter"),
        ("when player in nowhere: win", "unknown area"),
        ("when " + "not " * 30 + "time > 1: win", "nests at most"),
        ("when time > 1:\n" + "wait 1\n" * 1001, "past the limit"),
        ("when __import__('os'): win", "unknown name or group"),
    ],
)
def test_a_faulty_script_is_refused(script, complaint):
    assert complaint in faults_in(script)[0][1]


WORDS = "when whenever every area if not and or ( ) : time alive convoy stop done in from to >= = 1"
WORDS += ' -2.5 say "x" " wait spawn order move attack set add flag weather fog over win \n \n \n'


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3), max_size=14))
def test_any_text_either_runs_or_is_refused_by_line(words):
    try:
        world = scripted(" ".join(words), length_m=6000)
    except SetupError as refusal:
        assert all(fault.line >= 1 for fault in refusal.args[0])
    else:
        run(world, 0.2)
        assert world.tick == 12


def test_edits_add_move_remove_and_reshape():
    world = scripted("")
    apply_edit(world, {"edit": "add", "thing": {"model": "oak", "x": 2000}})
    (oak,) = world.inactive.everything()
    apply_edit(world, {"edit": "ground", "first": 990, "heights": [35.0] * 20})
    assert world.inactive.everything()[0].y == 35.0
    apply_edit(world, {"edit": "move", "id": oak.id, "x": 100, "y": 0})
    assert [(prop.x, prop.y) for prop in world.inactive.everything()] == [(100.0, 20.0)]
    apply_edit(world, {"edit": "move", "id": jet_of(world).id, "x": 500, "y": 300})
    apply_edit(world, {"edit": "remove", "id": the(world, "fuel_truck").id})
    apply_edit(world, {"edit": "chunks", "x": 900, "y": 80, "count": 5})
    assert (jet_of(world).x, every(world, "fuel_truck"), len(every(world, "ember"))) == (500, [], 5)


def test_a_faulty_edit_changes_nothing():
    world = scripted("")
    with pytest.raises(SetupError):
        apply_edit(world, {"edit": "chunks", "x": 900, "y": 80, "count": 5, "colour": "red"})
    assert every(world, "ember") == []


def test_a_world_can_be_saved_after_the_wind_turns_at_once():
    world = scripted("when time >= 1: weather wind_mps 9")
    run(world, 2)
    assert world.clone().weather.air_mps == 9.0


def test_a_counter_or_a_tally_can_stand_for_a_number():
    world = scripted(
        "when time >= 1:\n set two to alive convoy\n add two to sum\n add alive convoy to sum\n"
        'when sum > two: say A "{sum} is more than {Two}, with {alive convoy} and {lost convoy}"'
    )
    assert said(run(world, 2)) == [(1.0, "4 is more than 2, with 2 and 0")]


def test_a_counter_may_share_its_name_with_a_tally():
    world = scripted("when time >= 1:\n set kills to 3\n add kills to sum\n set lost to kills")
    run(world, 2)
    assert world.progress.counters == [3, 3, 3]


@pytest.mark.parametrize(("count", "houses"), [("1", 1), ("alive convoy", 2), ("9", 2), ("-1", 0)])
def test_spawn_can_bring_in_only_the_first_few(count, houses):
    world = scripted(f"when time >= 1: spawn {count} of reserves")
    run(world, 2)
    assert len(every(world, "house")) == houses


@pytest.mark.parametrize(("ruleset", "words"), [(1, "{n} {m} {"), (2, "1 {m} {")])
def test_only_braces_round_an_amount_are_filled_in_and_not_under_ruleset_1(ruleset, words):
    world = scripted('when time >= 1:\n set n\n say A "{n} {m} {"', ruleset=ruleset)
    assert said(run(world, 2)) == [(1.0, words)]


def test_an_objective_shows_its_amounts_as_they_change():
    objective = {"name": "stop", "text": "{alive convoy} to go"}
    world = world_of(*THINGS, objective=[objective])
    assert scene_of(world).objectives[0].text == "2 to go"
    the(world, "fuel_truck").perish(world, "test")
    assert scene_of(world).objectives[0].text == "1 to go"


def test_an_unknown_counter_in_place_of_a_number_is_named():
    ((line, message),) = faults_in("when time > 1: set wave\nwhen time > 2: add wav to wave")
    assert line == 2
    assert "'wav'" in message
