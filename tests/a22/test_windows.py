"""What Windows leaves to the program: wildcards, `~` and Ctrl-Break."""

import subprocess
import sys
from pathlib import Path

import av
import pytest

from a22.wildcards import expand_arguments
from tests.support.flights import record

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

# Wine cannot send a real Ctrl-Break, so the export raises its signal after ten frames.
BREAKING_EXPORT = """
import signal
from a22 import export_progress, main

def advance(self, done, total):
    if done == 10:
        signal.raise_signal(signal.SIGBREAK)

export_progress._Terminal.advance = advance
main.main()
"""
BREAKING_CHILD = """
import signal
import sys
from viewer.video import workers

workers.pickle.loads = lambda _: signal.raise_signal(signal.SIGBREAK) or sys.exit()
workers._serve(None, None, [])
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "pilot [1]"
    folder.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.chdir(folder)
    for name in ("b.a22", "a.a22"):
        record(folder / name, "dogfight", seconds=0.1)
    return folder


def test_wildcards_and_the_home_folder_are_expanded(home):
    assert list(expand_arguments(["verify", "*.a22"])) == ["verify", "a.a22", "b.a22"]
    assert list(expand_arguments(["~"])) == [str(home)]
    assert [*map(Path, expand_arguments(["~/?.a22"]))] == [home / "a.a22", home / "b.a22"]


@pytest.mark.parametrize("line", ["*.mp4", "[ab].a22", "~ace", "--name *", "--code ~", "%HOME%"])
def test_other_arguments_stay_as_typed(home, line):
    assert list(expand_arguments(line.split())) == line.split()


@on_windows
def test_verify_takes_a_wildcard_in_the_home_folder(home):
    line = [sys.executable, "-m", "a22", "verify", "~\\*.a22"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "2 ok\n")


@on_windows
def test_ctrl_break_finishes_an_export_as_ctrl_c_does(tmp_path):
    record(tmp_path / "a.a22", "free-flight", seconds=10)
    line = [sys.executable, "-c", BREAKING_EXPORT, "export", "a.a22", "--size", "320x180"]
    assert subprocess.run([*line, "-o", "a.mp4"], cwd=tmp_path).returncode == 130
    with av.open(str(tmp_path / "a.mp4")) as film:
        assert 10 <= len(list(film.decode(video=0))) < 600


@on_windows
def test_ctrl_break_spares_the_processes_that_paint_the_frames():
    assert subprocess.run([sys.executable, "-c", BREAKING_CHILD]).returncode == 0
