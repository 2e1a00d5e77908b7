"""The cells of an elevation grid that hold no data, and filling them in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flight.landscape import Heights

Mask = NDArray[np.bool_]

# Surveys mark a void with one of these, or with a height that no planet has.
_USUAL_MARK = -9999
_BEYOND_BELIEF_M = 30_000


def voids_in(grid: NDArray[Any]) -> Mask:
    believable = (grid > -_BEYOND_BELIEF_M) & (grid < _BEYOND_BELIEF_M)
    voids: Mask = ~believable | (grid == _USUAL_MARK)
    return voids


def filled(grid: NDArray[Any], voids: Mask) -> Heights:
    """A void takes the mean of its known neighbours or, deep in a hole, of a coarser grid's."""
    heights = np.where(voids, 0.0, grid).astype(np.float64)
    known = (~voids).astype(np.uint8)
    neighbours = _sum_around(known)
    np.divide(_sum_around(heights), neighbours, out=heights, where=voids & (neighbours > 0))
    deep = voids & (neighbours == 0)
    if deep.any():
        counts = _sum_of_fours((~deep).astype(np.uint8))
        coarse = filled(_sum_of_fours(heights) / np.maximum(counts, 1), counts == 0)
        rows, columns = np.nonzero(deep)
        heights[deep] = coarse[rows // 2, columns // 2]
    return heights


def _sum_around(grid: NDArray[Any]) -> NDArray[Any]:
    wide = np.pad(grid, 1)
    total: NDArray[Any] = wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]
    return total


def _sum_of_fours(grid: NDArray[Any]) -> NDArray[Any]:
    even = np.pad(grid, [(0, side % 2) for side in grid.shape])
    total: NDArray[Any] = even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]
    return total
