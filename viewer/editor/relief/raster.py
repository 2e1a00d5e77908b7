"""Fills triangles with values that blend from corner to corner, all at once with numpy."""

import numpy as np
from numpy.typing import NDArray

from viewer.editor.relief.mesh import Floats
from viewer.gfx.maths import expand_ranges

Indexes = NDArray[np.intp]


def rasterise(corners: Floats, values: Floats, size: tuple[int, int]) -> tuple[Indexes, Floats]:
    """The covered pixels, counted along the rows, and each of the values there.

    `corners` is (triangle, corner, column or row) and `values` is (triangle, corner, value).
    A later triangle covers an earlier one, and one that faces away is left out.
    """
    width, height = size
    sides, rises = corners[:, 1:] - corners[:, :1], values[:, 1:] - values[:, :1]
    area = sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0]
    facing = area > 1e-4
    corners, values, sides, rises = corners[facing], values[facing], sides[facing], rises[facing]
    area = area[facing, None]
    per_column = (rises[:, 0] * sides[:, 1, 1:] - rises[:, 1] * sides[:, 0, 1:]) / area
    per_row = (rises[:, 1] * sides[:, 0, :1] - rises[:, 0] * sides[:, 1, :1]) / area

    triangle, row = _runs(corners[..., 1].min(axis=1), corners[..., 1].max(axis=1), height)
    span, column = _runs(*_crossings(corners[triangle], row.astype(np.float32)), width)
    owner = np.full(width * height, -1, np.int32)
    owner[row[span] * width + column] = span
    pixels = np.flatnonzero(owner >= 0)
    span = owner[pixels].astype(np.intp)

    first = corners[triangle, 0]
    slope = per_column[triangle]
    start = (
        values[triangle, 0]
        + per_row[triangle] * (row[:, None] - first[:, 1:])
        - slope * first[:, :1]
    )
    along = (pixels % width).astype(np.float32)[:, None]
    blended: Floats = start.astype(np.float32).take(span, 0) + slope.take(span, 0) * along
    return pixels, blended


def _crossings(corners: Floats, row: Floats) -> tuple[Floats, Floats]:
    """Where a row of pixels enters each triangle, and where it leaves."""
    left, right = np.full_like(row, np.inf), np.full_like(row, -np.inf)
    for edge in range(3):
        (x0, y0), (x1, y1) = corners[:, edge].T, corners[:, edge - 1].T
        crosses = (y0 < row) != (y1 < row)
        x = x0 + (x1 - x0) * (row - y0) / np.where(crosses, y1 - y0, 1)
        left = np.where(crosses, np.minimum(left, x), left)
        right = np.where(crosses, np.maximum(right, x), right)
    return left, right


def _runs(low: Floats, high: Floats, limit: int) -> tuple[Indexes, Indexes]:
    """Every whole number from each `low` to its `high` and under `limit`, with whose it is."""
    first = np.ceil(low - 1e-3).clip(0, limit).astype(np.intp)
    counts = (np.floor(high + 1e-3).clip(-1, limit - 1).astype(np.intp) + 1 - first).clip(0)
    return expand_ranges(first, counts)
