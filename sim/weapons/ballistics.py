"""Where to point a gun, and where a bomb will fall."""

import math
from typing import Final

from sim.setup.models import Weapon
from sim.terrain.ground import CLEAR, Terrain
from sim.trig import length
from sim.units import TICK_S

OUT_OF_REACH: Final = -1.0


def flight_time(dx: float, dy: float, speed_mps: float, gravity_mps2: float, lob: bool) -> float:
    """Seconds for a shot to reach an offset, by the low arc or the high one, or OUT_OF_REACH."""
    if gravity_mps2 == 0.0:
        return length(dx, dy) / max(speed_mps, 1.0)
    spare = speed_mps * speed_mps - gravity_mps2 * dy
    square = spare * spare - gravity_mps2 * gravity_mps2 * (dx * dx + dy * dy)
    if square < 0.0 or spare < 0.0:
        return OUT_OF_REACH
    root = math.sqrt(square)
    return math.sqrt(max(2.0 * (spare + root if lob else spare - root), 0.0)) / gravity_mps2


def impact_point(
    weapon: Weapon, x: float, y: float, vx: float, vy: float, air_mps: float, terrain: Terrain
) -> tuple[float, float]:
    """Where a store let go now would meet the ground or the sea, if the wind held."""
    for _tick in range(weapon.life_ticks):
        vx -= (vx - air_mps) * weapon.drag * TICK_S
        vy -= (vy * weapon.drag + weapon.gravity_mps2) * TICK_S
        dx, dy = vx * TICK_S, vy * TICK_S
        share = terrain.sweep(x, y, x + dx, y + dy)
        if share != CLEAR:
            return x + dx * share, y + dy * share
        x += dx
        y += dy
        if y < 0.0:
            return x, 0.0
    return x, y
