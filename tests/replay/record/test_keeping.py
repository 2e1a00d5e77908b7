"""A flight survives renames, rivals for its name and misuse of the recorder."""

import os
import subprocess
import sys

import pytest

from replay import Recorder, ReplayError, limits, open_recording
from replay.record import journal
from tests.support.disk import forbid_hard_links, hold_open
from tests.support.games import Tally, fly, good_ticks, key_presses
from tests.support.xvfb import wait_for

not_windows = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")


def play(recorder, ticks):
    for commands in key_presses(ticks):
        recorder.step(commands)


@not_windows
@pytest.mark.parametrize("long_flight", [False, True])
def test_a_recording_renamed_while_written_spares_the_next_one_of_that_name(
    path, quick_sync, monkeypatch, long_flight
):
    if long_flight:
        monkeypatch.setattr(journal, "REPACK_WEIGHT", limits.FRAME_WEIGHT)
    with Recorder(Tally(), path) as first:
        renamed = path.rename(path.with_name("renamed.a22"))
        fly(path, key_presses(30))
        play(first, 50)
        wait_for(lambda: open_recording(renamed).ticks == 50, "the ticks")
        play(first, 50)
    assert (good_ticks(path), good_ticks(renamed), first.path) == (30, 100, renamed)
    assert sorted(path.parent.iterdir()) == [path, renamed]


@not_windows
@pytest.mark.parametrize("hard_links", [True, False])
@pytest.mark.parametrize("fate", ["deleted", "overwritten", "moved away"])
def test_a_recording_that_loses_its_file_is_written_again_under_another_name(
    path, monkeypatch, fate, hard_links
):
    if not hard_links:
        forbid_hard_links(monkeypatch)
    with Recorder(Tally(), path) as first:
        if fate == "deleted":
            path.unlink()
        elif fate == "moved away":
            path.with_name("away").mkdir()
            path.rename(path.with_name("away") / path.name)
        fly(path, key_presses(30), overwrite=True)
        play(first, 100)
    assert (good_ticks(path), good_ticks(first.path)) == (30, 100)
    assert first.path.parent == path.parent and str(first.path) in first.warnings[-1]


def test_a_recording_that_another_program_holds_open_is_finished_in_place(
    path, quick_sync, monkeypatch
):
    monkeypatch.setattr(journal, "REPACK_WEIGHT", limits.FRAME_WEIGHT)
    hold_open(path, monkeypatch)
    with Recorder(Tally(), path) as recorder:
        for _ in range(3):
            play(recorder, 10)
            wait_for(lambda: open_recording(path).ticks == recorder.tick, "the ticks")
    assert (good_ticks(path), recorder.warnings) == (30, [])


def test_with_renumber_a_taken_name_gives_way_to_the_next(path):
    paths = [fly(path, key_presses(ticks), renumber=True).path for ticks in (1, 2, 3)]
    assert [each.name for each in paths] == ["flight.a22", "flight_2.a22", "flight_3.a22"]
    assert [*map(good_ticks, paths)] == [1, 2, 3]


@pytest.mark.parametrize("commands", [[], {0: 5}, {5}])
def test_commands_that_are_not_one_for_each_seat_in_order_are_refused(path, commands):
    with Recorder(Tally(), path) as recorder:
        with pytest.raises((TypeError, ValueError), match="commands"):
            recorder.step(commands)
        recorder.step([1])
    assert good_ticks(path) == 1


def test_numpy_integers_work_wherever_integers_do(path):
    np = pytest.importorskip("numpy")
    with Recorder(Tally(), path, seed=np.uint64(2**63), seats=np.int8(2)) as recorder:
        recorder.step(np.array([1, 2]))
    Recorder.branch(path, Tally(), path.with_name("b.a22"), tick=np.int64(1)).close()
    assert open_recording(path).header.seed == 2**63
    assert good_ticks(path) == good_ticks(path.with_name("b.a22")) == 1
    with pytest.raises(ReplayError, match="cannot record"):
        Recorder(Tally(), None, seed=np.float32(1))


FORKING = """
import os, sys, replay
from tests.support.games import Tally

with replay.Recorder(Tally(), sys.argv[1]) as recorder:
    recorder.step([1])
    if not os.fork():
        try:
            recorder.step([2])
        except replay.ReplayError as error:
            print(error)
        sys.exit()
    assert os.wait()[1] == 0
    recorder.step([3])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_process_is_refused_and_leaves_the_recording_to_its_parent(path, pytestconfig):
    script = f"import sys; sys.path.append({str(pytestconfig.rootpath)!r}){FORKING}"
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", script, path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=path.parent)
    assert (result.returncode, result.stderr) == (0, "")
    assert "a forked process cannot" in result.stdout
    assert list(open_recording(path).changes()) == [(0, 0, 1), (1, 0, 3)]


@not_windows
@pytest.mark.parametrize("supported", [True, False])
def test_a_full_sync_is_asked_for_where_the_system_has_one(path, monkeypatch, supported):
    import fcntl

    calls = []

    def control(_, command):
        calls.append(command)
        if not supported:
            raise OSError

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    fly(path, [(1,)])
    assert set(calls) == ({51} if supported else {51, "fsync"})
