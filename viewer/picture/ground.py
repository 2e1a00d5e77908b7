"""A terrain's heights and burn marks as arrays."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sim.terrain.ground import BLOCK_POINTS, SPACING_M, Block, Terrain
from viewer.gfx.maths import Array, interpolated

_FEATHER = np.array([1, 2, 3, 2, 1], np.float32) / 9


@dataclass(frozen=True)
class HeightProfile:
    """It has a point every SPACING_M. `digest` is a key for whatever is made from it."""

    digest: bytes
    heights: Array
    burnt: Array

    def heights_at(self, x: Array) -> Array:
        return interpolated(self.heights, x, SPACING_M)

    def burnt_at(self, x: Array) -> Array:
        """From 0 to 1, with the rim of a burn feathered over a few points."""
        return interpolated(self.burnt, x, SPACING_M)

    def slopes_at(self, x: Array, span_m: float) -> Array:
        """The rise per metre, measured over `span_m` to either side."""
        slopes: Array = (self.heights_at(x + span_m) - self.heights_at(x - span_m)) / (2 * span_m)
        return slopes


@lru_cache(16)
def profile_of(terrain: Terrain) -> HeightProfile:
    heights, burnt = np.concatenate([_points(block) for block in terrain.blocks], axis=1)
    return HeightProfile(terrain.digest(), heights, np.convolve(burnt, _FEATHER, "same"))


@lru_cache(1024)  # A crater replaces a block or two, and the longest map has 782.
def _points(block: Block) -> Array:
    rows = np.frombuffer(block.packed, "<f8"), np.frombuffer(block.burnt, np.uint8)
    return np.array(rows, np.float32)[:, :BLOCK_POINTS]
