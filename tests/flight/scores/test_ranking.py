"""`a22 scores`: what enters a table, what is ranked apart, and what the cache cannot be told."""

import json
import os
import shutil
from pathlib import Path

import pytest

from flight.edits import chunks
from flight.files.folders import missions_folder
from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.scores import judge
from flight.scores.ranking import Ranking
from flight.session.live import Flight
from replay import Recorder, open_recording
from sim import commands
from tests.support.command import a22
from tests.support.flights import playback_of, record
from tests.support.games import Tally
from tests.support.sorties import DIVE, FAST, SPRINT, hold, refly, relabel, sprint

GOLDEN = Path(__file__).parents[3] / "recordings/golden"


def ranked(folder):
    result = a22("scores", folder, "--json")
    assert result.code == 0
    return {Path(row["file"]).stem: row for row in result.objects}


def bests(folder):
    return [name for name, row in ranked(folder).items() if row["best"]]


def test_flights_are_ranked_by_score_with_a_table_for_each_difficulty(folder):
    sprint(folder / "slow.a22")
    sprint(folder / "crash.a22", DIVE)
    sprint(folder / "fast.a22", FAST, seed=2, jet="kestrel")
    sprint(folder / "hard.a22", difficulty="hard")
    rows = ranked(folder)
    assert [(name, it["rank"], it["medal"], it["difficulty"]) for name, it in rows.items()] == [
        ("fast", 1, "gold", "normal"),
        ("slow", 2, "silver", "normal"),
        ("crash", 3, None, "normal"),
        ("hard", 1, "silver", "hard"),
    ]
    assert all(row["verified"] for row in rows.values())
    assert bests(folder) == ["fast", "hard"]
    (claimed,) = a22("info", folder / "fast.a22", "--json").objects
    assert [claimed[key] for key in ("score", "medal", "ticks")] == [
        rows["fast"][key] for key in ("score", "medal", "ticks")
    ]
    assert "sprint: Hard\nRANK" in a22("scores").out


@pytest.mark.parametrize(
    "lie",
    [
        {"summary": {"score": 99_999}},
        {"summary": {"medal": "bronze"}},
        {"summary": {"kills": [40]}},
        {"title": "first-strike"},
    ],
    ids=str,
)
def test_a_false_summary_or_label_keeps_even_the_fastest_flight_from_being_best(folder, lie):
    sprint(folder / "honest.a22")
    true_score = open_recording(sprint(folder / "liar.a22", FAST)).summary["score"]
    relabel(folder / "liar.a22", **lie)
    liar = ranked(folder)["liar"]
    assert (liar["mission"], liar["score"], liar["medal"]) == ("sprint", true_score, None)
    assert (liar["marks"], liar["verified"]) == (["forged"], False)
    assert bests(folder) == ["honest"]


CHANGES = {
    "catalogue": lambda setup: setup["catalogue"]["airplane"]["kestrel"].update(health=9999),
    "script": lambda setup: setup.update(script='when time >= 0: win "Easy."'),
    "heights": lambda setup: setup["heights"].__setitem__(0, setup["heights"][0] - 1),
    "start": lambda setup: setup["seat"][0].update(x=1300),
    "weather": lambda setup: setup["weather"].update(wind_mps=20),
    "difficulty": lambda setup: setup.update(difficulty="hard"),
    "spelling": lambda setup: setup.update(Sandbox=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_setup_is_ranked_apart_though_every_digest_holds(folder, change):
    cheat = refly(sprint(folder / "honest.a22"), folder / "cheat.a22", CHANGES[change])
    assert a22("verify", cheat).code == 0
    row = ranked(folder)["cheat"]
    assert (row["marks"], row["verified"], row["medal"]) == (["changed"], False, None)
    assert bests(folder) == ["honest"]


def test_lower_thresholds_in_a_setup_earn_no_better_medal(folder):
    refly(sprint(folder / "a.a22"), folder / "b.a22", lambda it: it.update(medals=[1, 2, 3]))
    assert ranked(folder)["b"]["medal"] == "silver"


def test_a_built_in_mission_is_known_on_every_difficulty_and_a_copy_of_its_name_is_not(folder):
    for name, difficulty in (("first-strike", "easy"), ("daily", "hard")):
        mission = load_mission(name).at(difficulty)
        Flight(mission, mission.choose_seed(), folder / f"{name}.a22").close()
    Flight(load_mission("daily"), 2, folder / "other-seed.a22").close()
    (fake := folder / "dogfight.toml").write_text(SPRINT)
    Flight(load_mission(fake), 1, folder / "fake.a22").close()
    marks = {name: row["marks"] for name, row in ranked(folder).items()}
    assert marks == {
        "daily": [],
        "fake": ["changed"],
        "first-strike": [],
        "other-seed": ["changed"],
    }


def test_a_mission_that_is_edited_or_removed_ranks_its_flights_again(folder):
    sprint(folder / "a.a22")
    assert ranked(folder)["a"]["marks"] == []
    (missions_folder() / "sprint.toml").write_text(SPRINT.replace("1400", "1500"))
    assert ranked(folder)["a"]["marks"] == ["changed"]
    (missions_folder() / "sprint.toml").unlink()
    row = ranked(folder)["a"]
    assert (row["marks"], row["verified"], row["medal"]) == (["custom"], True, "silver")


def test_rewound_edited_and_shared_flights_are_ranked_apart(folder):
    parent = playback_of(sprint(folder / "plain.a22"))
    with Flight.branch(parent, 60, folder / "rewound.a22") as flight:
        hold(flight, FAST)
    with Flight(load_mission("sprint"), 1, folder / "edited.a22") as flight:
        flight.step([FAST], [chunks(100.0, 100.0)])
        hold(flight, FAST)
    Flight(load_mission("sprint"), 1, folder / "shared.a22", seats=2).close()
    rows = ranked(folder)
    assert [rows[name]["marks"] for name in ("rewound", "edited", "shared")] == [
        ["rewound"],
        ["edited"],
        ["shared"],
    ]
    assert rows["rewound"]["score"] > rows["plain"]["score"]
    assert bests(folder) == ["plain"]


def test_the_autopilot_is_known_by_its_flying_and_a_gamepad_is_not_taken_for_it(folder):
    flown = open_recording(record(folder / "auto.a22", "dogfight", seconds=15))
    with Flight(load_mission("dogfight"), 1, folder / "disguised.a22") as flight:
        for tick, (command,), _ in flown.inputs():
            flight.step([command | commands.LOADOUT * (tick % 7 == 0)])
    with Flight(load_mission("dogfight"), 1, folder / "gamepad.a22") as flight:
        for tick in range(900):
            flight.step([commands.stick((tick // 20 % 7 - 3) / 15)])
    marks = {name: row["marks"] for name, row in ranked(folder).items()}
    assert marks == {"auto": ["autopilot"], "disguised": ["autopilot"], "gamepad": []}


def test_the_autopilot_is_known_before_it_has_moved_the_stick(folder):
    record(folder / "launch.a22", "first-strike", seconds=3)
    with Flight(load_mission("first-strike"), 1, folder / "idle.a22") as flight:
        for _ in range(30):
            flight.step([0])
    marks = {name: row["marks"] for name, row in ranked(folder).items()}
    assert marks == {"launch": ["autopilot"], "idle": []}


def test_of_flights_that_were_given_up_with_equal_scores_the_longer_is_first(folder):
    for name, ticks in (("a", 5), ("b", 20)):
        with Flight(load_mission("sprint"), 1, folder / f"{name}.a22") as flight:
            for _ in range(ticks):
                flight.step([0])
    assert [(name, row["score"]) for name, row in ranked(folder).items()] == [("b", 0), ("a", 0)]


def test_one_file_is_scored_by_itself_and_one_with_no_score_is_refused(folder):
    sprint(folder / "fast.a22", FAST)
    ((name, row),) = ranked(sprint(folder / "slow.a22")).items()
    assert (name, row["rank"], row["best"]) == ("slow", None, None)
    (folder / "junk.a22").write_bytes(b"junk")
    Recorder(Tally(), folder / "tally.a22").close()
    for name in ("junk.a22", "tally.a22"):
        result = a22("scores", folder / name, "--json")
        assert (result.code, result.out, result.err.count(name)) == (2, "", 1)


def test_the_first_releases_flights_have_a_table_of_their_own_that_a_change_is_kept_out_of(folder):
    old = shutil.copy(GOLDEN / "free-flight-r1.a22", folder)
    refly(old, folder / "dug.a22", CHANGES["heights"])
    refly(old, folder / "armoured.a22", CHANGES["catalogue"])
    rows = ranked(folder)
    assert [rows["free-flight-r1"][key] for key in ("marks", "ruleset")] == [["autopilot"], 1]
    assert rows["free-flight-r1"]["verified"]
    assert not rows["dug"]["verified"] and not rows["armoured"]["verified"]
    assert a22("info", old, "--json").objects[0]["score"] is None


def test_damaged_files_and_other_games_stop_nothing(folder):
    whole = sprint(folder / "good.a22").read_bytes()
    (folder / "cut.a22").write_bytes(whole[:-5])
    (folder / "junk.a22").write_bytes(b"junk")
    relabel(shutil.copy(folder / "good.a22", folder / "seed.a22"), seed=2)
    relabel(shutil.copy(folder / "good.a22", folder / "future.a22"), ruleset=99)
    relabel(shutil.copy(folder / "good.a22", folder / "hollow.a22"), setup=b"[]")
    Recorder(Tally(), folder / "tally.a22").close()
    result = a22("scores", "--json")
    marks = {Path(row["file"]).stem: row["marks"] for row in result.objects}
    assert marks == {"good": [], "cut": ["incomplete"], "seed": ["changed", "diverged"]}
    assert [Path(line.split(": ")[2]).stem for line in result.err.splitlines()] == [
        *("future", "hollow", "junk")
    ]


def test_a_second_ranking_simulates_nothing_even_after_a_rename(folder, monkeypatch):
    sprint(folder / "a.a22")
    first = ranked(folder)["a"]
    (folder / "a.a22").rename(folder / "b.a22")
    monkeypatch.delattr(Angels22, "start")
    assert ranked(folder)["b"] == first | {"file": str(folder / "b.a22")}
    assert [path.name for path in folder.iterdir()] == ["b.a22"]


def test_a_file_swapped_for_one_of_the_same_name_size_and_date_is_simulated_again(folder):
    path = sprint(folder / "a.a22")
    assert bests(folder) == ["a"]
    before, data = path.stat(), bytearray(path.read_bytes())
    data[-3] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert bests(folder) == []


@pytest.mark.parametrize("text", ["", "[1, 2]", '["", {}]', "\0", None])
def test_a_damaged_cache_costs_only_a_simulation(folder, tmp_path, text):
    sprint(folder / "a.a22")
    first = ranked(folder)
    (card,) = (tmp_path / "cache").rglob("*.json")
    card.write_text(card.read_text().replace("3000", "9000") if text is None else text)
    assert ranked(folder) == first
    assert json.loads(card.read_text())[1]["mission"] == "sprint"


def test_a_window_ranks_in_slices_to_the_same_result(folder, monkeypatch):
    paths = [sprint(folder / "a.a22"), sprint(folder / "b.a22", FAST)]
    ranking, slices = Ranking(paths), 0
    ticking = iter(range(10**6))
    monkeypatch.setattr("flight.scores.ranking.perf_counter", lambda: next(ticking))
    while ranking.remaining:
        ranking.work(1.5)
        slices += 1
    assert slices > open_recording(paths[0]).ticks / judge.SAMPLE_PERIOD_TICKS
    assert {it.path.stem: it.card.score for it in ranking.entries} == {
        name: row["score"] for name, row in ranked(folder).items()
    }


def test_workers_rank_as_one_process_does(folder, tmp_path, monkeypatch):
    for seed in range(4):
        Flight(load_mission("dogfight"), seed, folder / f"{seed}.a22").close()
    alone = ranked(folder)
    shutil.rmtree(tmp_path / "cache")
    monkeypatch.setattr("flight.scores.ranking.usable_cores", lambda: 2)
    assert ranked(folder) == alone
    assert len(list((tmp_path / "cache").rglob("*.json"))) == 4
