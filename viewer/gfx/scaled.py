"""Lays an enlarged texture at a place between pixels."""

import math

import pygame
from pygame import Surface

from viewer.gfx.pixels import lay

# The clear border that a texture needs, in texels.
MARGIN = 6

_CLOSE_ENOUGH = 0.1  # Of a pixel.


def lay_scaled(surface: Surface, texture: Surface, x: float, y: float, scale: float) -> None:
    """Centres the texture on (x, y), at `scale` pixels to the texel, which is 1 or more.

    Scaling works on whole pixels, so a slow drift would show as jumps. But each side of the crop
    is free to lie anywhere in the border, and one of those texels falls close to a pixel.
    """
    across = _crop(x, scale, texture.width, surface.width)
    down = _crop(y, scale, texture.height, surface.height)
    if across and down:
        (left, columns, column, width), (top, rows, row, height) = across, down
        part = texture.subsurface(left, top, columns, rows)
        lay(surface, pygame.transform.smoothscale(part, (width, height)), column, row)


def _crop(centre: float, scale: float, texels: int, pixels: int) -> tuple[int, ...] | None:
    """Along one axis: the first texel and how many, and the first pixel and how many."""
    origin = centre - scale * (texels - 1) / 2
    first = max(MARGIN - 1, math.floor(-origin / scale))
    last = min(texels - MARGIN, math.ceil((pixels - origin) / scale))
    if last <= first:
        return None
    first, last = _best_fit(origin, scale, first, -1), _best_fit(origin, scale, last, 1)
    start = round(origin + first * scale)
    return first, last - first + 1, start, round(origin + last * scale) - start


def _best_fit(origin: float, scale: float, texel: int, outwards: int) -> int:
    """From this texel outwards, the first that is close to a pixel, or else the closest."""
    best, least = texel, 1.0
    for candidate in range(texel, texel + outwards * MARGIN, outwards):
        misfit = abs((origin + candidate * scale + 0.5) % 1 - 0.5)
        if misfit < least:
            best, least = candidate, misfit
            if misfit < _CLOSE_ENOUGH:
                break
    return best
