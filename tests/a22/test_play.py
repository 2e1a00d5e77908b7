"""`a22 play` and the menu as a person meets them: a real window, real keys, a real process."""

import csv
import os
import signal
import subprocess
import sys

import pytest

from a22.main import run
from replay import ReplayError, open_recording
from tests.support.xvfb import desktop, wait_for


@pytest.fixture
def screen(tmp_path):
    with desktop(tmp_path, size=(640, 360)) as started:
        yield started


def ticks_on_disk(path):
    try:
        return open_recording(path).ticks
    except ReplayError:
        return 0


def test_a_flight_by_real_keys_verifies_holds_the_presses_and_can_be_watched(screen, capsys):
    game = screen.start("play", "free-flight")
    path = wait_for(lambda: next(screen.recordings.glob("*.a22"), None), "the recording")
    wait_for(lambda: ticks_on_disk(path), "the first ticks")
    screen.hold("Up", 0.3)
    screen.press("Right", "space", "x")
    pressed = ticks_on_disk(path)
    wait_for(lambda: ticks_on_disk(path) > pressed + 60, "another second of flight")
    screen.press("Escape")
    screen.wait_for_title("paused")
    screen.press("q")
    assert screen.finish(game) == (0, f"{path}\n", "")

    assert run(["verify", str(path)]) == 0
    capsys.readouterr()
    assert run(["inputs", str(path)]) == 0
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    buttons = [button for row in rows for button in row["buttons"].split()]
    assert list(dict.fromkeys(buttons)) == ["up", "faster", "gun", "release"]

    watcher = screen.start("watch", path)
    screen.wait_for_title(path.stem)
    screen.press("Escape")
    assert screen.finish(watcher) == (0, "", "")


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_a_signal_finishes_the_recording(screen, tmp_path, stop, code):
    path = tmp_path / "flight.a22"
    game = screen.start("play", "-o", path)
    wait_for(lambda: ticks_on_disk(path), "the first ticks")
    game.send_signal(stop)
    assert screen.finish(game) == (code, f"{path}\n", "")
    assert open_recording(path).complete


def test_with_no_display_play_says_so_and_records_nothing(tmp_path):
    unwanted = "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    environment |= {"A22_RECORDINGS": str(tmp_path), "SDL_VIDEODRIVER": "x11,wayland"}
    command = [sys.executable, "-P", "-m", "a22", "play"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "no display" in line
    assert not list(tmp_path.iterdir())


def test_with_no_display_the_menu_says_so_and_runs_the_demo(monkeypatch, capsys):
    ran = []
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setattr("a22.main.run", ran.append)
    assert run([]) == 0
    assert ran == [["demo"]]
    assert "no display" in capsys.readouterr().err
