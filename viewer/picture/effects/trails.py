"""What moving things leave behind them: puffs of smoke, and thin ribbons."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flight.session.history import SAMPLE_TICKS
from sim.units import TICK_RATE, TICK_S
from viewer.gfx.maths import Array, expand_ranges, smoothstep
from viewer.picture.effects.context import EffectContext
from viewer.picture.effects.models import Trail
from viewer.picture.effects.particles import effects
from viewer.picture.effects.recipes import load_recipes
from viewer.picture.effects.segments import TRAIL_TICKS, TrailSegments

_SMOKES_BELOW_HEALTH = 0.6
_BURNS_BELOW_HEALTH = 0.2
_SKIMS_BELOW_M = 20.0
_TAXI_MPS = 30.0
_OVERLAP, _MAX_SWELLING = 0.8, 1.45
_CONTRAIL_HEIGHTS_M = (480.0, 800.0)
_FAINTEST_RIBBON = 0.09
_RIBBON_REACH_M = 100.0  # No segment is longer.
_SOOT_ZOOM = 1.2  # From farther off a cinder is a speck, and leaves no trail.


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
    trail, length_m, health = segs.trail, segs.length_m, segs.health
    fresh = segs.tick > ctx.moment.time - TICK_RATE
    dry, motor = segs.y > 0, segs.power > 0
    slow = segs.vx**2 + segs.vy**2 < _TAXI_MPS**2 * TICK_S**2
    parked = (trail == Trail.AIRPLANE) & (health > 0) & slow
    flies = (trail <= Trail.AIRCRAFT) & dry & ~parked
    girth_m, hurt = 2.2 + 0.09 * length_m, 1 - health / _SMOKES_BELOW_HEALTH
    wrecked, alight = flies & (health <= 0), flies & (health < _BURNS_BELOW_HEALTH) & fresh

    # The recipe, the segments that emit it, the ticks between puffs, the size, and how far astern.
    emissions = (
        ("motor_smoke", (trail == Trail.MISSILE) & motor & dry, 1, 1.6 + 0.28 * length_m, 0.5),
        ("rocket_smoke", (trail == Trail.ROCKET) & motor & dry, 1, 0.6 * length_m, 0.5),
        ("flare_smoke", (trail == Trail.FLARE) & dry, 2, 1.6 * length_m, 0.0),
        ("bubbles", (trail == Trail.TORPEDO) & ~dry, 3, 0.3 * length_m, 0.5),
        ("damage_smoke", flies & (hurt > 0) & ~wrecked, 2, girth_m * (0.6 + 0.4 * hurt), 0.55),
        ("wreck_smoke", wrecked, 2, girth_m * 1.2, 0.2),
        ("wreck_fire", alight & ~wrecked, 1, girth_m * 0.42, 0.45),
        ("wreck_fire", alight & wrecked, 1, girth_m, 0.2),
    )
    names, masks, periods, sizes_m, asterns = zip(*emissions, strict=True)
    row, segment = np.nonzero(masks)
    size_m = np.array(sizes_m)[row, segment]

    # Fewer puffs are made from afar or at lower detail.
    zoom = ctx.region.zoom * ctx.detail.particles
    sparseness = 1 if zoom > 1.5 else 2 if zoom > 0.7 else 3
    every = np.minimum(np.array(periods) * sparseness, SAMPLE_TICKS)[row]
    puff, step = expand_ranges(
        np.zeros(len(segment), int), np.ceil(segs.ticks[segment] / every).astype(int)
    )
    row, segment, later = row[puff], segment[puff], step * every[puff]
    astern_m, angle = (
        np.array(asterns)[row] * length_m[segment],
        segs.angle[segment].astype(np.float32),
    )
    vx, vy, numbers = segs.vx[segment], segs.vy[segment], load_recipes().numbers
    # Puffs that lay further apart than they are wide would look like a string of beads.
    size_m = size_m[puff]
    size_m = (_OVERLAP * np.hypot(vx, vy) * every[puff]).clip(size_m, _MAX_SWELLING * size_m)
    x = segs.x[segment] + vx * later - astern_m * np.cos(angle)
    y = segs.y[segment] + vy * later - astern_m * np.sin(angle)
    recipe, ticks = np.array([numbers[name] for name in names])[row], segs.tick[segment] + later
    yield effects(recipe, ticks, segs.thing[segment], x, y, size_m, vx * TICK_RATE, vy * TICK_RATE)

    # A low, fast pass raises spray from the sea.
    flying = (trail == Trail.AIRPLANE) & dry & fresh
    low = np.flatnonzero(flying & (segs.y < _SKIMS_BELOW_M) & (np.abs(segs.vx) > 1))[:, None]
    if len(low):
        later = np.arange(0, SAMPLE_TICKS, 2)
        x = segs.x[low] + segs.vx[low] * later
        size_m = 7 * (1 - segs.y[low] / _SKIMS_BELOW_M) * (ctx.ground.heights_at(x) < 0)
        yield effects("skim", segs.tick[low] + later, segs.thing[low], x, 0.0, size_m)


def ribbons_of(ctx: EffectContext, segs: TrailSegments) -> Ribbons:
    """Contrails, vapour in a hard turn, the core of a motor's smoke, and a cinder's soot."""
    if not len(segs.tick):
        return Ribbons(segs.thing, np.empty((4, 0)), *np.empty((3, 0)))
    trail = segs.trail
    age_s = (ctx.moment.time - segs.tick - segs.ticks / 2) * TICK_S

    def lasting(life_s: float) -> Array:
        left: Array = (1 - age_s / life_s).clip(0, 1)
        return left

    high = 0.7 * smoothstep(segs.y, *_CONTRAIL_HEIGHTS_M) * lasting(TRAIL_TICKS * TICK_S)
    pulling = 0.55 * smoothstep(np.abs(segs.turn) * TICK_RATE, 0.5, 1.2) * lasting(1.6)
    vapour = np.maximum(np.maximum(high, pulling), 0.3 * segs.power * lasting(0.8))
    vapour *= smoothstep(segs.vx**2 + segs.vy**2, 0.8, 2.2) * (age_s * 7).clip(0, 1)
    cinder = (trail == Trail.CINDER) & (ctx.detail.extras and ctx.region.zoom > _SOOT_ZOOM)
    alphas = (
        vapour * ((trail == Trail.AIRPLANE) & (segs.health > 0))
        + 0.75 * lasting(1.6) * segs.power * ((trail == Trail.MISSILE) | (trail == Trail.ROCKET))
        + 0.5 * lasting(0.7) * cinder
    )
    seen = ctx.region.sees(segs.x, segs.y, _RIBBON_REACH_M)
    shown = np.flatnonzero((alphas > _FAINTEST_RIBBON) & (segs.y > 0) & seen)
    segs, age_s = TrailSegments(*(field[shown] for field in segs)), age_s[shown]

    elapsed = np.array([[0.0], [1.0]]) * segs.ticks
    astern_m, angle = 0.5 * segs.length_m * ~cinder[shown], segs.angle + segs.turn * elapsed
    x = segs.x + segs.vx * elapsed - astern_m * np.cos(angle)
    y = segs.y + segs.vy * elapsed - astern_m * np.sin(angle)
    width_m = np.where(segs.trail == Trail.AIRPLANE, 0.7 + 0.5 * age_s, 0.9 + 1.0 * age_s)
    ends, alpha = np.array([x[0], y[0], x[1], y[1]]), alphas[shown] - 0.8 * _FAINTEST_RIBBON
    return Ribbons(segs.thing, ends, width_m, alpha, cinder[shown])
