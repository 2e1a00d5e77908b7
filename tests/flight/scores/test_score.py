from pathlib import Path

import pytest

from flight.files.folders import missions_folder
from flight.missions.mission import load_mission
from flight.scores.splits import milestones_of, splits_of
from flight.session.live import Flight
from flight.session.score import score_of
from replay import ReplayError, open_recording
from tests.support.flights import playback_of
from tests.support.sorties import DIVE, FAST, SPRINT, STEADY, WAVES, hold, sprint

GOLDEN = Path(__file__).parents[3] / "recordings/golden"


def flown(name):
    playback = playback_of(GOLDEN / f"{name}-r1.a22")
    playback.index_to(playback.ticks)
    return playback


def test_a_stored_flight_keeps_its_score_and_its_milestones():
    """A change to these points would have the summaries of stored flights called forged."""
    playback = flown("first-strike")
    assert score_of(playback.history, playback.setup).parts == (
        ("Mission", "Won", 3000),
        ("Time", "1:37.52", 3047),
        ("Accuracy", "25%", 375),
        ("Jets lost", "0", 1000),
        ("Landing", "Perfect", 1000),
    )
    jets = [playback.moment(0).scene.seats[0].jet]
    assert list(milestones_of(playback.history, jets)) == [
        *("Start", "Launch", "First shot", "First kill", "Destroy the fuel dump"),
        *("Shoot down the fighters", "Touchdown", "Land on the carrier", "Finish"),
    ]


def test_what_happens_after_the_outcome_changes_nothing(folder):
    with Flight(load_mission("sprint"), 1, folder / "late.a22") as flight:
        hold(flight, FAST)
        while not flight.scene().seats[0].deaths:
            flight.step([DIVE])
    early = open_recording(sprint(folder / "early.a22", FAST)).summary
    assert flight.recorder.recording.summary["score"] == early["score"] > 3000


def test_a_lost_jet_costs_points_and_a_lost_mission_earns_no_medal(folder):
    (missions_folder() / "sprint.toml").write_text(SPRINT.replace("y = 200", "y = 200, lives = 2"))
    with Flight(load_mission("sprint"), 1, None) as flight:
        while not flight.scene().seats[0].deaths:
            flight.step([DIVE])
        unfinished = score_of(flight.history, flight.setup)
        hold(flight, STEADY)
    assert ("Jets lost", "1", 500) in score_of(flight.history, flight.setup).parts
    assert unfinished.parts[0].name == "Objectives"
    assert unfinished.medal([0, 0, 0]) is None


def test_endless_waves_are_scored_by_the_wave_and_earn_a_medal_though_lost(tmp_path):
    (path := tmp_path / "waves.toml").write_text(WAVES)
    with Flight(load_mission(path), 1, None) as flight:
        hold(flight, STEADY)
    summary = flight.recorder.recording.summary
    assert [summary[key] for key in ("outcome", "score", "medal")] == ["lost", 3000, "silver"]
    assert list(splits_of(flight.history))[1:] == ["Clear the wave (2)", "Clear the wave (3)"]
    assert score_of(flight.history, flight.setup).headline == "3 waves beaten"


@pytest.mark.parametrize(
    ("medals", "on_easy", "on_hard"),
    [
        ("", "gold", "gold"),
        ("medals = [20000, 30000, 40000]", None, None),
        ("Medals = { Hard = [1, 20000, 30000] }", "gold", "bronze"),
    ],
)
def test_a_mission_may_state_its_medals_for_all_difficulties_or_for_some(
    folder, medals, on_easy, on_hard
):
    (missions_folder() / "sprint.toml").write_text(SPRINT.replace("medals =", f"{medals}\n#"))
    paths = [sprint(folder / f"{name}.a22", difficulty=name) for name in ("easy", "hard")]
    assert [open_recording(path).summary["medal"] for path in paths] == [on_easy, on_hard]


@pytest.mark.parametrize(
    "medals", ["[3, 2, 1]", "[1, 2]", '"gold"', "[0, 1, 2]", "{ brutal = [1, 2, 3] }"]
)
def test_faulty_medals_are_named_with_their_line(tmp_path, medals):
    (path := tmp_path / "bad.toml").write_text(SPRINT.replace("medals =", f"medals = {medals}\n#"))
    with pytest.raises(ReplayError, match=r"bad\.toml:3: .*medals"):
        load_mission(path)
