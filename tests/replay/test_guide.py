"""The guide's code and the example run as written, and the toolkit stands alone."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import replay
from examples import catch, catch_before
from tests.support.command import a22
from tests.support.films import decode
from tests.support.flights import record
from tests.support.games import fly
from tests.support.xvfb import desktop

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/toolkit.md").read_text("utf-8")


def test_the_code_in_the_guide_runs(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", GUIDE, re.S)
    pytest.importorskip("gymnasium")
    (tmp_path / "walk.py").write_text(blocks[0])
    (tmp_path / "guide.py").write_text("\n".join(blocks[1:]))
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    ran = subprocess.run(
        [sys.executable, "guide.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "first difference at 0:03.33 (tick 100)" in ran.stdout


@pytest.fixture
def half_a_second_of_play(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    frames = iter([*[[]] * 30, [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: {pygame.K_RIGHT: 0, pygame.K_LEFT: 1})
    monkeypatch.setattr(pygame, "init", pygame.display.init)
    return frames


def test_the_example_records_a_game_that_verifies(path, monkeypatch, half_a_second_of_play):
    monkeypatch.setattr(sys, "argv", ["catch.py", str(path)])
    catch.main()
    assert replay.verify(path, catch.Catch()).ok
    assert list(replay.open_recording(path).changes()) == [(0, 0, -1)]


def commands_in_the_guide():
    """Those of the explicit API. The ones on `play.a22` are of a captured program."""
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE, re.S)
    lines = [line.split() for block in blocks for line in block.splitlines()]
    return [words[1:] for words in lines if words[0] == "a22" and "play.a22" not in words]


@pytest.fixture
def apples(tmp_path, monkeypatch):
    """A folder that looks like a checkout in which the example has been played."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return fly("apples.a22", [(1,)] * 10, game=catch.Catch()).path


def test_the_commands_in_the_guide_run(apples):
    record("flight.a22", "free-flight", seconds=70.1)
    assert a22("verify", "flight.a22", "--trace", "there.trace", "--from", "1:10").code == 0
    for command in commands_in_the_guide():
        if command[0] != "watch":
            small = ["--size", "96x72"] if command[0] == "export" else []
            assert a22(*command, *small).code == 0, command
    assert len(decode(apples.with_suffix(".mp4")).pictures) == 12


def test_the_example_can_be_watched_as_the_guide_says(apples, tmp_path):
    (command,) = (each for each in commands_in_the_guide() if each[0] == "watch")
    with desktop(tmp_path, size=(640, 360)) as screen:
        viewer = screen.start(*command)
        screen.wait_for_title("paused at 0:00.2")
        screen.press("Escape")
        assert screen.finish(viewer)[0] == 0


def test_the_example_ran_before_it_had_replays(half_a_second_of_play):
    catch_before.main()
    assert list(half_a_second_of_play) == []


def test_the_example_is_deterministic():
    assert replay.sync_test(catch.Catch, [[tick // 20 % 3 - 1] for tick in range(150)]) is None


def test_the_toolkit_imports_nothing_but_zstandard():
    probe = (
        "import sys; before = set(sys.modules); from replay import *; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    foreign = {name for name in loaded - sys.stdlib_module_names if not name.startswith("_")}
    assert foreign == {"replay", "zstandard"}
