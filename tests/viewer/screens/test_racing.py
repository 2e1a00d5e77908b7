"""Scores, ghosts and the rewind, through the screens and through `a22 play --ghost`."""

import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from flight.files.folders import missions_folder
from flight.missions.mission import load_mission
from flight.session.rewind import REWIND_TICKS
from replay import open_recording
from tests.support.command import a22
from tests.support.sorties import DIVE, FAST, SPRINT, refly, relabel, sprint, use_private_folders
from tests.viewer.reference.screens import Visitor
from viewer.launch import open_app
from viewer.screens.debriefing import Debriefing
from viewer.screens.flight_options import FlightOptions
from viewer.screens.play import PlayScreen
from viewer.screens.theatre import open_theatre
from viewer.ui.window import Window

GOLDEN = Path(__file__).parents[3] / "recordings/golden"


@pytest.fixture
def folder(private_machine, tmp_path, monkeypatch):
    return use_private_folders(monkeypatch, tmp_path)


@pytest.fixture
def user(folder):
    with open_app(size=(480, 270)) as app:
        visitor = Visitor(app.window)
        visitor.app = app
        yield visitor


def fly_until(user, done, command):
    """Steps the flight on show with one command held."""
    screen = user.top
    with patch.object(screen._controls, "command", return_value=command):
        while user.top is screen and not done(screen.flight):
            screen.update(0.25)
    return screen


def started(*arguments):
    """The result of `a22 play`, and the header of the flight that it began."""
    with patch.object(Window, "run", Window.push):
        result = a22("play", *arguments)
    return result, open_recording(result.out.strip()).header if result.code == 0 else None


def test_beating_the_best_from_the_debriefing_changes_the_table(user, folder):
    user.app.navigator.fly(FlightOptions(load_mission("sprint").at("hard"), 5))
    first = fly_until(user, lambda _: False, 0).flight.recorder.path
    user.wait()
    user.choose("Race the best")
    race = fly_until(user, lambda flight: flight.scene().outcome, FAST)
    own, ghosts = race._race.view(0)[1:]
    assert list(own) == ["Pass the buoy", "Reach the gate", "Finish"]
    assert all(own[name] < ghosts[name] for name in own)
    fly_until(user, lambda _: False, FAST)
    user.wait()
    assert user.top._panel._standing()[0].startswith("A new best")
    user.choose("Scores")
    user.wait()
    ranked = [(it.path, it.card.seed, it.card.difficulty) for it in user.top.flights.items]
    assert ranked == [(race.flight.recorder.path, 5, "hard"), (first, 5, "hard")]


def test_the_library_races_a_flight_whose_mission_file_is_gone(user, folder):
    rival = open_recording(sprint(folder / "friend.a22", seed=9)).header
    (missions_folder() / "sprint.toml").unlink()
    user.app.navigator.library()
    user.choose("Beat this flight")
    own = user.top.flight.recorder.recording.header
    assert (own.setup, own.seed, own.parent) == (rival.setup, 9, None)


@pytest.mark.parametrize("lives", [1, 2])
def test_one_key_rewinds_a_crash_into_a_branch_and_does_nothing_before_one(user, lives):
    high = SPRINT.replace("y = 200", f"y = 200, lives = {lives}").replace("win ", "say Tower ")
    (missions_folder() / "sprint.toml").write_text(high.replace("3000,", "9000,"))
    user.app.navigator.fly(FlightOptions(load_mission("sprint"), 1))
    crashed = fly_until(user, lambda flight: flight.tick > 700, 0)
    user.press("backspace")
    assert user.top is crashed
    fly_until(user, lambda flight: lives > 1 and flight.scene().seats[0].deaths, DIVE)
    assert type(user.top) is (Debriefing if lives == 1 else PlayScreen)
    user.press("backspace")
    while not isinstance(user.top, PlayScreen):
        user.top.update(0.4)
    assert user.window.screens == [user.top]
    parent = user.top.flight.recorder.recording.header.parent
    path = crashed.flight.recorder.path
    crash = next(it for it in a22("events", path, "--kind", "kill", "--json").objects)
    assert (parent.file, parent.tick) == (path.name, crash["tick"] - REWIND_TICKS)
    assert open_recording(path).complete


def test_the_theatre_picks_a_ghost_and_aligns_it_by_an_event(user, folder):
    sprint(folder / "fast.a22", FAST)
    open_theatre(user.app, sprint(folder / "slow.a22"))
    theatre = user.top
    user.press("k", "shift+g")
    user.wait()
    assert [it.path.stem for it in user.top.rows.items] == ["fast"]
    user.press("return")
    user.wait()
    assert user.top.rows.items == ["Start", "Pass the buoy", "Reach the gate", "Finish"]
    user.press("end", "return")
    (ghost,), end = theatre.ghosts, theatre.playback.ticks
    assert ghost.playback.ticks < end - 30
    assert ghost.figures(end)[0].x == pytest.approx(
        theatre.playback.moment(end).scene.jet(0).x, abs=25
    )
    user.press("shift+t")
    assert isinstance(user.top, PlayScreen)


def test_ghost_best_takes_the_best_true_flight_with_its_seed_and_difficulty(folder):
    sprint(folder / "slow.a22", seed=3)
    sprint(folder / "fast.a22", FAST, seed=4, difficulty="easy")
    relabel(sprint(folder / "liar.a22", seed=5), summary={"score": 99_999})
    refly(folder / "slow.a22", folder / "cheat.a22", lambda it: it["seat"][0].update(x=1300))
    for flags, name in (
        ((), "slow"),
        (("--difficulty", "easy"), "fast"),
        (("--seed", 4), "fast"),
    ):
        result, header = started("sprint", "--ghost", "best", *flags)
        rival = open_recording(folder / f"{name}.a22").header
        assert (header.setup, header.seed) == (rival.setup, rival.seed)
        assert f"{name}.a22" in result.err


def test_a_ghost_from_the_first_release_is_raced_under_its_own_rules_in_any_jet(folder):
    old = shutil.copy(GOLDEN / "dogfight-r1.a22", folder)
    result, header = started("--ghost", old, "--jet", "buffalo")
    assert (header.ruleset, header.title, result.err) == (1, "dogfight", "")
    assert b'"model":"buffalo"' in header.setup
    assert all(row["verified"] for row in a22("scores", "--json").objects)


def test_a_ghost_that_cannot_be_raced_gets_one_line_and_records_nothing(folder):
    ghost = sprint(folder / "ghost.a22")
    for words, *arguments in (
        ("no flight of dogfight", "dogfight", "--ghost", "best"),
        ("its mission is sprint, not dogfight", "dogfight", "--ghost", ghost),
        ("its seed is 1, not 2", "sprint", "--ghost", ghost, "--seed", 2),
        ("its difficulty is normal, not hard", "--ghost", ghost, "--difficulty", "hard"),
        ("--terrain", "--ghost", ghost, "--terrain", "hills.png"),
        ("is the input as well", "--ghost", ghost, "-o", ghost, "--force"),
        ("none.a22", "--ghost", "none.a22"),
    ):
        result, _ = started(*arguments)
        assert (result.code, result.err.count("\n")) == (2, 1)
        assert words in result.err
    assert list(folder.iterdir()) == [ghost]
