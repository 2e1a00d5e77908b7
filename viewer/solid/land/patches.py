"""Chooses the square patches that make up the land's mesh: fine near the eye, coarse far off."""

from math import ceil, radians, tan

import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.camera.perspective import PerspectiveView
from viewer.gfx.maths import Array

CELLS = 8  # Along a patch's side.
_LEVELS = 9
_SIGHT_M = 16_000.0  # The haze hides all beyond this.

# A cell is no wider than its distance from the eye over the first of these. Beside the flight
# line, where things stand and craters are, the second holds.
_FINENESS, _LINE_FINENESS = 24.0, 176.0

_QUARTERS = np.array([0, 1, 1j, 1 + 1j]) - (0.5 + 0.5j)


class LevelOfDetail:
    """How wide a cell may be at each place. land.glsl works out the same for each vertex."""

    def __init__(self, view: PerspectiveView, ground_m: float, scale: float) -> None:
        """`ground_m` is the height of the land near the eye. A larger `scale` is finer."""
        self.x, y, self.z = view.pose.eye
        self.above_m = max(y - ground_m, 0.0)
        zoom = min(max(tan(radians(20)) / tan(radians(view.pose.fov_deg) / 2), 1.0), 3.0)
        self.fineness = _FINENESS * max(scale * zoom**0.5, 1.0)
        self.line_fineness = max(_LINE_FINENESS * zoom * min(scale, 1.0), self.fineness)


def patch_corners() -> Array:
    """The x and z of each vertex in cells, row by row."""
    steps = np.arange(CELLS + 1, dtype=np.float32)
    return np.stack(np.meshgrid(steps, steps), -1)


def patch_indices() -> Array:
    """Two triangles for each cell, anticlockwise from above, as indices of `patch_corners`."""
    numbers = np.arange((CELLS + 1) ** 2, dtype=np.uint16).reshape(CELLS + 1, CELLS + 1)
    a, b, c, d = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    return np.stack([a, b, c, a, c, d], -1).ravel()


def choose_patches(lod: LevelOfDetail) -> Array:
    """Rows of x, z and the width of a cell, from the finest. They tile all within sight."""
    cell_m = SPACING_M * 2 ** (_LEVELS - 1)
    eye, reach = complex(lod.x, lod.z), ceil(_SIGHT_M / (CELLS * cell_m))
    steps = np.arange(-reach, reach + 1)
    first = complex(lod.x // (CELLS * cell_m), lod.z // (CELLS * cell_m))
    middles = (first + steps + 1j * steps[:, None] + (0.5 + 0.5j)).ravel() * CELLS * cell_m
    levels = []
    while cell_m > SPACING_M:
        half_m = CELLS * cell_m / 2
        squares = np.maximum(np.abs((middles - eye).view(float)) - half_m, 0) ** 2
        near = (lod.line_fineness * cell_m) ** 2 - lod.above_m**2
        aside = (lod.fineness * cell_m) ** 2 - lod.above_m**2
        split = squares[::2] + squares[1::2] < np.where(abs(middles.imag) < 2 * half_m, near, aside)
        levels.append((middles[~split], cell_m))
        middles = np.add.outer(middles[split], _QUARTERS * half_m).ravel()
        cell_m /= 2
    levels.append((middles, cell_m))
    levels.reverse()
    middles = np.concatenate([each for each, _ in levels])
    cells_m = np.array([cell_m for _, cell_m in levels]).repeat([len(each) for each, _ in levels])
    halves_m = cells_m * (CELLS / 2)
    return np.array([middles.real - halves_m, middles.imag - halves_m, cells_m]).T
