"""The strata: a texture as tall as the highest possible ground, from which all land is cut.

Rock layers and cover (silt, sand, grass and snow) are both indexed by height above the sea. Along
the map the layers are folded by noise instead of tiled, so they have no seam and no repeat.
"""

from dataclasses import dataclass

import numpy as np

from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from viewer.gfx.colours import blend, gradient, mixed, pack, rgb
from viewer.gfx.maths import Array
from viewer.gfx.noise import hashes, jagged_noise, smooth_noise
from viewer.picture.climates import SNOW, Climate

TEXELS_PER_M = 20

_FOOTING_M = 640.0  # Below the lowest ground, the layers fade into bedrock over this depth.

# Folds lift and drop the layers by less than this, so the texture is this much taller at each end.
FOLD_M = 60.0
FLOOR_M = LOWEST_GROUND_M - FOLD_M - _FOOTING_M
TOP_M = HIGHEST_GROUND_M + FOLD_M

_COVER_TEXELS_PER_M = 4
_BEDS = 220
_BEDROCK = rgb("5a5260")


@dataclass(frozen=True)
class Strata:
    rock_sums: Array  # Running sums of the rock's texels, so that any span is averaged at once.
    covers: Array  # Rows of words by height: the cover, the soil beneath it, and heaped soil.
    salt: int

    @property
    def nbytes(self) -> int:
        return self.rock_sums.nbytes + self.covers.nbytes

    def rock(self, blur_texels: int) -> Array:
        """The rock's words from the floor up, each averaged over the height of a pixel."""
        first = np.arange(len(self.rock_sums)) - blur_texels // 2
        first = first.clip(0, len(self.rock_sums) - 1 - blur_texels)
        return pack((self.rock_sums[first + blur_texels] - self.rock_sums[first]) / blur_texels)

    def cover_at(self, x: Array, y: Array) -> Array:
        """The three rows of `covers` at each place. High up, their borders are ragged."""
        ragged = y * (1 + 0.07 * smooth_noise(x / 45, self.salt))
        texels = ((ragged - FLOOR_M) * _COVER_TEXELS_PER_M).astype(np.intp)
        return self.covers.take(texels, 1, mode="clip")

    def fold_m(self, x: Array) -> Array:
        """How far all the layers are lifted at each place."""
        fold_m: Array = 34 * smooth_noise(x / 520, self.salt + 1) + 7 * smooth_noise(
            x / 130, self.salt + 2
        )
        return fold_m

    def swell_m(self, x: Array) -> Array:
        """How far some layers thicken, and those between them thin out, at each place."""
        return 4.2 * smooth_noise(x / 95, self.salt + 3) + 0.9 * jagged_noise(x / 11, self.salt + 4)

    @staticmethod
    def swell_share(y: Array) -> Array:
        share: Array = 0.6 * np.sin(y / 7.3) + 0.4 * np.sin(y / 17)
        return share


def make_strata(climate: Climate, salt: int) -> Strata:
    rock = _rock(climate, salt)
    heights = np.arange(FLOOR_M, TOP_M, 1 / _COVER_TEXELS_PER_M)
    snow_m, sand = climate.snow_line_m, climate.sand
    deep, shallows = blend(sand * 0.6, climate.sea[2], 0.8), blend(sand, climate.sea[0], 0.4)
    stops = (-110, -14, 0, 4, 6, max(7, snow_m - 25), snow_m)
    cover = (deep, shallows, sand, sand, *climate.grass, SNOW)
    soil = (deep * 0.75, shallows * 0.7, sand * 0.8, sand * 0.8, *[climate.soil] * 3)
    cover_words, soil_words = (pack(gradient(heights, stops, each)) for each in (cover, soil))
    covers = np.array([cover_words, soil_words, mixed(soil_words, pack(sand), 60)])
    return Strata(np.cumsum(rock, axis=0), covers, salt)


def _rock(climate: Climate, salt: int) -> Array:
    """Thick beds and thin seams, each paler at its top and finely striped."""
    y = np.arange(FLOOR_M, TOP_M, 1 / TEXELS_PER_M)
    size, pick, tone = hashes(np.arange(_BEDS), 3, salt)
    thickness_m = (1.2 + 17 * size**2) * np.maximum(6 - np.arange(_BEDS) / 5, 1)
    tops = FLOOR_M + np.cumsum(thickness_m)
    bed = np.minimum(np.searchsorted(tops, y), _BEDS - 1)

    # Advancing by at least one colour keeps neighbours from matching.
    choices = np.cumsum(1 + (pick * (len(climate.beds) - 1)).astype(int)) % len(climate.beds)
    colours = np.array(climate.beds)[choices] * (0.95 + 0.1 * tone)[:, None]
    below_top_m = tops[bed] - y
    shade = 1.03 - 0.09 * below_top_m / thickness_m[bed] + 0.07 * (below_top_m < 0.45)
    shade -= 0.04 * (smooth_noise(y * 1.1, salt + 5) > 0.55)
    rock = blend(colours[bed] * shade[:, None], np.mean(climate.beds, axis=0), 0.25)
    bedrock = np.interp(y, (FLOOR_M, FLOOR_M + _FOOTING_M + 100), (1, 0))
    return blend(rock, _BEDROCK, bedrock).astype(np.float64)
