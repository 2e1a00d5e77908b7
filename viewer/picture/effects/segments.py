"""The paths of things that leave trails, in straight pieces."""

from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS, Rows
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.gfx.maths import Array
from viewer.picture.effects.context import MAX_ROWS, NEAR_M, EffectContext

TRAIL_TICKS = 7 * TICK_RATE // 2

_FIELDS = ("tick", "thing", "model", "x", "y", "angle", "power", "health")


class TrailSegments(NamedTuple):
    """Each starts at a sample. It lasts `ticks`, and its speeds are per tick."""

    tick: Array
    thing: Array
    x: Array
    y: Array
    angle: Array
    power: Array
    health: Array
    ticks: Array
    vx: Array
    vy: Array
    turn: Array
    trail: Array
    length_m: Array


def trail_segments(ctx: EffectContext) -> TrailSegments:
    """They join a thing's samples, and the last to where it is now or where it ended."""
    moment, models, trails = ctx.moment, ctx.models, ctx.models.trail.tolist()

    def points(rows: Rows, fields: int) -> Array:
        near = ctx.region.sees(rows["x"], rows["y"], NEAR_M)
        rows = rows.compress(near & (models.trail.take(rows["model"]) > 0))[-MAX_ROWS:]
        table = np.zeros((len(_FIELDS), len(rows)))
        for row, name in zip(table, _FIELDS[:fields], strict=False):
            row[:] = rows[name]
        return table

    now = [
        (moment.time, thing.id, thing.model.index, *moment.pose(thing), 0.0, 0.0)
        for thing in ctx.things
        if trails[thing.model.index]
    ]
    ends = points(moment.recent_events(TRAIL_TICKS, Kind.BLAST, Kind.CRASH), 6)
    ends[0] += 1  # An event is over by the end of its tick.
    samples = points(moment.recent_samples(TRAIL_TICKS), len(_FIELDS))
    table = np.hstack([samples, ends, np.array(now).reshape(-1, len(_FIELDS)).T])
    table = table.take(np.argsort(table[1], kind="stable"), 1)

    changes = table[:6, 1:] - table[:6, :-1]
    joined = np.flatnonzero((changes[1] == 0) & (changes[0] > 0) & (changes[0] <= SAMPLE_TICKS))
    tick, thing, model, x, y, angle, power, health = table.take(joined, 1)
    ticks, _, _, dx, dy, turn = changes.take(joined, 1)
    turn -= 2 * np.pi * np.rint(turn / (2 * np.pi))
    model = model.astype(np.intp)
    rates = dx / ticks, dy / ticks, turn / ticks
    starts = tick, thing, x, y, angle, power, health
    return TrailSegments(*starts, ticks, *rates, models.trail[model], models.length_m[model])
