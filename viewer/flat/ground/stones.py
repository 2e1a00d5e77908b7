"""Stones in the rock. They are translucent, so they take the colour of each layer."""

import numpy as np
from pygame import Surface

from viewer.flat.context import PaintContext
from viewer.gfx.maths import Array
from viewer.gfx.noise import hash32, hashes
from viewer.gfx.polygons import smooth_polygons
from viewer.gfx.stamps import Stamps

# Each grade lies on a grid of its own: the grid's pitch, and the largest stone's radius.
_GRADES_M = ((34.0, 3.6), (11.0, 1.0), (4.5, 0.3))
_PATCH_CELLS = 16
_SHAPES = 5
_SIZES_PER_OCTAVE = 6
_PHASES = 3  # A stone is cached at this many offsets within a pixel, each way.
_MIN_PIXELS = 1.6

# The radius at each step in size, and half the width of its texture.
_FIRST_STEP = -2
_RADII = 2 ** (np.arange(_FIRST_STEP, 11 * _SIZES_PER_OCTAVE) / _SIZES_PER_OCTAVE)
_HALVES = (_RADII * 1.15).astype(int) + 2

# A stone's key packs its shape, size and two phases, with this many choices for each.
_KEY_SHAPE = (_SHAPES, len(_RADII), _PHASES, _PHASES)


def scatter_stones(ctx: PaintContext) -> None:
    view = ctx.view
    left, bottom, right, _ = view.bounds
    top = min(view.bounds[3], ctx.ground_y.max())
    patches = [
        ctx.textures.cached(_patch, grade, across, up)
        for grade, (pitch_m, radius_m) in enumerate(_GRADES_M)
        if radius_m * view.camera.zoom > 2 * _MIN_PIXELS
        for across in _patches_over(left, right, pitch_m)
        for up in _patches_over(bottom, top, pitch_m)
    ]
    if not patches:
        return
    x, y, radius_m, shape = np.hstack(patches)
    columns, rows = view.to_screen(x, y)
    radius = radius_m * view.camera.zoom
    radius *= (radius / _MIN_PIXELS - 1.6).clip(0, 1) * view.unit  # They grow from nothing.
    shown = (radius > 0.8) & (np.abs(columns - view.width / 2) < view.width / 2 + radius)
    shown &= rows < view.height + radius
    shown &= rows > ctx.ground_rows.take(columns.astype(int), mode="clip") + 2 * radius

    places, phases = np.divmod((np.array([columns, rows])[:, shown] * _PHASES).astype(int), _PHASES)
    steps = np.rint(np.log2(radius[shown]) * _SIZES_PER_OCTAVE).astype(int) - _FIRST_STEP
    keys = np.ravel_multi_index((shape[shown].astype(int), steps, *phases), _KEY_SHAPE, "clip")
    corners = places - _HALVES.take(steps, mode="clip")
    Stamps(ctx.textures, "stones", _stone).paint(ctx.surface, keys, corners)


def _patches_over(low_m: float, high_m: float, pitch_m: float) -> range:
    side_m = pitch_m * _PATCH_CELLS
    return range(int((low_m - pitch_m) // side_m), int((high_m + pitch_m) // side_m) + 1)


def _patch(grade: int, across: int, up: int) -> Array:
    """Rows of x, y, radius and shape, with one stone in each cell of a square of the grid."""
    pitch_m, radius_m = _GRADES_M[grade]
    cell_y, cell_x = np.divmod(np.arange(_PATCH_CELLS**2), _PATCH_CELLS)
    cell_x, cell_y = cell_x + across * _PATCH_CELLS, cell_y + up * _PATCH_CELLS
    dx, dy, size, shape = hashes(hash32(cell_y, grade) + cell_x, 4)
    return np.array(
        [(cell_x + dx) * pitch_m, (cell_y + dy) * pitch_m, radius_m * size**2, shape * _SHAPES]
    )


# The corners of each shape, clockwise from its left, a unit or so from its centre.
_JITTER = hashes(np.arange(_SHAPES * 7), 2).reshape(2, _SHAPES, 7)
_TURNS = np.pi + (np.arange(7) + 0.6 * _JITTER[0]) * 2 * np.pi / 7
_CORNERS = (0.75 + 0.3 * _JITTER[1]) * (np.cos(_TURNS) + 0.68j * np.sin(_TURNS))


def _stone(key: int) -> Surface:
    shape, step, phase_x, phase_y = map(int, np.unravel_index(key, _KEY_SHAPE))
    radius, half = float(_RADII[step]), int(_HALVES[step])
    centre = complex(half * _PHASES + phase_x, half * _PHASES + phase_y)
    corners = [centre + corner * radius * _PHASES for corner in _CORNERS[shape].tolist()]
    faces = (
        ([corner + 0.24j * radius * _PHASES for corner in corners], (3, 2, 6, 78)),
        (corners, (22, 21, 21, 52) if shape % 2 else (12, 12, 16, 66)),
        ([*corners[:4], centre], (58, 55, 50, 80)),
    )
    polygons = [([(at.real, at.imag) for at in face], colour) for face, colour in faces]
    return smooth_polygons((2 * half, 2 * half), _PHASES, polygons)
