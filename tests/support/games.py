"""Tiny games for testing the toolkit, and flights of them."""

import random

from replay import Recorder, ReplayError, verify

CRASH = 0x6666


class Tally:
    """Every command and edit leaves a mark on `total`, except commands' bit 7, which is idle."""

    name = "tally"
    ruleset = 1
    tick_rate = 60
    subsystems = ("terrain", "things", "script", "random")

    def __init__(self):
        self.steps = 0  # Work done, however often it was taken back.

    def start(self, setup, seed, seats, ruleset):
        if setup == b"bad":
            raise ReplayError("the setup is bad")
        self.tick, self.total, self.ground, self.rules = 0, seed, len(setup), ruleset

    def apply(self, edit):
        if edit == b"bad":
            raise ReplayError("the edit is bad")
        self.ground = (self.ground * 7 + sum(edit) + 1) % 1_000_003

    def step(self, commands):
        self.steps += 1
        self.tick += 1
        for command in commands:
            if command == CRASH:
                raise ZeroDivisionError("on purpose")
            self.total = (self.total * 31 + (command & ~0x80) + self.ground) % (2**61 - 1)
        return [self.tick]

    def digests(self):
        return [b"%d" % value for value in (self.ground, self.total, self.tick, self.rules)]

    def save(self):
        return self.tick, self.total, self.ground

    def restore(self, saved):
        self.tick, self.total, self.ground = saved

    def describe(self):
        return {"terrain/ground": self.ground, "things/total": self.total, "tick": self.tick}

    def summary(self):
        return {"outcome": "won" if self.tick >= 100 else None}


class Nudged(Tally):
    """The same game on a machine that gets tick 150 wrong."""

    def step(self, commands):
        self.total += self.tick == 150
        return super().step(commands)


def key_presses(ticks, seed=1, keys=8, changes_per_s=8):
    """Commands for one seat, whose keys change at random."""
    rng, held = random.Random(seed), 0
    for _ in range(ticks):
        if rng.random() < changes_per_s / 60:
            held ^= 1 << rng.randrange(keys)
        yield (held,)


def fly(path, commands, edits=None, game=None, **options):
    """Record the commands, with edits by tick, and return the closed recorder."""
    commands = list(commands)
    seats = len(commands[0]) if commands else 1
    with Recorder(game or Tally(), path, seats=seats, **options) as recorder:
        for tick, held in enumerate(commands):
            recorder.step(held, (edits or {}).get(tick, ()))
    return recorder


def straight_states(recording):
    """Every state of a Tally recording, found without the playhead."""
    game, header = Tally(), recording.header
    game.start(header.setup, header.seed, header.seats, header.ruleset)
    states = [game.save()]
    for tick in range(recording.ticks):
        for edit in recording.edits_at(tick):
            game.apply(edit)
        game.step(recording.commands_at(tick))
        states.append(game.save())
    return states


def good_ticks(recording):
    """The length of a Tally recording, which must verify."""
    verdict = verify(recording, Tally())
    assert verdict.ok, verdict
    return verdict.ticks
