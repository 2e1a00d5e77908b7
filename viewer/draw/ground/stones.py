"""Stones in the rock. They are see-through light and shade, and so take each layer's colour."""

from functools import partial

import numpy as np
import pygame
from pygame import Surface

from viewer.draw.frame import Frame
from viewer.draw.paint.noise import chances, scramble

# Each grade lies on a grid of its own: the grid's pitch, and the largest stone's radius.
_GRADES_M = ((46.0, 3.4), (17.0, 1.1), (6.0, 0.34))
_SHAPES = 6
_SIZES_PER_OCTAVE = 8
_PHASES = 3  # A stone is drawn ready for this many places within a pixel, each way.
_LEAST_PIXELS = 1.6


def scatter_stones(frame: Frame, sheet: Surface, top: int) -> None:
    """`sheet` is the picture's rock from row `top` down."""
    view = frame.view
    left, bottom, right, _ = view.bounds
    for grade, (pitch_m, radius_m) in enumerate(_GRADES_M):
        if radius_m * view.camera.zoom < 2 * _LEAST_PIXELS:
            return
        across = np.arange(left // pitch_m - 1, right // pitch_m + 2)
        up = np.arange(bottom // pitch_m - 1, view.to_world(0, top)[1] // pitch_m + 1)
        cells = (scramble(up, grade)[:, None] + across.astype(np.int64)).ravel()
        dx, dy, size, shape = chances(cells, 4, frame.seed)
        x = (np.tile(across, len(up)) + dx) * pitch_m
        y = (np.repeat(up, len(across)) + dy) * pitch_m
        radius = radius_m * size * size * view.camera.zoom
        radius *= np.clip(radius / _LEAST_PIXELS - 1, 0, 1)  # They grow in, and do not pop.
        shown = (radius > 0.7) & (y < frame.ground.heights_at(x))

        columns, rows = view.to_screen(x[shown], y[shown])
        column, phase_x = np.divmod((columns * _PHASES).astype(int), _PHASES)
        row, phase_y = np.divmod(((rows - top) * _PHASES).astype(int), _PHASES)
        steps = np.rint(np.log2(radius[shown] * view.unit) * _SIZES_PER_OCTAVE)
        looks = np.array([shape[shown] * _SHAPES, steps, phase_x, phase_y], int).T.tolist()
        placed = []
        for look, at_x, at_y in zip(looks, column.tolist(), row.tolist(), strict=True):
            stone = frame.textures.get(("stone", *look), partial(_stone, *look))
            placed.append((stone, (at_x - stone.width // 2, at_y - stone.height // 2)))
        sheet.fblits(placed, pygame.BLEND_PREMULTIPLIED)


# The corners of each shape, clockwise from its left, a unit or so from its centre.
_JITTER = chances(np.arange(_SHAPES * 7), 2).reshape(2, _SHAPES, 7)
_TURNS = np.pi + (np.arange(7) + 0.6 * _JITTER[0]) * 2 * np.pi / 7
_CORNERS = (0.75 + 0.3 * _JITTER[1]) * (np.cos(_TURNS) + 0.68j * np.sin(_TURNS))


def _stone(shape: int, step: int, phase_x: int, phase_y: int) -> Surface:
    radius = 2 ** (step / _SIZES_PER_OCTAVE)
    half = int(radius * 1.15) + 2
    large = Surface((2 * half * _PHASES,) * 2, pygame.SRCALPHA)
    centre = complex(half * _PHASES + phase_x, half * _PHASES + phase_y)
    corners = [centre + corner * radius * _PHASES for corner in _CORNERS[shape].tolist()]
    faces = (
        ([corner + 0.24j * radius * _PHASES for corner in corners], (3, 2, 6, 78)),
        (corners, (22, 21, 21, 52) if shape % 2 else (12, 12, 16, 66)),
        ([*corners[:4], centre], (58, 55, 50, 80)),
    )
    for points, colour in faces:
        pygame.draw.polygon(large, colour, [(point.real, point.imag) for point in points])
    return pygame.transform.smoothscale(large, (2 * half, 2 * half))
