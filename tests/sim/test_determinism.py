import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from flight.missions.mission import builtin_missions
from sim import commands
from tests.support.chaos import digest_trail, random_commands, started

CHECKOUT = Path(__file__).parents[2]
MISSIONS = [mission.name for mission in builtin_missions()]


def interpreted(*arguments):
    """`python -m` in the checkout imports the rules from their source."""
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def compiled():
    if sim.ENGINE != "compiled":
        if os.environ.get("CI"):
            pytest.fail("CI must test the compiled engine")
        pytest.skip("the rules are not compiled here, so there is only one engine")


@pytest.mark.parametrize("mission", MISSIONS)
def test_random_commands_give_the_same_digests_on_both_engines(compiled, mission):
    seeds, seconds = ([1, 2], 20) if mission == "battle" else ([1, 2, 3, 2**64 - 1], 25)
    other = interpreted("tests.support.chaos", mission, seconds, *seeds)
    assert other["engine"] == "interpreted"
    assert other["trails"] == [digest_trail(mission, seed, seconds) for seed in seeds]


@pytest.mark.parametrize("mission", MISSIONS)
def test_random_commands_raise_nothing_and_make_no_nan(mission):
    for seed in range(10, 18):
        game = started(mission, seed, seats=2)
        for pair in zip(random_commands(seed, 2400), random_commands(-seed - 1, 2400), strict=True):
            game.step(pair)
        poses = [(it.x, it.y, it.vx, it.vy, it.angle, it.health) for it in game.scene().things]
        assert all(math.isfinite(value) for pose in poses for value in pose)
    assert all(math.isfinite(it) for it in game.describe().values() if isinstance(it, float))


@pytest.mark.parametrize("mission", MISSIONS)
def test_saving_and_restoring_on_every_tick_changes_nothing(mission):
    straight, jumpy = started(mission, 5), started(mission, 5)
    for tick, command in enumerate(random_commands(5, 1200)):
        saved = jumpy.save()
        jumpy.step([commands.GUN | commands.RELEASE | commands.DOWN])  # A future to throw away.
        jumpy.restore(saved)
        kinds = [[event.kind for event in game.step([command])] for game in (straight, jumpy)]
        assert kinds[0] == kinds[1]
        if tick % 20 == 19:
            assert straight.digests() == jumpy.digests()


@pytest.mark.parametrize("mission", ["first-strike", "free-flight", "battle"])
def test_one_changed_command_changes_the_digests(mission):
    games = started(mission, 1), started(mission, 1)
    for tick in range(480):
        command = commands.UP if tick < 5 else 0
        games[0].step([command])
        games[1].step([command | (commands.UP if tick == 400 else 0)])
        if tick == 399:
            assert games[0].digests() == games[1].digests()
    assert games[0].digests() != games[1].digests()


def test_looking_at_a_world_leaves_it_as_it_was():
    watched, left_alone = started("battle", 3), started("battle", 3)
    for command in random_commands(3, 400):
        watched.step([command])
        left_alone.step([command])
        watched.scene().inactive(0.0, 5000.0)
        watched.digests()
    assert watched.digests() == left_alone.digests()


def test_every_field_is_saved_and_digested_and_keeps_its_type():
    audit = interpreted("tests.support.field_audit")
    assert len(audit["classes"]) > 25
    assert audit["not_copied"] == []
    assert audit["not_digested"] == []
    assert audit["not_floats"] == []
