"""A change is named, and a game that dies leaves a recording that leads to the same place."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from replay import ReplayError, capture, open_recording
from tests.support.command import a22
from tests.support.xvfb import wait_for

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def a22_verify(games, name, *flags):
    return a22("verify", games.file, "--game", games.folder / f"{name}.py", *games.flags, *flags)


def debug(games, name, typed, *flags):
    game = games.folder / f"{name}.py"
    words = ["verify", games.file, "--game", game, "--pdb", *games.flags, *flags]
    command = [sys.executable, "-m", "a22", *map(str, words)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60)


def test_one_changed_number_exits_1_and_names_the_frame_and_the_file(games):
    games.record("walker", 30)
    games.change("walker.py", "SPEED = 2", "SPEED = 3")
    result = a22_verify(games, "walker", "--json")
    (verdict,) = result.objects
    assert (result.code, verdict["status"]) == (1, "diverged")
    # One byte of each picture's hash is kept, so one run in 256 sees it a frame late.
    assert verdict["diverged_tick"] in (10, 11, 12)
    assert f"(frame {verdict['diverged_tick']}): the picture differs" in verdict["message"]
    assert verdict["message"].endswith("changed since the capture: walker.py")


def test_changed_data_and_changed_questions_are_named(games):
    games.record("walker", 30)
    games.change("level.txt", "100", "101")
    with pytest.raises(AssertionError, match=r"changed since the capture: level\.txt$"):
        capture.assert_replays(games.file, games.program("walker"))
    games.change("level.txt", "101", "100")
    games.change("walker.py", "x += step", "x += step; pygame.time.get_ticks")
    capture.assert_replays(games.file, games.program("walker"))  # It still does the same.
    games.change("walker.py", "pygame.time.get_ticks", "frame > 3 and pygame.mouse.get_pos()")
    assert "(frame 4): the game asked for mouse.get_pos" in games.verify("walker").message


def test_a_timer_with_a_new_interval_is_named(games):
    games.record("timers")
    games.change("timers.py", "USEREVENT, 4", "USEREVENT, 9")
    assert "set a timer for every 9 ms, and not for every 4 ms" in games.verify("timers").message


def test_another_script_is_named_as_the_cause(walk):
    assert capture.is_capture(str(walk.file))
    assert "it was captured from 'games/walker.py'" in walk.verify("timers").message


def test_changed_code_that_loops_for_ever_is_stopped_and_its_line_named(walk, games, monkeypatch):
    monkeypatch.setattr("replay.capture.replays.PATIENCE_S", 2)
    games.change("walker.py", "x += step", "while frame == 3: pass")
    shutil.copy(walk.file, games.file)
    assert "(frame 3): the game hangs (walker.py:24)" in games.verify("walker").message


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGINT"])
def test_stopping_a_verify_that_hangs_leaves_no_process(walk, games, signal_name, tmp_path):
    def has_ended():
        with suppress(FileNotFoundError, ProcessLookupError):
            return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
        return True

    mark = "import _io, posix; _io.FileIO(f'pid-{posix.readlink(\"/proc/self\")}', 'w')"
    games.change("walker.py", "x += step", f"{mark}\n    while True: pass")
    words = ["verify", walk.file, "--game", games.folder / "walker.py", *games.flags]
    command = [sys.executable, "-m", "a22", *map(str, words)]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path)}) as process:
        try:
            pid = wait_for(lambda: [*games.folder.glob("pid-*")], "the loop")[0].name[4:]
        finally:
            process.send_signal(getattr(signal, signal_name))
    assert process.returncode == (130 if signal_name == "SIGINT" else -signal.SIGKILL)
    wait_for(has_ended, "the game's end")


def test_an_exception_replays_until_it_is_fixed_and_pdb_stops_in_it(games):
    ending = games.record("failing", "raise").ending
    assert ending == ("raised", "ZeroDivisionError: division by zero", "failing.py", 15)
    done = debug(games, "failing", "p ('lives', lives)\nquit\n")
    assert done.returncode == 1
    assert "('lives', 0)" in done.stdout
    assert "(frame 5): it raised ZeroDivisionError" in done.stdout
    assert "as it did when recorded" in done.stdout
    games.change("failing.py", "1 / lives", "lives")
    assert games.verify("failing")


@pytest.mark.parametrize(("fix", "fine"), [("None", True), ("exit()", True), ("exit(4)", False)])
def test_a_game_that_quit_with_an_error_code_may_be_fixed(games, fix, fine):
    assert games.record("failing", "exit").ending == ("quit", "exit code 3", "", 0)
    games.change("failing.py", "sys.exit(3)", fix)
    assert bool(games.verify("failing")) is fine


def test_a_segfault_replays_and_pdb_stops_on_its_line(games):
    result = games.record("failing", "crash")
    assert (result.frames, result.ending.outcome, result.ending.line) == (5, "crashed", 17)
    done = debug(games, "failing", "p ('how', how)\nquit\n")
    assert done.returncode == 1
    assert "-> return faulthandler._sigsegv()" in done.stdout
    assert "('how', 'crash')" in done.stdout
    assert "as it did when recorded" in done.stdout


@posix_only
def test_a_killed_game_leaves_every_frame(games):
    assert games.record("failing", "kill").ending == capture.CaptureEnding("killed", "SIGKILL")
    verdict = games.verify("failing")
    assert (verdict.status, verdict.ticks) == ("ok", 5)


def test_pdb_finds_the_loop_in_which_a_game_was_stopped(games):
    result = games.record("failing", "hang", stopped=(games.folder / "hanging").exists)
    assert (result.frames, result.ending.outcome) == (5, "interrupted")
    deaf = "signal.signal(signal.SIGINT, signal.SIG_IGN); kit.start()"
    games.change("failing.py", "kit.start()", deaf)
    assert "('how', 'hang')" in debug(games, "failing", "p ('how', how)\nquit\n").stdout


def test_pdb_stops_at_a_time(walk):
    seconds = capture.open_capture(walk.file).time_at(30)
    done = debug(walk, "walker", "up\np ('at', frame, x)\nquit\n", "--at", seconds)
    assert "('at', 30, 120)" in done.stdout
    assert done.returncode == 0


@posix_only
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGINT"])
def test_stopping_a22_itself_leaves_a_recording(games, signal_name, tmp_path):
    words = ["capture", "walker.py", "-o", games.file, *games.flags, "--", 10**6]
    command = [sys.executable, "-m", "a22", *map(str, words)]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=games.folder, env=environment, start_new_session=True
    ) as process:
        try:
            wait_for(lambda: games.file.exists() and a22("info", games.file).code == 0, "the file")
            wait_for(lambda: open_recording(games.file).ticks, "a frame")
        finally:
            os.killpg(process.pid, getattr(signal, signal_name))
    if signal_name == "SIGINT":
        assert (process.returncode, a22_verify(games, "walker").code) == (130, 0)
        return
    assert a22_verify(games, "walker").code == 3
    assert a22("recover", games.file, "-o", tmp_path / "whole.a22").code == 0
    assert capture.verify(tmp_path / "whole.a22", games.program("walker"))


def test_a_recording_never_names_code_even_through_its_arguments(games):
    games.record("threads", "walker.py")
    with pytest.raises(ReplayError, match="its arguments name code"):
        games.verify("threads")
    assert capture.verify(games.file, games.program("threads", "walker.py"))
