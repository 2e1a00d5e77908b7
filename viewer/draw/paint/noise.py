"""Randomness without state: the same numbers in, the same numbers out."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def scramble(keys: ArrayLike, salt: int = 0) -> Array:
    """A well-mixed 32-bit hash of each whole number."""
    bits = np.atleast_1d(keys).astype(np.int64, copy=False).astype(np.uint32)
    bits += np.uint32((salt + 1) * 0x9E3779B9 & 0xFFFFFFFF)
    bits *= np.uint32(0x7FEB352D)
    bits ^= bits >> 15
    bits *= np.uint32(0x846CA68B)
    bits ^= bits >> 16
    return bits


def chance(keys: ArrayLike, salt: int = 0) -> Array:
    """A number from 0 up to 1 for each whole number."""
    return scramble(keys, salt) * (1 / 2**32)


def chances(keys: ArrayLike, count: int, salt: int = 0) -> Array:
    """`count` unrelated rows of `chance`, for things that need several each."""
    return chance(scramble(keys, salt) + np.arange(count, dtype=np.uint32)[:, None])


def smoothstep(low: float, high: float, value: Any) -> Any:
    share = np.minimum(np.maximum((value - low) / (high - low), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def wander(x: Array, salt: int) -> Array:
    """A smooth line between -1 and 1 that turns about once a unit and never repeats. `x` rises."""
    cell = np.floor(x)
    share = x - cell
    return np.interp(cell + share * share * (3 - 2 * share), *_knots(x, salt))


def zigzag(x: Array, salt: int) -> Array:
    """As `wander`, but of straight pieces that meet at uneven steps."""
    places, levels = _knots(x, salt)
    return np.interp(x, places + 0.7 * chance(places, salt + 77) - 0.35, levels)


def _knots(x: Array, salt: int) -> tuple[Array, Array]:
    places = np.arange(int(x[0]) - 2, int(x[-1]) + 3)
    return places, chance(places, salt) * 2 - 1


def mottle(x: Array, y: Array, salt: int) -> Array:
    """Smooth noise between -1 and 1, with a row for each `y` and a column for each `x`."""
    left, top = int(np.floor(x.min())), int(np.floor(y.min()))
    columns, rows = np.arange(left, int(x.max()) + 2), np.arange(top, int(y.max()) + 2)
    grid = (chance(scramble(rows, salt)[:, None] + columns) * 2 - 1).astype(np.float32)
    return _eased(_eased(grid.T, x - left).T, y - top)


def fractal(x: Array, y: Array, salt: int, octaves: int) -> Array:
    """`mottle` with finer and finer detail."""
    layers = [mottle(x * 2**n + 0.37 * n, y * 2**n, salt + n) * 0.55**n for n in range(octaves)]
    total: Array = np.sum(layers, axis=0) * 0.6
    return total


def _eased(rows: Array, places: Array) -> Array:
    cell = places.astype(np.intp)
    share = smoothstep(0.0, 1.0, places - cell).astype(np.float32)[:, None]
    before = rows[cell]
    eased: Array = before + (rows[cell + 1] - before) * share
    return eased
