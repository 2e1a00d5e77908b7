"""What moving things leave behind them: puffs of smoke, and thin ribbons."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS
from sim.units import TICK_RATE, TICK_S
from viewer.gfx.maths import Array, smoothstep
from viewer.picture.effects.context import EffectContext
from viewer.picture.effects.models import Trail
from viewer.picture.effects.particles import effects
from viewer.picture.effects.recipes import load_recipes
from viewer.picture.effects.segments import SOOT_TICKS, TRAIL_TICKS, TrailSegments

_SMOKES_BELOW_HEALTH = 0.6
_BURNS_BELOW_HEALTH = 0.2
_SKIMS_BELOW_M = 20.0
_TAXI_MPS = 30.0
_OVERLAP, _MAX_SWELLING = 0.8, 1.45
_CONTRAIL_HEIGHTS_M = (480.0, 800.0)
_FAINTEST_RIBBON = 0.09
_RIBBON_REACH_M = 100.0  # No segment is longer.

# How long each ribbon takes to fade: a contrail, vapour or a motor's core, exhaust, and soot.
_RIBBON_LIVES_S = np.array([[TRAIL_TICKS * TICK_S], [1.6], [0.8], [SOOT_TICKS * TICK_S]])
_BOTH_ENDS = np.array([[0.0], [1.0]])


class _Puffs(NamedTuple):
    recipe: str
    ticks: int  # Between two puffs.
    astern: float  # In lengths of the thing.
    size_m: float
    size_per_m: float  # Of the thing's length.
    shrinking: float = 0.0  # The share of the size that is lost for each unit of health.


# `trail_effects` says which segments emit each of these.
_PUFFS = (
    _Puffs("motor_smoke", 1, 0.5, 1.6, 0.28),
    _Puffs("rocket_smoke", 1, 0.5, 0.0, 0.6),
    _Puffs("flare_smoke", 2, 0.0, 0.0, 1.6),
    _Puffs("bubbles", 3, 0.5, 0.0, 0.3),
    _Puffs("damage_smoke", 2, 0.55, 2.2, 0.09, 0.4 / _SMOKES_BELOW_HEALTH),
    _Puffs("wreck_smoke", 2, 0.2, 2.64, 0.108),
    _Puffs("wreck_fire", 1, 0.45, 0.924, 0.0378),
    _Puffs("wreck_fire", 1, 0.2, 2.2, 0.09),
)


class Ribbons(NamedTuple):
    """Thin trails, in straight pieces. `ends` has rows of x0, y0, x1 and y1."""

    thing: Array
    ends: Array
    width_m: Array
    alpha: Array
    sooty: Array  # Otherwise it is white vapour.


def trail_effects(ctx: EffectContext, segs: TrailSegments) -> Iterator[Array]:
    if not len(segs.tick):
        return
    trail, health = segs.trail, segs.health
    fresh, airplane = segs.tick > ctx.moment.time - TICK_RATE, trail == Trail.AIRPLANE
    dry, whole = segs.y > 0, health > 0
    powered, step_m = (segs.power > 0) & dry, np.hypot(segs.vx, segs.vy)
    parked = airplane & whole & (step_m < _TAXI_MPS * TICK_S)
    smokes = (trail <= Trail.AIRCRAFT) & dry & ~parked & (health < _SMOKES_BELOW_HEALTH)
    damaged, wrecked = smokes & whole, smokes & ~whole
    emitting = (  # In the order of _PUFFS.
        (trail == Trail.MISSILE) & powered,
        (trail == Trail.ROCKET) & powered,
        (trail == Trail.FLARE) & dry,
        (trail == Trail.TORPEDO) & ~dry,
        damaged,
        wrecked,
        damaged & fresh & (health < _BURNS_BELOW_HEALTH),
        wrecked & fresh,
    )
    row, segment = np.divmod(np.concatenate(emitting).nonzero()[0], len(trail))
    if len(row):
        yield _puffs_along(ctx, segs, step_m, row, segment)

    # A low, fast pass raises spray from the sea.
    skims = airplane & dry & fresh & (segs.y < _SKIMS_BELOW_M) & (np.abs(segs.vx) > 1)
    if len(low := skims.nonzero()[0][:, None]):
        later = np.arange(0, SAMPLE_TICKS, 2)
        x = segs.x[low] + segs.vx[low] * later
        size_m = 7 * (1 - segs.y[low] / _SKIMS_BELOW_M) * (ctx.ground.heights_at(x) < 0)
        yield effects("skim", segs.tick[low] + later, segs.thing[low], x, 0.0, size_m)


def _puffs_along(
    ctx: EffectContext, segs: TrailSegments, step_m: Array, row: Array, segment: Array
) -> Array:
    """Each `segment` emits that `row` of _PUFFS. There are fewer from afar or at lower detail."""
    zoom = ctx.region.zoom * ctx.detail.particles
    table = _puff_table(1 if zoom > 1.5 else 2 if zoom > 0.7 else 3)
    later = table[1].take(row)[:, None] * np.arange(SAMPLE_TICKS)
    puff, step = (later < segs.ticks.take(segment)[:, None]).nonzero()
    recipe, every, astern, size_m, size_per_m, shrinking = table.take(row.take(puff), 1)
    segment, later = segment.take(puff), step * every
    segs = segs.take(segment)

    size_m = (size_m + size_per_m * segs.length_m) * (1 - shrinking * segs.health)
    # Puffs that lay further apart than they are wide would look like a string of beads.
    gap_m = _OVERLAP * step_m.take(segment) * every
    size_m = np.minimum(np.maximum(gap_m, size_m), _MAX_SWELLING * size_m)
    astern_m, angle = astern * segs.length_m, segs.angle.astype(np.float32)
    x = segs.x + segs.vx * later - astern_m * np.cos(angle)
    y = segs.y + segs.vy * later - astern_m * np.sin(angle)
    speed = segs.vx * TICK_RATE, segs.vy * TICK_RATE
    return effects(recipe, segs.tick + later, segs.thing, x, y, size_m, *speed)


@cache
def _puff_table(sparseness: int) -> Array:
    """A column of numbers for each of _PUFFS."""
    numbers = load_recipes().numbers
    columns = [
        (numbers[recipe], min(ticks * sparseness, SAMPLE_TICKS), *rest)
        for recipe, ticks, *rest in _PUFFS
    ]
    return np.array(columns).T.copy()


def ribbons_of(ctx: EffectContext, segs: TrailSegments) -> Ribbons:
    """Contrails, vapour in a hard turn, the core of a motor's smoke, and a cinder's soot."""
    if not len(segs.tick):
        return Ribbons(segs.thing, np.empty((4, 0)), *np.empty((3, 0)))
    trail, age_s = segs.trail, (ctx.moment.time - segs.tick - segs.ticks / 2) * TICK_S
    contrail, core, exhaust, soot = np.maximum(1 - age_s / _RIBBON_LIVES_S, 0)

    high = 0.7 * smoothstep(segs.y, *_CONTRAIL_HEIGHTS_M) * contrail
    pulling = 0.55 * smoothstep(np.abs(segs.turn), 0.5 * TICK_S, 1.2 * TICK_S) * core
    vapour = np.maximum(np.maximum(high, pulling), 0.3 * segs.power * exhaust)
    vapour *= smoothstep(segs.vx**2 + segs.vy**2, 0.8, 2.2) * np.minimum(age_s * 7, 1)
    airplane, cinder = trail == Trail.AIRPLANE, trail == Trail.CINDER
    alphas = (
        vapour * (airplane & (segs.health > 0))
        + 0.75 * core * segs.power * ((trail == Trail.MISSILE) | (trail == Trail.ROCKET))
        + 0.5 * soot * cinder
    )
    seen = ctx.region.sees(segs.x, segs.y, _RIBBON_REACH_M)
    (shown,) = ((alphas > _FAINTEST_RIBBON) & (segs.y > 0) & seen).nonzero()
    segs, age_s, cinder = segs.take(shown), age_s[shown], cinder[shown]

    elapsed = _BOTH_ENDS * segs.ticks
    astern_m, angle = 0.5 * segs.length_m * ~cinder, segs.angle + segs.turn * elapsed
    ends = np.empty((4, len(shown)))
    ends[::2] = segs.x + segs.vx * elapsed - astern_m * np.cos(angle)
    ends[1::2] = segs.y + segs.vy * elapsed - astern_m * np.sin(angle)
    width_m = np.where(airplane[shown], 0.7 + 0.5 * age_s, 0.9 + age_s)
    return Ribbons(segs.thing, ends, width_m, alphas[shown] - 0.8 * _FAINTEST_RIBBON, cinder)
