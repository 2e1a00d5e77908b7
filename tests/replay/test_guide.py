"""The guide's code and the example run as written, and the toolkit stands alone."""

import difflib
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pygame
import pytest

import replay
from examples import catch, catch_before

ROOT = Path(__file__).parents[2]


def test_the_code_in_the_guide_runs(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/toolkit.md").read_text("utf-8"), re.S)
    (tmp_path / "walk.py").write_text(blocks[0])
    (tmp_path / "guide.py").write_text("\n".join(blocks[1:]))
    ran = subprocess.run([sys.executable, "guide.py"], cwd=tmp_path, capture_output=True, text=True)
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


def test_the_example_ran_before_it_had_replays(half_a_second_of_play):
    catch_before.main()
    assert list(half_a_second_of_play) == []


def test_the_example_is_deterministic():
    assert replay.sync_test(catch.Catch, [[tick // 20 % 3 - 1] for tick in range(150)]) is None


def test_the_example_gains_replays_in_about_twenty_lines():
    before, after = (
        [line.strip() for line in Path(module.__file__).read_text().splitlines()[1:] if line]
        for module in (catch_before, catch)
    )
    assert sum(line.startswith("+ ") for line in difflib.ndiff(before, after)) <= 20


def test_the_toolkit_imports_nothing_but_zstandard():
    probe = (
        "import sys; before = set(sys.modules); from replay import *; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    foreign = {name for name in loaded - sys.stdlib_module_names if not name.startswith("_")}
    assert foreign == {"replay", "zstandard"}


def test_the_toolkits_own_distribution_lists_all_its_packages_and_shares_the_version():
    ours, whole = (
        tomllib.loads((ROOT / folder / "pyproject.toml").read_text()) for folder in ("replay", ".")
    )
    packages = {
        str(init.parent.relative_to(ROOT)).replace(os.sep, ".")
        for pattern in ("replay/__init__.py", "replay/*/__init__.py")
        for init in ROOT.glob(pattern)
    }
    assert set(ours["tool"]["setuptools"]["packages"]) == packages
    assert ours["project"]["version"] == whole["project"]["version"]
