"""Randomness without state: the same numbers in, the same numbers out."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def scramble(keys: ArrayLike, salt: int = 0) -> Array:
    """A well-mixed 32-bit hash of each whole number."""
    bits = np.array(keys, np.int64, ndmin=1).astype(np.uint32)
    bits += (salt + 1) * 0x9E3779B9 & 0xFFFFFFFF
    bits *= 0x7FEB352D
    bits ^= bits >> 15
    bits *= 0x846CA68B
    bits ^= bits >> 16
    return bits


def chance(keys: ArrayLike, salt: int = 0) -> Array:
    """A number from 0 up to 1 for each whole number."""
    return scramble(keys, salt) * (1 / 2**32)


def chances(keys: ArrayLike, count: int, salt: int = 0) -> Array:
    """`count` unrelated rows of `chance`, for things that need several each."""
    return chance(scramble(keys, salt) + np.arange(count, dtype=np.uint32)[:, None])


def runs(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """Counts up from each first: which run every number belongs to, and the numbers."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts).take(owners)


def last_within(costs: Array, budget: float) -> slice:
    """The longest run at the end of `costs` whose sum is within the budget."""
    if costs.sum() <= budget:
        return slice(0, None)
    return slice(len(costs) - int(costs[::-1].cumsum().searchsorted(budget)), None)


def smoothstep(low: float, high: float, value: Any) -> Any:
    """0 at `low` and 1 at `high`, easing in and out, for a number or an array."""
    share = (value - low) / (high - low)
    share = share.clip(0.0, 1.0) if isinstance(share, np.ndarray) else min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


# The lines below read their turning points from here, so they repeat only after this many.
_KNOTS = 1 << 16
_LEVELS = (chance(np.arange(_KNOTS)) * 2 - 1).astype(np.float32)
_RISES = np.roll(_LEVELS, -1) - _LEVELS


def wander(x: Array, salt: int) -> Array:
    """A smooth line between -1 and 1 that turns about once a unit."""
    cell = np.floor(x)
    share = (x - cell).astype(np.float32)
    knots = (cell.astype(np.intp) + salt * 7919) & (_KNOTS - 1)
    line: Array = _LEVELS.take(knots) + _RISES.take(knots) * share * share * (3 - 2 * share)
    return line


def zigzag(x: Array, salt: int) -> Array:
    """As `wander`, but of straight pieces that meet at uneven steps. `x` must rise."""
    cells = np.arange(int(x[0]) - 2, int(x[-1]) + 3)
    knots = (cells + salt * 7919) & (_KNOTS - 1)
    line: Array = np.interp(x, cells + 0.35 * _LEVELS[knots - 999], _LEVELS[knots])
    return line


def _mottle(x: Array, y: Array, salt: int) -> Array:
    left, top = int(np.floor(x.min())), int(np.floor(y.min()))
    columns, rows = np.arange(left, int(x.max()) + 2), np.arange(top, int(y.max()) + 2)
    grid = (chance(scramble(rows, salt)[:, None] + columns) * 2 - 1).astype(np.float32)
    return _eased(_eased(grid.T, x - left).T, y - top)


def fractal(x: Array, y: Array, salt: int, octaves: int) -> Array:
    """Cloudy noise, about -1 to 1, with a row for each `y` and a column for each `x`."""
    layers = [_mottle(x * 2**n + 0.37 * n, y * 2**n, salt + n) * 0.55**n for n in range(octaves)]
    total: Array = np.sum(layers, axis=0) * 0.6
    return total


def _eased(rows: Array, places: Array) -> Array:
    cell = places.astype(np.intp)
    share = smoothstep(0.0, 1.0, places - cell).astype(np.float32)[:, None]
    before = rows[cell]
    eased: Array = before + (rows[cell + 1] - before) * share
    return eased
