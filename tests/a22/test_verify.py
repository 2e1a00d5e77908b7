import sys

import pytest

from replay import open_recording
from tests.support.command import a22
from tests.support.games import CRASH, Nudged, fly, key_presses

GAME = ("--game", "tests.support.games:Tally")


@pytest.fixture
def folder(tmp_path):
    """One file for each status, named for it."""
    whole = fly(tmp_path / "ok.a22", key_presses(200)).path.read_bytes()
    fly(tmp_path / "diverged.a22", key_presses(200), game=Nudged())
    with pytest.raises(ZeroDivisionError):
        fly(tmp_path / "failed.a22", [(CRASH,)])
    (tmp_path / "incomplete.a22").write_bytes(whole[:-1])
    (tmp_path / "unreadable.a22").write_bytes(whole[:20])
    return tmp_path


@pytest.mark.parametrize(
    ("status", "code"),
    [("ok", 0), ("diverged", 1), ("failed", 1), ("unreadable", 2), ("incomplete", 3)],
)
def test_each_status_has_its_exit_code(folder, status, code):
    path = folder / f"{status}.a22"
    result = a22("verify", path, *GAME)
    assert result.code == code
    assert status in result.out.removeprefix(str(path))


def test_a_folder_is_verified_in_order_and_past_its_bad_files(folder):
    result = a22("verify", folder, folder / "ok.a22", "--json", *GAME)
    statuses = ["diverged", "failed", "incomplete", "ok", "unreadable", "ok"]
    assert [row["status"] for row in result.objects] == statuses
    assert [row["file"] for row in result.objects] == [str(folder / f"{s}.a22") for s in statuses]
    assert result.objects[0]["message"].endswith("0:03 (tick 180), in things")
    assert result.objects[-1]["digest"] == open_recording(folder / "ok.a22").digest
    assert result.code == 2


@pytest.mark.parametrize("command", ["verify", "watch", "export"])
@pytest.mark.parametrize("flags", [("--game", "a.module"), ("--game", "a.py", "--python", "py")])
def test_a_missing_capture_is_named_and_its_flags_are_not_blamed(tmp_path, command, flags):
    result = a22(command, tmp_path / "typo.a22", *flags)
    assert (result.code, "no such file" in result.out + result.err) == (2, True)


def test_a_module_in_place_of_a_class_is_one_error_for_a_whole_folder(folder):
    result = a22("verify", folder, "--game", "a.module")
    assert (result.code, result.out, result.err.count("does not name a game")) == (2, "", 1)


def test_an_empty_folder_is_no_success(tmp_path):
    assert a22("verify", tmp_path, *GAME).code == 2


def test_traces_written_on_two_machines_can_be_diffed(folder):
    for game in ("Tally", "Nudged"):
        trace = ("--trace", folder / game, "--from", "2", "--to", "0:03")
        a22("verify", folder / "ok.a22", *trace, "--game", f"tests.support.games:{game}")
    result = a22("diff", folder / "Tally", folder / "Nudged", "--json")
    (found,) = result.objects
    assert (result.code, found["tick"], found["fields"][0]["name"]) == (1, 151, "things/total")


@pytest.mark.parametrize("name", ["json.py", "my-game.v2.py", "a_game_of_ones_own.py"])
def test_a_games_file_is_loaded_whatever_its_name(folder, name, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (folder / name).write_text("from tests.support.games import Tally as Mine\n")
    assert a22("verify", folder / "ok.a22", "--game", f"{folder / name}:Mine").code == 0
