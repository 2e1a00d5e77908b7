"""Easing, and a few operations on arrays that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.gfx import compiled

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


def interpolated(table: Array, x: Array, step: float, first: float = 0.0) -> Array:
    """Reads a row or rows of float32 between entries that lie `step` apart. The ends are level."""
    if brushes := compiled.brushes:
        values, rows = (
            np.empty(table.shape[:-1] + x.shape, np.float32),
            table.size // table.shape[-1],
        )
        x, table = np.ascontiguousarray(x, float), np.ascontiguousarray(table, np.float32)
        brushes.interpolated(values, x, table, rows, first, step)
        return values
    place = ((x - first) / step).clip(0.0, table.shape[-1] - 1.001)
    whole = np.floor(place)
    index = whole.astype(np.intp)
    before, after = table.take(index, -1), table.take(index + 1, -1)
    between: Array = before + (after - before) * (place - whole).astype(np.float32)
    return between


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
