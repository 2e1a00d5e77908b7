"""The cells of an elevation grid that hold no data, and filling them in."""

import numpy as np
from numpy.typing import NDArray

from flight.terrain.raster import Raster, Samples

Mask = NDArray[np.bool_]

# Surveys mark a void with this number, or with a height that no planet has.
_DEFAULT_NO_DATA = -9999
MAX_PLAUSIBLE_M = 30_000

_BAND_ROWS = 256  # Filling goes by bands, so that it needs no further copy of a large grid.


def voids_in(grid: Raster) -> Mask:
    samples = grid.samples
    low, high = sorted((sign * MAX_PLAUSIBLE_M - grid.offset_m) / grid.scale for sign in (-1, 1))
    voids: Mask = ~((samples > low) & (samples < high))
    voids |= samples == _DEFAULT_NO_DATA
    if grid.no_data is not None:
        voids |= samples == grid.no_data
    elif samples.dtype.kind in "iu" and samples.itemsize > 1:
        limits = np.iinfo(samples.dtype)
        voids |= samples == (limits.min or limits.max)
    return voids


def filled(grid: Samples, voids: Mask) -> Samples:
    """A void takes the mean of its known neighbours or, deep in a hole, of a coarser grid's.

    A grid of floats is filled in place.
    """
    heights = grid.astype(np.result_type(grid, np.float32), copy=not grid.flags.writeable)
    heights[voids] = 0.0
    deep = voids.copy()
    for top in range(0, len(heights), _BAND_ROWS):
        band = slice(top, top + _BAND_ROWS)
        around = slice(max(top - 1, 0), band.stop + 1)
        inner = slice(top - around.start, top - around.start + _BAND_ROWS)
        known = ~voids[around]
        neighbours = _sum_around(known.view(np.uint8))[inner]
        total = _sum_around(heights[around] * known)[inner]
        np.divide(total, neighbours, out=heights[band], where=voids[band] & (neighbours > 0))
        deep[band] &= neighbours == 0
    if deep.any():
        counts = _sum_of_fours((~deep).view(np.uint8))
        coarse = _sum_of_fours(heights)
        coarse /= np.maximum(counts, 1)
        coarse = filled(coarse, counts == 0)
        for quarter, where in zip(_quarters(heights), _quarters(deep), strict=True):
            np.copyto(quarter, coarse[: quarter.shape[0], : quarter.shape[1]], where=where)
    return heights


def _sum_around(grid: Samples) -> Samples:
    wide = np.pad(grid, 1)
    total: Samples = wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]
    return total


def _sum_of_fours(grid: Samples) -> Samples:
    first, *others = _quarters(grid)
    total = first.copy()
    for quarter in others:
        total[: quarter.shape[0], : quarter.shape[1]] += quarter
    return total


def _quarters(grid: Samples) -> list[Samples]:
    return [grid[row::2, column::2] for column in (0, 1) for row in (0, 1)]
