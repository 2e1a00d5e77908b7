"""Games broken on purpose are caught, and the field is named."""

import random
import time

import pytest

from replay import PlainGame, SyncError, sync_test
from tests.support.games import Tally, fly, key_presses

INPUTS = list(key_presses(20, changes_per_s=30))


class Sound(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        self.x = 0
        self.rng = random.Random(seed)

    def step(self, commands):
        self.x += commands[0] + self.rng.random()
        return ()


class FineClock(Sound):
    def step(self, commands):
        self.x = time.perf_counter_ns()


class CoarseClock(Sound):
    def step(self, commands):
        started = time.monotonic()
        self.x += int(time.monotonic() - started)


class GlobalDice(Sound):
    def step(self, commands):
        self.x += random.random()


class SeededGlobalDice(GlobalDice):
    def start(self, setup, seed, seats, ruleset):
        random.seed(seed)
        self.x = 0


class SetOrder(Sound):
    def step(self, commands):
        self.x = "".join(set("angels twenty-two"))


class Leftover(Sound):
    def start(self, setup, seed, seats, ruleset):
        self.x = getattr(self, "x", 0)
        self.rng = random.Random(seed)


class ForgottenField(Tally):
    def restore(self, saved):
        self.tick, _, self.ground = saved


class SharedWithTheSave(Tally):
    def start(self, *arguments):
        super().start(*arguments)
        self.log = []

    def step(self, commands):
        self.log.append(commands)

    def save(self):
        return self.log[:]

    def restore(self, saved):
        self.log = saved

    def describe(self):
        return {"log": len(self.log)}


def test_a_sound_game_passes():
    assert sync_test(Sound, INPUTS) is None


@pytest.mark.parametrize(
    ("game", "field", "hint"),
    [
        (FineClock, "x", "clock"),
        (CoarseClock, "x", "another process"),
        (GlobalDice, "x", "global random"),
        (SeededGlobalDice, "x", "global random"),
        (SetOrder, "x", "set's order"),
        (Leftover, "x", "starting again"),
        (ForgottenField, "things/total", "does save copy"),
        (SharedWithTheSave, "log", "does save copy"),
    ],
)
def test_a_broken_game_is_caught_and_the_field_named(game, field, hint):
    with pytest.raises(SyncError, match=hint) as caught:
        sync_test(game, INPUTS)
    assert [differing.name for differing in caught.value.fields] == [field]
    assert f"{field} is " in str(caught.value)


def test_a_game_that_cannot_be_run_elsewhere_says_what_was_not_tried():
    with pytest.warns(UserWarning, match="no other process"):
        sync_test(lambda: Tally(), fly(None, INPUTS, {3: [b"dig"]}).recording)
