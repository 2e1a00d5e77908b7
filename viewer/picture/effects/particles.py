"""Computes the place, size and opacity of every particle from its age alone."""

import math
from functools import cache, lru_cache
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

_FADE_RATES = np.array([1 / (1 - kind.holds) for kind in KIND_LIST], np.float32)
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
    """The oldest effect's come first. A streak's `tail` is where it was a moment ago."""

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
    """Arrays of one shape and one type are the quickest, so all but x and y are 32-bit rows."""
    recipes, table = load_recipes(), _in_sight(ctx, np.concatenate(tables, 1))
    number, tick, thing = table[:3].astype(np.int64)
    effect, column, age = _alive(ctx, table, number)

    # A streak is worked out once more, as it was a moment ago, to find its tail.
    count, (streaks,) = len(age), _streaks().take(column).nonzero()
    twice = np.concatenate([np.arange(count), streaks])
    effect, column, age = effect.take(twice), column.take(twice), age.take(twice)
    age[count:] = np.maximum(age[count:] - _STREAK_S, 0)

    traits = ParticleTraits(*recipes.table.take(column, 1))
    size, vx, vy, angle = table[5:].astype(np.float32).take(effect, 1)
    seed = hash32(hash32(thing) + tick * 977 + number).take(effect) + traits.seed.astype(np.uint32)
    turn, power, side, bulk, lift = hashes(seed, 5).astype(np.float32)

    heading = angle + traits.aim + traits.spread * (2 * turn - 1)
    throw = traits.least_throw + (traits.most_throw - traits.least_throw) * power
    thrown = size * throw * (1 - np.exp(-age / traits.settle))
    carried = traits.carry * (1 - np.exp(-age / traits.carry))
    climbed = (traits.rise * (0.75 + 0.5 * lift) - 0.5 * traits.fall * age) * age + traits.lift
    wind_mps = ctx.moment.scene.weather.level("wind_mps") + _BREEZE_MPS
    blown = wind_mps * traits.drift * age * age / (age + 1)
    sideways, scattered = thrown * np.cos(heading), size * traits.scatter * (2 * side - 1)
    x, y = table[3:5].take(effect, 1)
    x += sideways + scattered + vx * carried + blown
    y += thrown * np.sin(heading) * traits.squash + size * climbed + vy * carried

    kind, progress = traits.kind.astype(np.intp), age / traits.life
    rest, swell = 1 - progress, traits.last_radius - traits.first_radius
    grown = np.where(swell > 0, 1 - rest * rest * np.sqrt(rest), progress * progress)
    radius = size * (traits.first_radius + swell * grown) * (0.78 + 0.44 * bulk)
    alpha = traits.opacity * ease(np.minimum(rest * _FADE_RATES.take(kind), 1))
    falls, sunk = traits.fall > 0, (np.maximum(ctx.ground.heights_at(x), 0) - y).astype(np.float32)
    alpha *= 1 - np.minimum(np.maximum(sunk / (radius + 0.01), 0), 1) * falls

    # Fire and smoke spread along the ground and the sea, not into them.
    y += np.maximum(sunk + 0.45 * radius, 0) * (_BULKY.take(kind) & ~falls)

    brightness, spread = _glow_factors(min(1.0, 2.5 * (1 - ctx.daylight)), ctx.flashes)
    alpha *= brightness.take(kind)
    radius *= spread.take(kind)
    variant = column + (lift * 64).astype(np.intp)
    sideways *= angle == np.float32(UP)

    tail = np.arange(count)
    tail[streaks] = np.arange(count, len(twice))
    now = slice(count)
    who = kind[now], number.take(effect[now]), seed[now], variant[now], progress[now]
    places = x[now], y[now], x.take(tail), y.take(tail)
    parts = np.array([sideways[now], sideways.take(tail)]), scattered[now]
    return Particles(*who, *places, radius[now], alpha[now], *parts)


def _in_sight(ctx: EffectContext, table: Array) -> Array:
    """The effects that may show. The oldest come first, since fresh smoke covers stale."""
    recipes, (number, tick, _, x, y, size) = load_recipes(), table[:6]
    number, age_s = number.astype(np.intp), (ctx.moment.time - tick) * TICK_S
    shown = (number != NO_RECIPE) & (age_s >= 0) & (age_s < recipes.seconds.take(number))
    shown &= ctx.region.sees(x, y, size * _REACH + _DRIFT_M)
    (chosen,) = (shown & (size * ctx.region.zoom_at(x, y) > _MIN_PIXELS)).nonzero()
    chosen = chosen[tick[chosen].argsort(kind="stable")]
    kept: Array = chosen[last_within(recipes.counts[number[chosen]], _MAX_PARTICLES)]
    return table.take(kept, 1)


def _alive(ctx: EffectContext, table: Array, number: Array) -> tuple[Array, Array, Array]:
    """For each particle that shows: its effect, its column in the recipes' table, and its age."""
    recipes = load_recipes()
    effect, column = expand_ranges(recipes.firsts.take(number), recipes.counts.take(number))
    whole = ParticleTraits(*recipes.table)
    delay, life, rank = whole.delay.take(column), whole.life.take(column), whole.rank.take(column)
    age = ((ctx.moment.time - table[1]) * TICK_S).take(effect) - delay
    share = np.minimum(0.3 + table[5] * (ctx.region.zoom_at(table[3], table[4]) / _FULL_PIXELS), 1)
    alive = (age >= 0) & (age < life) & (rank < (share * ctx.detail.particles).take(effect))
    (kept,) = alive.nonzero()
    return effect.take(kept), column.take(kept), age.take(kept).astype(np.float32)


@cache
def _streaks() -> Array:
    """Whether each column of the recipes' table is one."""
    kinds = ParticleTraits(*load_recipes().table).kind.astype(np.intp)
    return has_shape(ParticleShape.STREAK).take(kinds)


@lru_cache(1)
def _glow_factors(dark: float, flashes: float) -> tuple[Array, Array]:
    """By kind, for opacity and size. Glows are larger and brighter in the dark."""
    glow = np.where(_NOCTURNAL, dark, 0.45 + 0.55 * dark) * (0.4 + 0.6 * flashes)
    brightness = np.where(_GLOW, glow, np.where(_STAR, 0.3 + 0.7 * flashes, 1.0))
    return brightness.astype(np.float32), np.where(_GLOW, 0.55 + 0.45 * dark, 1).astype(np.float32)
