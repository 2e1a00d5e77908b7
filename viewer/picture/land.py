"""The height of the land anywhere. Along z = 0 it is the simulated ground.

It is the sum of three tables, which solid/shaders/land_height.glsl reads in the same way: the
countryside, a tile of small bumps, and the ground of the flight line with its craters.
"""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from flight.session.moment import Moment
from flight.terrain.relief import Relief
from sim.setup.reader import Setup
from sim.terrain.ground import Terrain
from viewer.gfx.maths import Array, bilinear, smoothstep
from viewer.gfx.noise import hashed
from viewer.picture.countryside import Countryside, countryside_of
from viewer.picture.craters import Craters, craters_between
from viewer.picture.ground import HeightProfile, profile_of

BUMP_POINTS, BUMP_SPACING_M = 256, 4.0

# Between these distances from the line, its ground gives way to the countryside.
VERGE_M = 3.0, 64.0


@dataclass(frozen=True, eq=False)
class Land:
    """Nothing is worked out until it is asked for, so the flat view pays nothing."""

    setup: Setup
    terrain: Terrain
    relief: Relief | None = None

    @cached_property
    def countryside(self) -> Countryside:
        """The same object throughout a flight, so it is a key for what craters do not change."""
        return countryside_of(self.setup, self.relief)

    @cached_property
    def original_ground(self) -> HeightProfile:
        return profile_of(self.setup.terrain)

    @cached_property
    def craters(self) -> Craters:
        return craters_between(self.setup.terrain, self.terrain)

    def heights_at(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Below 0 it is the seabed. `x` and `z` are broadcast together."""
        heights: Array = self.original_heights_at(x, z) + self.craters.at(x, z)[..., 0]
        return heights

    def original_heights_at(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Without craters and mounds."""
        x, z = np.asarray(x, float), np.asarray(z, float)
        country = self.countryside.at(x, z)
        bump = bilinear(bumps(), x / BUMP_SPACING_M % BUMP_POINTS, z / BUMP_SPACING_M % BUMP_POINTS)
        line = self.original_ground.heights_at(x)
        away = smoothstep(np.abs(z), *VERGE_M)
        heights: Array = line + (country[..., 0] + country[..., 1] * bump[..., 0] - line) * away
        return heights


def land_of(moment: Moment) -> Land:
    return _land(moment.scene.setup, moment.scene.terrain, moment.relief)


_land = lru_cache(2)(Land)


@cache
def bumps() -> Array:
    """Two sheets of noise that tile, by z and x, with the first row and column repeated last.

    One moves the ground and the other tints it. Both have a standard deviation of 1.
    """
    white = hashed(np.arange(2 * BUMP_POINTS**2)).reshape(2, BUMP_POINTS, BUMP_POINTS) - 0.5
    waves = np.fft.fftfreq(BUMP_POINTS) * BUMP_POINTS
    spectrum = (np.hypot(waves[:, None], waves) ** 2 + 50.0) ** -1.3
    sheets = np.fft.ifft2(np.fft.fft2(white) * spectrum).real
    sheets = (sheets - sheets.mean((1, 2), keepdims=True)) / sheets.std((1, 2), keepdims=True)
    return np.pad(sheets.transpose(1, 2, 0), ((0, 1), (0, 1), (0, 0)), "wrap").astype(
        np.float32, order="C"
    )
