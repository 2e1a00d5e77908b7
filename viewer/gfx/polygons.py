"""Fills polygons: with soft edges on a surface, or with hard ones in a mask."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import pygame
from PIL import Image, ImageDraw
from pygame.typing import ColorLike, Point

from viewer.gfx.maths import Array


def smooth_polygons(
    size: tuple[int, int],
    oversample: int,
    polygons: Iterable[tuple[Sequence[Point], ColorLike]],
    background: ColorLike = (0, 0, 0, 0),
) -> pygame.Surface:
    """Fills polygons, whose corners are in units of 1 / `oversample` pixels, and averages them."""
    fine = pygame.Surface((size[0] * oversample, size[1] * oversample), pygame.SRCALPHA)
    fine.fill(background)
    for corners, colour in polygons:
        pygame.draw.polygon(fine, colour, corners)
    return pygame.transform.smoothscale(fine, size)


def polygon_mask(corners: Array, ends: list[int], width: int, height: int) -> Array:
    """True inside any polygon. Their rows of x and y follow each other, and stop at `ends`."""
    image, numbers = Image.new("L", (width, height)), corners.ravel().tolist()
    pen = ImageDraw.Draw(image)
    for start, end in pairwise([0, *ends]):
        pen.polygon(numbers[2 * start : 2 * end], 1)
    return np.frombuffer(image.tobytes(), np.bool_).reshape(height, width)
