"""Meshes in their places, as rows of numbers that the shaders read."""

import numpy as np

from viewer.camera.perspective import PerspectiveView
from viewer.gfx.maths import Array
from viewer.picture.figure import Wear

# An instance's columns: three rows of a matrix, its mesh and its paint, and then roughly how high
# its shadow lies, and on what.
MESH, SIDE, SOOT, MOONLIT, FLOOR, RECEIVER, COLUMNS = range(12, 19)
POSITION = slice(3, 12, 4)

NO_SHADOW, ON_SEA, ON_LAND, ON_DECK = range(4)

SOOT_OF = dict.fromkeys(Wear, 1.0) | {Wear.CLEAN: 0.0, Wear.SCARRED: 0.3, Wear.BATTERED: 0.6}


def instance_rows(matrices: Array, positions: Array) -> Array:
    rows = np.zeros((len(positions), COLUMNS), np.float32)
    for row in range(3):
        rows[:, 4 * row : 4 * row + 3] = matrices[:, row]
    rows[:, POSITION] = positions
    return rows


def apparent_scale(view: PerspectiveView, positions: Array) -> tuple[Array, Array]:
    """The distance to each position, and the 1080p pixels that a metre covers there."""
    (x, y, z), (eye_x, eye_y, eye_z) = positions.T, view.pose.eye
    distance_m = np.sqrt((x - eye_x) ** 2 + (y - eye_y) ** 2 + (z - eye_z) ** 2) + 1
    return distance_m, view.focal_px / view.unit / distance_m
