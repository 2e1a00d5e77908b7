"""Computes the place, size and opacity of every particle from its age alone."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sim.units import TICK_S
from viewer.gfx.maths import Array, ease, expand_ranges, last_within
from viewer.gfx.noise import hash32, hashes
from viewer.picture.effects.context import EffectContext
from viewer.picture.effects.kinds import KIND_LIST, ParticleShape, has_shape
from viewer.picture.effects.recipes import NO_RECIPE, ParticleTraits, load_recipes

UP = math.pi / 2

_HOLDS = np.array([kind.holds for kind in KIND_LIST], np.float32)
_NOCTURNAL = np.array([kind.nocturnal for kind in KIND_LIST])
_GLOW, _STAR = has_shape(ParticleShape.GLOW), has_shape(ParticleShape.STAR)
_BULKY = has_shape(ParticleShape.BILLOW, ParticleShape.FIREBALL, ParticleShape.PLUME)
_BREEZE_MPS = 3.0  # Even in a calm, smoke leans a little.
_STREAK_S = 0.06

# No particle strays farther from its source than this many sizes, plus what wind and speed add.
_REACH, _DRIFT_M = 4.0, 110.0

# An effect smaller than the first is left out, and one smaller than the second is thinned.
_MIN_PIXELS, _FULL_PIXELS = 0.9, 75.0

# A busy battle has a tenth as many. Past this the oldest effects are left out.
_MAX_PARTICLES = 200_000


class Particles(NamedTuple):
    """The oldest effect's come first. `tail` is where each was a moment ago."""

    kind: Array  # An index into KIND_LIST.
    recipe: Array  # The number of the effect that it is part of, such as "wake" or "bomb.water".
    seed: Array  # A hash that it keeps for life. The particles of one chain share theirs.
    variant: Array  # A whole number for choosing among the variants of its shape.
    progress: Array  # Through its life, from 0 to 1.
    x: Array
    y: Array
    tail_x: Array
    tail_y: Array
    radius_m: Array
    alpha: Array
    # Two parts of x, which a 3D painter spreads in depth.
    thrown_m: Array  # Sideways from an upright effect. It has a second row, for the tail.
    scattered_m: Array


def effects(recipe: str | Array, tick: Array, *values: ArrayLike) -> Array:
    """A table with a column for each `tick` at which a recipe is set off.

    `values` are the thing, x, y and size in metres, and then optionally vx, vy and a direction.
    Each has one value for all, or one for each tick.
    """
    number = load_recipes().numbers[recipe] if isinstance(recipe, str) else recipe
    table = np.empty((9, *tick.shape))
    for row, value in enumerate((number, tick, *values, *(0.0, 0.0, UP)[len(values) - 4 :])):
        table[row] = value
    return table.reshape(9, -1)


def particles_of(ctx: EffectContext, tables: list[Array]) -> Particles:
    recipes, table = load_recipes(), _in_sight(ctx, np.hstack(tables))
    number, tick, thing = table[:3].astype(np.int64)
    effect, column = expand_ranges(recipes.firsts[number], recipes.counts[number])
    whole = ParticleTraits(*recipes.table)
    age = ((ctx.moment.time - table[1]) * TICK_S).take(effect) - whole.delay.take(column)
    alive = (age >= 0) & (age < whole.life.take(column))
    share = np.minimum(0.3 + table[5] * ctx.region.zoom_at(*table[3:5]) / _FULL_PIXELS, 1)
    alive &= whole.rank.take(column) < (share * ctx.detail.particles).take(effect)
    kept = alive.nonzero()[0]
    effect, column, age = effect[kept], column[kept], age[kept].astype(np.float32)

    traits = ParticleTraits(*recipes.table.take(column, 1))
    x, y = table[3:5].take(effect, 1)
    size, vx, vy, angle = table[5:].astype(np.float32).take(effect, 1)
    seed = hash32(hash32(thing) + tick * 977 + number)[effect] + traits.seed.astype(int)
    turn, power, side, bulk, lift = hashes(seed, 5).astype(np.float32)

    # The first row is the place now, and the second the place a moment ago.
    ages = np.maximum(age - np.array([[0.0], [_STREAK_S]], np.float32), 0)
    heading = angle + traits.aim + traits.spread * (2 * turn - 1)
    throw = traits.least_throw + (traits.most_throw - traits.least_throw) * power
    thrown = throw * (1 - np.exp(-ages / traits.settle))
    carried = traits.carry * (1 - np.exp(-ages / traits.carry))
    climbed = (traits.rise * (0.75 + 0.5 * lift) - traits.fall * ages / 2) * ages + traits.lift
    wind_mps = ctx.moment.scene.weather.level("wind_mps") + _BREEZE_MPS
    blown = wind_mps * traits.drift * ages * ages / (ages + 1)
    sideways, scattered = thrown * np.cos(heading), traits.scatter * (2 * side - 1)
    xs = x + size * (sideways + scattered) + vx * carried + blown
    ys = y + size * (thrown * np.sin(heading) * traits.squash + climbed) + vy * carried

    kind, progress = traits.kind.astype(np.intp), age / traits.life
    rest, swell = 1 - progress, traits.last_radius - traits.first_radius
    grown = np.where(swell > 0, 1 - rest * rest * np.sqrt(rest), progress * progress)
    radius = size * (traits.first_radius + swell * grown) * (0.78 + 0.44 * bulk)
    alpha = traits.opacity * ease(np.minimum(rest / (1 - _HOLDS[kind]), 1))
    sunk = np.maximum(ctx.ground.heights_at(xs[0]), 0) - ys[0]
    alpha *= np.where(traits.fall > 0, np.clip(1 - sunk / (radius + 0.01), 0, 1), 1)

    # Fire and smoke spread along the ground and the sea, not into them.
    ys += np.maximum(sunk + 0.45 * radius, 0) * (_BULKY[kind] & (traits.fall == 0))

    # Glows are larger and brighter in the dark, and the viewer may have asked for weaker flashes.
    dark = min(1.0, 2.5 * (1 - ctx.daylight))
    glow = np.where(_NOCTURNAL, dark, 0.45 + 0.55 * dark) * (0.4 + 0.6 * ctx.flashes)
    alpha = alpha * np.where(_GLOW, glow, np.where(_STAR, 0.3 + 0.7 * ctx.flashes, 1.0))[kind]
    radius = radius * np.where(_GLOW, 0.55 + 0.45 * dark, 1)[kind]
    variant = column + (lift * 64).astype(np.intp)
    places = xs[0], ys[0], xs[1], ys[1]
    parts = sideways * (size * (angle == np.float32(UP))), size * scattered
    return Particles(kind, number[effect], seed, variant, progress, *places, radius, alpha, *parts)


def _in_sight(ctx: EffectContext, table: Array) -> Array:
    """The effects that may show. The oldest come first, since fresh smoke covers stale."""
    recipes, (number, tick, _, x, y, size) = load_recipes(), table[:6]
    number, age_s = number.astype(np.intp), (ctx.moment.time - tick) * TICK_S
    shown = (number != NO_RECIPE) & (age_s >= 0) & (age_s < recipes.seconds[number])
    shown &= ctx.region.sees(x, y, size * _REACH + _DRIFT_M)
    chosen = np.flatnonzero(shown & (size * ctx.region.zoom_at(x, y) > _MIN_PIXELS))
    chosen = chosen[np.argsort(tick[chosen], kind="stable")]
    return table.take(chosen[last_within(recipes.counts[number[chosen]], _MAX_PARTICLES)], 1)
