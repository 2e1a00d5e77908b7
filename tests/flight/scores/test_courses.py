"""That a flight stays in its table from one release to the next."""

import json
import shutil
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from flight.missions import catalogue
from flight.missions.catalogue import DATA_FOLDER
from flight.missions.difficulty import DIFFICULTIES
from flight.missions.mission import builtin_mission, load_mission
from flight.scores.courses import check_course, course_of
from flight.session.live import Flight
from flight.session.lobby_choices import with_players
from replay import open_recording
from replay.net import Player
from tests.support.sorties import refly, sprint

GOLDEN = Path(__file__).parents[3] / "recordings/golden"

# A mission that is added later need not be listed.
RULESET_2_MISSIONS = """
    battle beachhead blind-the-ridge carrier-lesson dogfight first-strike free-flight iron-road
    last-light night-raid survival two-fronts weapons-lesson wolf-pack
    daily-2031-05-10 daily-2031-05-11 daily-2031-05-12
"""


def mark_of(header):
    return check_course(header, header.title).mark


def test_ruleset_2_has_the_missions_that_it_was_released_with():
    """Once the ruleset is released, never change the hash: see the end of docs/scores.md."""
    missions = [builtin_mission(name, 2) for name in RULESET_2_MISSIONS.split()]
    setups = [
        it.at(level).setup(seed) for it in missions for seed, level in enumerate(DIFFICULTIES)
    ]
    courses = "".join(course_of(json.loads(setup)) for setup in setups)
    assert sha256(courses.encode()).hexdigest()[:16] == "8e210f0b8ad0ec6b"


def test_the_first_releases_golden_flights_are_still_on_their_missions():
    headers = [open_recording(path).header for path in GOLDEN.glob("*-r1.a22")]
    marks = [mark_of(it) for it in headers if it.seats == 1 and builtin_mission(it.title)]
    assert len(marks) > 10 and not any(marks)


def test_a_retired_ruleset_keeps_its_varied_daily_and_hard_missions(tmp_path, monkeypatch):
    """Today's data is put away as that of a ruleset 0."""
    names = "first-strike", "daily-2031-05-10"
    flights = [Flight(builtin_mission(name).at("hard"), 1, None) for name in names]
    headers = [it.recorder.recording.header for it in flights]
    shutil.make_archive(str(tmp_path / "retired/ruleset-0"), "zip", DATA_FOLDER)
    monkeypatch.setattr(catalogue, "DATA_FOLDER", tmp_path)
    assert [mark_of(replace(it, ruleset=0)) for it in headers] == [None, None]
    monkeypatch.undo()
    assert [mark_of(replace(it, ruleset=1)) for it in headers] == ["changed", "custom"]


def test_a_players_own_mission_is_known_under_an_earlier_ruleset(folder):
    def with_old_catalogue(setup):
        setup["catalogue"] = catalogue.builtin_catalogue(1)
        del setup["medals"]

    old = refly(sprint(folder / "new.a22"), folder / "old.a22", with_old_catalogue, ruleset=1)
    assert mark_of(open_recording(old).header) is None


def test_a_lobby_may_change_the_seats_and_nothing_else():
    players = [Player(name, (0, 1), ready=True) for name in ("Ann", "Bo")]
    mission = with_players(load_mission("free-flight"), players)
    flights = [Flight(mission, 1, None, seats=2, weather=it) for it in ({}, {"wind_mps": 17})]
    assert [mark_of(it.recorder.recording.header) for it in flights] == [None, "changed"]
