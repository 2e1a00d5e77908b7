"""Hashes and noise. They keep no state, so the same input always gives the same output."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.gfx import compiled
from viewer.gfx.maths import Array, ease


def hash32(keys: ArrayLike, salt: int = 0) -> Array:
    """A well-mixed 32-bit hash of each whole number."""
    bits = np.array(keys, np.int64, ndmin=1).astype(np.uint32)
    bits += (salt + 1) * 0x9E3779B9 & 0xFFFFFFFF
    bits *= 0x7FEB352D
    bits ^= bits >> 15
    bits *= 0x846CA68B
    bits ^= bits >> 16
    return bits


def hashed(keys: ArrayLike, salt: int = 0) -> Array:
    """A number from 0 up to 1 for each whole number."""
    return hash32(keys, salt) * (1 / 2**32)


def hashes(keys: ArrayLike, count: int, salt: int = 0) -> Array:
    """`count` independent rows of `hashed`."""
    return hashed(hash32(keys, salt) + np.arange(count, dtype=np.uint32)[:, None])


# The one-dimensional noises read their values from this table, and repeat after its length.
_KNOTS = 1 << 16
_LEVELS = (hashed(np.arange(_KNOTS)) * 2 - 1).astype(np.float32)
_RISES = np.roll(_LEVELS, -1) - _LEVELS


def smooth_noise(x: Array, salt: int) -> Array:
    """A smooth line between -1 and 1 that turns about once a unit."""
    if brushes := compiled.brushes:
        values = np.empty(x.shape, np.float32)
        brushes.noise(values, np.ascontiguousarray(x, float), _LEVELS, salt * 7919 % _KNOTS)
        return values
    cell = np.floor(x)
    share = (x - cell).astype(np.float32)
    knots = (cell.astype(np.intp) + salt * 7919) & (_KNOTS - 1)
    line: Array = _LEVELS.take(knots) + _RISES.take(knots) * ease(share)
    return line


def jagged_noise(x: Array, salt: int) -> Array:
    """As `smooth_noise`, but of straight pieces that meet at uneven steps. `x` must rise."""
    cells = np.arange(int(x[0]) - 2, int(x[-1]) + 3)
    knots = (cells + salt * 7919) & (_KNOTS - 1)
    line: Array = np.interp(x, cells + 0.35 * _LEVELS[knots - 999], _LEVELS[knots])
    return line


def _value_noise(x: Array, y: Array, salt: int) -> Array:
    left, top = int(np.floor(x.min())), int(np.floor(y.min()))
    columns, rows = np.arange(left, int(x.max()) + 2), np.arange(top, int(y.max()) + 2)
    grid = (hashed(hash32(rows, salt)[:, None] + columns) * 2 - 1).astype(np.float32)
    return _interpolated(_interpolated(grid.T, x - left).T, y - top)


def fractal_noise(x: Array, y: Array, salt: int, octaves: int) -> Array:
    """Cloudy noise, about -1 to 1, with a row for each `y` and a column for each `x`."""
    layers = [
        _value_noise(x * 2**n + 0.37 * n, y * 2**n, salt + n) * 0.55**n for n in range(octaves)
    ]
    total: Array = np.sum(layers, axis=0) * 0.6
    return total


def _interpolated(rows: Array, places: Array) -> Array:
    cell = places.astype(np.intp)
    share = ease(places - cell).astype(np.float32)[:, None]
    before = rows[cell]
    eased: Array = before + (rows[cell + 1] - before) * share
    return eased
