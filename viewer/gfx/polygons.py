"""Fills polygons: with soft edges on a surface, or with hard ones in a mask."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image, ImageDraw
from pygame.typing import ColorLike, Point

from viewer.gfx.maths import Array

_SHEET_PIXELS = 60_000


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


class Outline(NamedTuple):
    """Polygons in a box. Their rows of x and y follow each other, and stop at `ends`."""

    corners: Array
    ends: list[int]
    box: tuple[int, int, int, int]  # Left, top, width and height. It may cut off only the sides.


def polygon_masks(outlines: Iterable[Outline]) -> Iterator[Array]:
    """True inside any polygon. Pillow is slow to set up, so small ones share a sheet."""
    sheet: list[Outline] = []
    width = height = 0
    for outline in outlines:
        _, _, own_width, own_height = outline.box
        if sheet and max(width, own_width) * (height + own_height) > _SHEET_PIXELS:
            yield from _stacked_masks(sheet, width, height)
            sheet, width, height = [], 0, 0
        sheet.append(outline)
        width, height = max(width, own_width), height + own_height
    if sheet:
        yield from _stacked_masks(sheet, width, height)


def _stacked_masks(outlines: list[Outline], width: int, height: int) -> list[Array]:
    image, areas, row = Image.new("L", (width, height)), [], 0
    pen = ImageDraw.Draw(image)
    for corners, ends, (left, top, own_width, own_height) in outlines:
        numbers = (corners - (left, top - row)).ravel().tolist()
        for start, end in pairwise([0, *ends]):
            pen.polygon(numbers[2 * start : 2 * end], 1)
        areas.append(np.s_[row : row + own_height, :own_width])
        row += own_height
    pixels = np.frombuffer(image.tobytes(), np.bool_).reshape(height, width)
    return [np.ascontiguousarray(pixels[area]) for area in areas]
