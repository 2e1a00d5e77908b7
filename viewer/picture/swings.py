"""Swings ships, vehicles and helicopters round. The rules turn them in a single tick."""

from collections.abc import Sequence
from math import ceil, pi
from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS
from flight.session.moment import Moment
from sim.scene import ThingView
from sim.setup.models import AIRPLANE_TYPES
from sim.units import AIR, SEA, TICK_RATE
from viewer.gfx.maths import smoothstep
from viewer.picture.figure import Figure
from viewer.picture.region import Region

_TICKS_PER_M, _MIN_TICKS, _MAX_TICKS = 2.0, TICK_RATE, 6 * TICK_RATE
# What stands still is in no sample, so a turn after a longer halt than this goes unnoticed.
_MAX_HALT_TICKS = 2 * TICK_RATE


class Swing(NamedTuple):
    """The angle that is left of a turn, and the x of its upright axis."""

    yaw: float
    x: float


def swings_in(moment: Moment, figures: Sequence[Figure]) -> dict[int, Swing]:
    """By id, for the figures that have lately turned round. The picture has those of ships."""
    ids = {it.id for it in figures if it.combatant and it.model.type not in AIRPLANE_TYPES}
    return _swings(moment, [it for it in moment.scene.things if it.id in ids and it.domain != SEA])


def ship_swings(moment: Moment, region: Region) -> dict[int, Swing]:
    """By id, for the ships in and near a region, and for the aircraft on their decks."""
    left, right = region.span(0.0)
    ships = [it for it in moment.scene.things if it.domain == SEA]
    return _swings(
        moment, [it for it in ships if left - it.model.length_m < it.x < right + it.model.length_m]
    )


def _swings(moment: Moment, things: list[ThingView]) -> dict[int, Swing]:
    if not things:
        return {}
    longest_ticks = _swing_ticks(max(it.model.length_m for it in things))
    samples = moment.recent_samples(ceil(longest_ticks) + _MAX_HALT_TICKS + SAMPLE_TICKS)
    owners, ids = samples["thing"].astype(np.intp), [it.id for it in things]
    facings = np.zeros(max(ids) + 2, np.int8)  # The last stands for every higher id.
    facings[ids] = [it.facing for it in things]
    sides = facings.take(owners, mode="clip")
    (rows,) = (sides != 0).nonzero()
    rows = rows[np.cos(samples["angle"][rows].astype(np.float32)) * sides[rows] < 0]
    last_rows = dict(zip(owners[rows].tolist(), rows.tolist(), strict=True))

    swings = {}
    for thing in (it for it in things if it.id in last_rows):
        row = last_rows[thing.id]
        before, *after = samples["tick"][row:][owners[row:] == thing.id][:2].tolist()
        start = after[0] if after else moment.time
        ticks = _swing_ticks(thing.model.length_m)
        if start - before <= _MAX_HALT_TICKS and moment.time < start + ticks:
            left = 1.0 - float(smoothstep(moment.time, start, start + ticks))
            swings[thing.id] = Swing(pi * thing.facing * left, moment.pose(thing)[0])
    for thing in moment.scene.things if swings else ():
        if thing.airplane and thing.domain != AIR and thing.airplane.airfield in swings:
            swings[thing.id] = swings[thing.airplane.airfield]
    return swings


def _swing_ticks(length_m: float) -> float:
    return min(max(_TICKS_PER_M * length_m, _MIN_TICKS), _MAX_TICKS)
