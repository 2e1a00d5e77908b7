"""Landing is meant to be fairly easy: a slow, sloppy hand on two keys should manage it."""

import random
from collections import deque

from sim import commands
from sim.events import Kind
from sim.queries import scene_of
from tests.support.worlds import world_of

REACTION_TICKS = 18
ENDINGS = (Kind.TRAP, Kind.BOLTER, Kind.KILL)


def approach_ends_in(seed, corrects):
    """It sees the flight-path line 0.3 s late, looks twice a second, and can only tap."""
    rng = random.Random(seed)
    jet = {"model": "kestrel", "x": 2300 + rng.uniform(-80, 80), "y": rng.uniform(120, 190)}
    ship = {"model": "fleet_carrier", "side": "blue", "x": 3500}
    world = world_of(ship, ground=-60.0, seat=jet, seed=seed, weather={"gust_mps": 3})
    seen = deque(maxlen=REACTION_TICKS)
    key, release_tick = commands.GEAR, 3
    for tick in range(2400):
        seen.append(scene_of(world).seats[0].approach)
        if corrects and tick % 30 == 29 and seen[0] is not None:
            long_m = (seen[0].touchdown_x or 1e6) - seen[0].aim_x + rng.gauss(0, 12)
            if abs(long_m) > 25:
                key = commands.DOWN if long_m > 0 else commands.UP
                release_tick = tick + rng.randint(4, 9)
        for event in world.step([key if tick < release_tick else 0]):
            if event.kind in ENDINGS:
                return event.kind
    return None


def test_tapping_toward_the_flight_path_line_traps_nearly_every_time():
    endings = [approach_ends_in(seed, corrects=True) for seed in range(20)]
    assert endings.count(Kind.TRAP) >= 17


def test_the_jet_does_not_land_itself():
    assert Kind.TRAP not in [approach_ends_in(seed, corrects=False) for seed in range(3)]
