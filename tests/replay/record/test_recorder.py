import errno
import os
import threading
import time
from contextlib import suppress

import pytest

from replay import Recorder, ReplayError, limits, open_recording, verify
from replay.record import buffer, journal
from tests.support.disk import Disk
from tests.support.forge import frames
from tests.support.games import CRASH, Tally, fly, good_ticks, key_presses


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def play(recorder, ticks):
    for commands in key_presses(ticks, seed=recorder.tick):
        recorder.step(commands)


def test_a_flight_verifies_with_the_digest_that_it_recorded(path):
    recorder = fly(path, key_presses(500), {7: [b"a", b"b"]})
    verdict, recording = verify(path, Tally()), open_recording(path)
    assert (verdict.status, verdict.ticks, verdict.digest) == ("ok", 500, recording.digest)
    assert recording.summary == {"outcome": "won"}
    assert recorder.warnings == []
    assert list(path.parent.iterdir()) == [path]


def test_a_file_is_never_overwritten_unasked(path):
    path.write_text("precious")
    with pytest.raises(ReplayError, match="already exists"):
        Recorder(Tally(), path)
    with pytest.raises(ReplayError, match="setup is bad"):
        Recorder(Tally(), path, setup=b"bad", overwrite=True)
    assert path.read_text() == "precious"
    assert verify(fly(path, [(1,)], overwrite=True).path, Tally()).ok


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("no/such.a22", {}, "there is no folder"),
        (".", {"overwrite": True}, "a folder"),
        ("a.a22", {"seats": 9}, "seats must be"),
        ("a.a22", {"seed": -1}, "seed must be"),
    ],
)
def test_a_recording_that_cannot_begin_leaves_nothing(tmp_path, name, options, message):
    with pytest.raises(ReplayError, match=message):
        Recorder(Tally(), tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_bad_input_is_refused_before_it_is_played_or_recorded(path):
    with Recorder(Tally(), path) as recorder:
        for commands, edits in [([0.5], []), ([1, 2], []), ([2**9000], []), ([1], [b""] * 257)]:
            with pytest.raises((TypeError, ValueError, ReplayError)):
                recorder.step(commands, edits)
        recorder.step([True])
    assert list(open_recording(path).changes()) == [(0, 0, 1)]
    assert verify(path, Tally()).ok


def test_a_refused_edit_is_left_out_and_the_flight_goes_on(path):
    heard = []
    fly(path, [(1,)] * 3, {1: [b"a", b"bad", b"b"]}, on_warning=heard.append)
    assert heard == ["an edit was refused: the edit is bad"]
    assert open_recording(path).edits_at(1) == (b"a", b"b")
    assert verify(path, Tally()).ok


def test_an_exception_closes_the_recording_which_reproduces_it(path):
    with pytest.raises(ZeroDivisionError):
        fly(path, [*key_presses(70), (CRASH,)])
    assert open_recording(path).complete
    verdict = verify(path, Tally())
    assert (verdict.status, verdict.ticks) == ("failed", 70)
    assert "(tick 70): ZeroDivisionError: on purpose" in verdict.message


def test_an_interrupt_halfway_through_a_tick_is_no_divergence(path):
    class Interrupted(Tally):
        def step(self, commands):
            if self.tick == 120:
                self.total = -1
                raise KeyboardInterrupt
            return super().step(commands)

    with pytest.raises(KeyboardInterrupt):
        fly(path, key_presses(200), game=Interrupted())
    assert good_ticks(path) == 121


def test_a_summary_that_is_not_json_costs_only_the_summary(path):
    game = Tally()
    game.summary = lambda: {"outcome": float("nan")}
    assert "no summary" in fly(path, [(1,)], game=game).warnings[0]
    assert open_recording(path).digest == verify(path, Tally()).digest


def test_ticks_reach_the_disk_with_no_key_moving_and_are_repacked_at_the_close(path, quick_sync):
    with Recorder(Tally(), path) as recorder:
        for _ in range(5):
            recorder.step([0])
            wait_until(lambda: open_recording(path).ticks == recorder.tick)
        assert len(frames(path.read_bytes())) == 6
    assert len(frames(path.read_bytes())) == 3


def test_every_frame_is_synced(path, quick_sync, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_size))
    with Recorder(Tally(), path) as recorder:
        recorder.step([1])
        wait_until(lambda: open_recording(path).ticks == 1)
        wait_until(lambda: path.stat().st_size in synced)


def test_a_long_flight_is_repacked_on_the_way(path, quick_sync, monkeypatch):
    def is_repacked():
        # On Windows, a reader and a repack each make the other try again.
        with suppress(PermissionError):
            return len(frames(path.read_bytes())) < 7

    monkeypatch.setattr(journal, "REPACK_WEIGHT", 4 * limits.FRAME_WEIGHT)
    with Recorder(Tally(), path) as recorder:
        for _ in range(20):
            play(recorder, 10)
            wait_until(lambda: open_recording(path).ticks == recorder.tick)
        wait_until(is_repacked)
    assert good_ticks(path) == 200


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
def test_a_reader_waits_out_the_moment_in_which_the_file_is_replaced(small_file, monkeypatch):
    refusals = [PermissionError(errno.EACCES, "Permission denied")]
    real_open = type(small_file).open

    def open_late(*arguments):
        if refusals:
            raise refusals.pop()
        return real_open(*arguments)

    monkeypatch.setattr(type(small_file), "open", open_late)
    assert open_recording(small_file).complete


def test_if_repacking_fails_the_original_stands(path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(type(path), "replace", refuse)
    assert fly(path, key_presses(100)).warnings == []
    assert good_ticks(path) == 100
    assert list(path.parent.iterdir()) == [path]


@pytest.fixture
def disk(tmp_path, monkeypatch, quick_sync):
    return Disk(tmp_path, monkeypatch)


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_full_disk_warns_and_catches_up_when_there_is_room(path, disk, from_the_start):
    disk.full = from_the_start
    with Recorder(Tally(), path) as recorder:
        disk.full = True
        wait_until(lambda: play(recorder, 5) or recorder.warnings)
        assert "no space left" in recorder.warnings[0]
        play(recorder, 100)
        disk.full = False
        wait_until(lambda: verify(path, Tally()).ticks == recorder.tick)
    assert "nothing was lost" in recorder.warnings[1]
    assert verify(path, Tally()).ok


def test_a_disk_that_stays_full_sends_the_recording_elsewhere(path, disk, tmp_path):
    with Recorder(Tally(), path) as recorder:
        disk.full = True
        play(recorder, 200)
    assert recorder.path.parent == tmp_path / "home"
    assert str(recorder.path) in recorder.warnings[-1]
    assert good_ticks(recorder.path) == 200


def test_a_disk_that_was_full_from_the_start_is_left_with_no_empty_file(path, disk):
    disk.full = True
    with Recorder(Tally(), path) as recorder:
        play(recorder, 200)
    assert verify(recorder.path, Tally()).ok and not path.exists()


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_recording_that_can_be_saved_nowhere_is_an_error_until_a_close_finds_room(
    path, disk, from_the_start
):
    disk.spare_folder.rmdir()
    disk.full = from_the_start
    recorder = Recorder(Tally(), path)
    disk.full = True
    play(recorder, 10)
    for _ in range(2):
        with pytest.raises(ReplayError, match=r"could not be finished.*no space left"):
            recorder.close()
    assert recorder.failing
    disk.full = False
    recorder.close()
    assert (good_ticks(path), recorder.path, recorder.failing) == (10, path, False)


def test_a_stalled_disk_warns_and_neither_stalls_nor_changes_the_flight(
    path, quick_sync, monkeypatch
):
    released = threading.Event()
    monkeypatch.setattr(journal, "SLOW_DISK_S", 0.01)
    monkeypatch.setattr(os, "fsync", lambda _: released.wait(30))
    with Recorder(Tally(), path) as recorder:
        try:
            wait_until(lambda: play(recorder, 60) or recorder.warnings)
        finally:
            released.set()
    assert "slow" in recorder.warnings[0]
    assert good_ticks(path) == recorder.tick


def test_at_24_hours_the_recording_closes_with_a_warning_and_play_goes_on(path):
    game = Tally()
    game.tick_rate = 1
    with Recorder(game, path) as recorder:
        for _ in range(86_410):
            recorder.step((1,))
        assert recorder.warnings == ["the recording has closed at its limit of 24 hours"]
    assert game.tick == recorder.tick == 86_410
    recording = open_recording(path)
    assert (recording.ticks, recording.complete) == (86_400, True)


def test_a_flood_of_edits_closes_the_recording_while_a_reader_still_takes_it(path, monkeypatch):
    monkeypatch.setattr(buffer, "_MAX_BUFFER_WEIGHT", 4 << 20)
    recorder = fly(path, [(0,)] * 120, dict.fromkeys(range(120), [b"chunk"] * 256))
    assert "limit" in recorder.warnings[0]
    assert verify(path, Tally()).ok
