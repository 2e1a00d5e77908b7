"""Where every particle has got to, worked out from its age alone."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sim.units import TICK_S
from viewer.flat.effects.looks import LOOKS, Shape
from viewer.flat.effects.recipes import NO_RECIPE, Traits, load_recipes
from viewer.flat.frame import Frame
from viewer.gfx.maths import Array, expand_ranges, last_within, smoothstep
from viewer.gfx.noise import hash32, hashes

UP = math.pi / 2

_HOLDS = np.array([look.holds for look in LOOKS.values()], np.float32)
_BULKY = np.array(
    [look.shape in (Shape.BILLOW, Shape.FIREBALL, Shape.PLUME) for look in LOOKS.values()]
)
_FIELDS = 9
_BREEZE_MPS = 3.0  # Even in a calm, smoke leans a little.
_STREAK_S = 0.06

# No particle strays farther from its source than this many sizes, plus what wind and speed add.
_REACH = 4.0
_DRIFT_M = 110.0

# A busy battle has a tenth as many. Past this the oldest effects are left out.
_MAX_PARTICLES = 200_000

# An effect whose size is under this many pixels is not worth its particles.
_MIN_PIXELS = 0.9
_WHOLE_PIXELS = 75.0  # Under this, it makes do with fewer.


@dataclass(frozen=True)
class Particles:
    """In the order of painting. `tail` is where each was a moment ago."""

    look: Array
    progress: Array  # Through its life, from 0 to 1.
    variant: Array  # Any whole number, to choose among the forms of its shape.
    x: Array
    y: Array
    tail_x: Array
    tail_y: Array
    radius_m: Array
    alpha: Array


class Outbursts:
    """Collects the effects that have gone off: which recipe, where, how large and when."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._recipes = load_recipes()
        self._batches: list[Array] = []

    def add(
        self,
        recipe: str | Array,
        tick: Array,
        thing: ArrayLike,
        x: ArrayLike,
        y: ArrayLike,
        size_m: ArrayLike,
        *,
        vx: ArrayLike = 0.0,
        vy: ArrayLike = 0.0,
        angle: ArrayLike = UP,
    ) -> None:
        """One for each `tick`. The rest have a value for each, or one for all."""
        number = self._recipes.numbers[recipe] if isinstance(recipe, str) else recipe
        batch = np.empty((_FIELDS, *tick.shape))
        for row, values in enumerate((number, tick, thing, x, y, size_m, vx, vy, angle)):
            batch[row] = values
        self._batches.append(batch.reshape(_FIELDS, -1))

    def particles(self) -> Particles:
        frame, recipes = self._frame, self._recipes
        bursts = self._in_sight()
        number, tick, thing = bursts[:3].astype(np.int64)
        burst, column = expand_ranges(recipes.firsts[number], recipes.counts[number])
        whole = Traits(*recipes.table)
        age = ((frame.moment.time - bursts[1]) * TICK_S)[burst] - whole.delay[column]
        alive = (age >= 0) & (age < whole.life[column])
        share = np.minimum(0.3 + bursts[5] * frame.view.camera.zoom / _WHOLE_PIXELS, 1)
        alive &= whole.rank[column] < (share * frame.detail.particles)[burst]
        kept = alive.nonzero()[0]
        burst, column, age = burst[kept], column[kept], age[kept].astype(np.float32)

        traits = Traits(*recipes.table.take(column, 1))
        x, y = bursts[3:5].take(burst, 1)
        size, vx, vy, angle = bursts[5:].astype(np.float32).take(burst, 1)
        seeds = hash32(hash32(thing) + tick * 977 + number)[burst] + traits.dice.astype(int)
        turn, power, side, bulk, luck = hashes(seeds, 5).astype(np.float32)

        # The place now and a moment ago, in one go.
        ages = np.maximum(age - np.array([[0.0], [_STREAK_S]], np.float32), 0)
        heading = angle + traits.aim + traits.spread * (2 * turn - 1)
        throw = traits.least_throw + (traits.most_throw - traits.least_throw) * power
        thrown = throw * (1 - np.exp(-ages / traits.settle))
        carried = traits.carry * (1 - np.exp(-ages / traits.carry))
        climbed = (traits.rise * (0.75 + 0.5 * luck) - traits.fall * ages / 2) * ages + traits.lift
        blown = (frame.wind_mps + _BREEZE_MPS) * traits.drift * ages * ages / (ages + 1)
        across = thrown * np.cos(heading) + traits.scatter * (2 * side - 1)
        xs = x + size * across + vx * carried + blown
        ys = y + size * (thrown * np.sin(heading) * traits.squash + climbed) + vy * carried

        look, progress = traits.look.astype(np.intp), age / traits.life
        rest, swell = 1 - progress, traits.last_radius - traits.first_radius
        grown = np.where(swell > 0, 1 - rest * rest * np.sqrt(rest), progress * progress)
        radius = size * (traits.first_radius + swell * grown) * (0.78 + 0.44 * bulk)
        left = rest / (1 - _HOLDS[look])
        alpha = traits.opacity * smoothstep(left)
        sunk = np.maximum(frame.ground.heights_at(xs[0]), 0) - ys[0]
        alpha *= np.where(traits.fall > 0, np.clip(1 - sunk / (radius + 0.01), 0, 1), 1)

        # Fire and smoke spread along the ground and the sea, not into them.
        ys += np.maximum(sunk + 0.45 * radius, 0) * (_BULKY[look] & (traits.fall == 0))
        variant = column + (luck * 64).astype(np.intp)
        return Particles(look, progress, variant, xs[0], ys[0], xs[1], ys[1], radius, alpha)

    def _in_sight(self) -> Array:
        """Those that may show, the oldest first, since fresh smoke lies over stale."""
        bursts = np.hstack([np.empty((_FIELDS, 0)), *self._batches])
        number, tick, _, x, y, size = bursts[:6]
        view = self._frame.view
        age_s = (self._frame.moment.time - tick) * TICK_S
        reach = size * _REACH + _DRIFT_M
        shown = (
            (number != NO_RECIPE)
            & (age_s >= 0)
            & (age_s < self._recipes.seconds[number.astype(np.intp)])
        )
        shown &= np.abs(x - view.camera.x) < view.width / 2 / view.scale + reach
        shown &= np.abs(y - view.camera.y) < view.height / 2 / view.scale + reach
        shown &= size * view.camera.zoom > _MIN_PIXELS
        chosen = np.flatnonzero(shown)
        chosen = chosen[np.argsort(tick[chosen], kind="stable")]
        counts = self._recipes.counts[number[chosen].astype(np.intp)]
        return bursts.take(chosen[last_within(counts, _MAX_PARTICLES)], 1)
