"""Flies missions with random commands. Run as a module, it prints the digests that it gets."""

import json
import random
import sys

import sim
from flight.game import Angels22
from flight.missions.mission import load_mission
from sim import commands
from sim.units import RULESET, TICK_RATE


def started(mission, seed, seats=1):
    game = Angels22()
    game.start(load_mission(mission).setup(seed, seats=seats), seed, seats, RULESET)
    return game


def random_commands(seed, ticks):
    """Any bits at all, held for a human while, and with `up` often enough to leave the deck."""
    rng, command = random.Random(seed), commands.UP
    for _ in range(ticks):
        if rng.random() < 0.06:
            command = rng.getrandbits(26) & rng.getrandbits(26)
        yield command


def digest_trail(mission, seed, seconds):
    game, trail = started(mission, seed), []
    for tick, command in enumerate(random_commands(seed, seconds * TICK_RATE), 1):
        game.step([command])
        if tick % TICK_RATE == 0:
            trail.append(b"".join(game.digests()).hex())
    return trail


if __name__ == "__main__":
    name, length_s, *seeds = sys.argv[1:]
    trails = [digest_trail(name, int(seed), int(length_s)) for seed in seeds]
    print(json.dumps({"engine": sim.ENGINE, "trails": trails}))
