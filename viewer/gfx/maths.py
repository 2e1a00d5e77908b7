"""Easing, and a few operations on arrays that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ease(share: Any) -> Any:
    """The one easing curve, for a number or an array that is from 0 to 1."""
    return share * share * (3 - 2 * share)


def smoothstep(value: Any, start: float, end: float) -> Any:
    """Eases from 0 at `start` to 1 at `end`, and is level beyond them."""
    share = (value - start) / (end - start)
    share = share.clip(0.0, 1.0) if isinstance(share, np.ndarray) else min(max(share, 0.0), 1.0)
    return ease(share)


def expand_ranges(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """For every number in all the ranges: the index of its range, and the number."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts).take(owners)


def last_within(costs: Array, budget: float) -> slice:
    """The longest run at the end of `costs` whose sum is within the budget."""
    if costs.sum() <= budget:
        return slice(0, None)
    return slice(len(costs) - int(costs[::-1].cumsum().searchsorted(budget)), None)


def polyline(x: Array, y: Array) -> Array:
    """Rows of x0, y0, x1 and y1 for the lines that join points in order along the last axis."""
    return np.stack([x[..., :-1], y[..., :-1], x[..., 1:], y[..., 1:]]).reshape(4, -1)


def bilinear(table: Array, column: Array, row: Array) -> Array:
    """Reads a table of (row, column, value) between its entries. Past an edge it is level."""
    rows, columns, values = table.shape
    column = np.minimum(np.maximum(column, 0.0), columns - 1.000001)
    row = np.minimum(np.maximum(row, 0.0), rows - 1.000001)
    left, top = column.astype(np.intp), row.astype(np.intp)
    across, down = (column - left)[..., None], (row - top)[..., None]
    entries, first = table.reshape(-1, values), top * columns + left
    a, b, c, d = (entries.take(first + step, 0) for step in (0, 1, columns, columns + 1))
    upper = a + (b - a) * across
    between: Array = upper + (c + (d - c) * across - upper) * down
    return between
