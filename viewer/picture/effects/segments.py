"""The paths of things that leave trails, in straight pieces."""

from functools import lru_cache
from math import tau
from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS, Rows
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.gfx.maths import Array
from viewer.picture.effects.context import MAX_ROWS, NEAR_M, EffectContext
from viewer.picture.effects.models import ModelEffects, Trail

TRAIL_TICKS = 7 * TICK_RATE // 2
SOOT_TICKS = 42  # A cinder's trail is shorter.

_SOOT_ZOOM = 1.2  # From farther off a cinder is a speck, and leaves no trail.

_FIELDS = ("tick", "thing", "model", "x", "y", "angle", "power", "health")
_POSE_FIELDS = 6  # Only samples have the rest.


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

    def take(self, chosen: Array) -> "TrailSegments":
        return TrailSegments(*[field[chosen] for field in self])


def trail_segments(ctx: EffectContext) -> TrailSegments:
    """They join a thing's samples, and the last to where it is now or where it ended."""
    moment, models = ctx.moment, ctx.models
    sooty = ctx.detail.extras and ctx.region.zoom > _SOOT_ZOOM
    lives, has_trail = _trail_lives(models, sooty)

    def lasting(rows: Rows) -> Rows:
        return rows.compress(rows["tick"] + lives.take(rows["model"]) > moment.scene.tick)

    samples = lasting(moment.recent_samples(TRAIL_TICKS))
    samples = samples.compress(ctx.region.sees(samples["x"], samples["y"], NEAR_M))[-MAX_ROWS:]
    ends = lasting(moment.recent_events(TRAIL_TICKS, Kind.BLAST, Kind.CRASH))[-MAX_ROWS:]
    now: list[float] = []
    for thing in ctx.things:
        if has_trail[thing.model.index]:
            now += (moment.time, thing.id, int(thing.model.index), *moment.pose(thing))

    first_end, first_now = len(samples), len(samples) + len(ends)
    table = np.zeros((len(_FIELDS), first_now + len(now) // _POSE_FIELDS))
    for row, name in enumerate(_FIELDS):
        table[row, :first_end] = samples[name]
    for row, name in enumerate(_FIELDS[:_POSE_FIELDS] if len(ends) else ()):
        table[row, first_end:first_now] = ends[name]
    table[0, first_end:first_now] += 1  # An event is over by the end of its tick.
    table[:_POSE_FIELDS, first_now:] = np.array(now).reshape(-1, _POSE_FIELDS).T
    table = table.take(table[1].argsort(kind="stable"), 1)

    changes = table[:_POSE_FIELDS, 1:] - table[:_POSE_FIELDS, :-1]
    (joined,) = ((changes[1] == 0) & (changes[0] > 0) & (changes[0] <= SAMPLE_TICKS)).nonzero()
    tick, thing_id, model, x, y, angle, power, health = table.take(joined, 1)
    changes = changes.take(joined, 1)
    changes[5] -= tau * np.rint(changes[5] / tau)
    model = model.astype(np.intp)
    starts, (vx, vy, turn) = (tick, thing_id, x, y, angle, power, health), changes[3:] / changes[0]
    rates = vx, vy, turn
    return TrailSegments(*starts, changes[0], *rates, models.trail[model], models.length_m[model])


@lru_cache(8)
def _trail_lives(models: ModelEffects, sooty: bool) -> tuple[Array, list[bool]]:
    """For each model: how many ticks a point of its path matters for, and whether that is any."""
    lives = np.where(models.trail == Trail.CINDER, SOOT_TICKS * sooty, TRAIL_TICKS + 1)
    lives[models.trail == Trail.NONE] = 0
    return lives.astype(np.int32), (lives > 0).tolist()
