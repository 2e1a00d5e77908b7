"""A terrain's heights and burn marks as arrays."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sim.terrain.ground import BLOCK_POINTS, SPACING_M, Block, Terrain
from viewer.gfx.maths import Array
from viewer.gfx.textures import Textures

_FEATHER = np.array([1, 2, 3, 2, 1], np.float32) / 9


@dataclass(frozen=True)
class Profile:
    heights: Array
    burnt: Array

    @staticmethod
    def of(terrain: Terrain, textures: Textures) -> "Profile":
        def join() -> Profile:
            parts = [
                textures.get(("block", block.digest()), partial(_points, block))
                for block in terrain.blocks
            ]
            heights, burnt = np.concatenate(parts, axis=1)
            return Profile(heights, np.convolve(burnt, _FEATHER, "same"))

        return textures.get(("profile", terrain.digest()), join)

    @property
    def nbytes(self) -> int:
        return self.heights.nbytes + self.burnt.nbytes

    def heights_at(self, x: Array) -> Array:
        return _between(self.heights, x)

    def burnt_at(self, x: Array) -> Array:
        """From 0 to 1, with the rim of a burn feathered over a few points."""
        return _between(self.burnt, x)

    def slopes_at(self, x: Array, span_m: float) -> Array:
        """The rise for each metre, taken over `span_m` to either side."""
        slopes: Array = (self.heights_at(x + span_m) - self.heights_at(x - span_m)) / (2 * span_m)
        return slopes


def _points(block: Block) -> Array:
    return np.array([block.heights, list(block.burnt)], np.float32)[:, :BLOCK_POINTS]


def _between(points: Array, x: Array) -> Array:
    place = (x / SPACING_M).clip(0.0, len(points) - 1.001)
    whole = np.floor(place)
    index = whole.astype(np.intp)
    before = points.take(index)
    values: Array = before + (points[1:].take(index) - before) * (place - whole).astype(np.float32)
    return values
