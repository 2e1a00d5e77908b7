"""Meshes in their places, as rows of numbers that models.glsl reads."""

import numpy as np

from viewer.gfx.maths import Array
from viewer.picture.figure import Wear
from viewer.picture.land import Land

# An instance's columns: three rows of a matrix, its mesh and its paint, and then the plane that
# its shadow falls on, as a height under its origin, two slopes, and what that plane is.
MESH, SIDE, SOOT, MOONLIT, FLOOR, RECEIVER = 12, 13, 14, 15, slice(16, 19), 19
POSITION, COLUMNS = slice(3, 12, 4), 20

NO_SHADOW, ON_LAND, ON_SEA, ON_DECK = range(4)

SOOT_OF = dict.fromkeys(Wear, 1.0) | {Wear.CLEAN: 0.0, Wear.SCARRED: 0.3, Wear.BATTERED: 0.6}

_SLOPE_SPAN_M = 8.0


def instance_rows(matrices: Array, positions: Array) -> Array:
    rows = np.zeros((len(positions), COLUMNS), np.float32)
    rows[:, [0, 1, 2, 4, 5, 6, 8, 9, 10]] = matrices.reshape(-1, 9)
    rows[:, POSITION] = positions
    return rows


def land_planes(land: Land, x: Array, z: Array) -> Array:
    """Rows of the land's height, and of its slopes along x and along z."""
    steps = np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])[..., None] * _SLOPE_SPAN_M
    here, east, west, near, far = land.heights_at(x + steps[0], z + steps[1])
    run_m = 2 * _SLOPE_SPAN_M
    return np.column_stack([here, (east - west) / run_m, (near - far) / run_m])
