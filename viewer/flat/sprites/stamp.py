"""Puts a texture on a surface at any place, size and angle, to a fraction of a pixel."""

from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface
from pygame.transform import smoothscale

from viewer.flat.sprites.matrix import Box, Matrix, bounds, compose, inverse

# Clear texels round every texture: room for an outline and for `_aligned` to choose in.
MARGIN = 12


class Texture:
    """Premultiplied BGRA pixels. `to_metres` maps texels to the sprite's own coordinates."""

    def __init__(self, pixels: NDArray[np.uint8], to_metres: Matrix) -> None:
        height, width = pixels.shape[:2]
        self.surface = pygame.image.frombuffer(pixels.data, (width, height), "BGRA")
        self.image = Image.fromarray(pixels)
        self.to_metres = to_metres
        self.inked: Box = (MARGIN - 1, MARGIN - 1, width - MARGIN + 1, height - MARGIN + 1)
        self.nbytes = pixels.nbytes


def stamp_upright(surface: Surface, texture: Texture, matrix: Matrix) -> None:
    """For a `matrix`, from metres to pixels, that only shrinks and moves the texture."""
    wide, _, x, _, tall, y = compose(matrix, texture.to_metres)
    left, top, right, bottom = texture.inked
    clip = surface.get_clip()
    x0, x1 = max(floor(x + left * wide), clip.left), min(ceil(x + right * wide), clip.right)
    y0, y1 = max(floor(y + top * tall), clip.top), min(ceil(y + bottom * tall), clip.bottom)
    if x0 >= x1 or y0 >= y1:
        return
    (x0, u0), (x1, u1) = _aligned(x0, -1, x, wide), _aligned(x1, 1, x, wide)
    (y0, v0), (y1, v1) = _aligned(y0, -1, y, tall), _aligned(y1, 1, y, tall)
    crop = texture.surface.get_rect().clip(u0, v0, u1 - u0, v1 - v0)
    if not crop:  # Scaling nothing would give whatever the memory held.
        return
    scaled = smoothscale(texture.surface.subsurface(crop), (x1 - x0, y1 - y0))
    surface.blit(scaled, (x0, y0), special_flags=pygame.BLEND_PREMULTIPLIED)


def _aligned(pixel: int, outward: int, origin: float, texel_pixels: float) -> tuple[int, int]:
    """Of a few pixel edges from `pixel` outward, the nearest to a texel edge, with that edge.

    Scaling works on whole texels and whole pixels, so this choice is what keeps a pan smooth.
    """
    best, least = (pixel, 0), 1.0
    choices = max(1, int((MARGIN - 2) * texel_pixels))
    for edge in range(pixel, pixel + outward * choices, outward):
        texel = (edge - origin) / texel_pixels
        nearest = round(texel)
        error = abs(texel - nearest)
        if error < 0.12:
            return edge, nearest
        if error < least:
            best, least = (edge, nearest), error
    return best


def stamp_turned(surface: Surface, texture: Texture, matrix: Matrix) -> None:
    """For any `matrix` from metres to pixels."""
    to_pixels = compose(matrix, texture.to_metres)
    left, top, right, bottom = bounds(to_pixels, texture.inked)
    clip = surface.get_clip()
    x0, x1 = max(floor(left), clip.left), min(ceil(right), clip.right)
    y0, y1 = max(floor(top), clip.top), min(ceil(bottom), clip.bottom)
    if x0 >= x1 or y0 >= y1:
        return
    width, height = x1 - x0, y1 - y0
    # Averaging four plain samples takes a third of the time of interpolating one.
    a, b, c, d, e, f = inverse(to_pixels)
    from_samples = (a / 2, b / 2, a * x0 + b * y0 + c, d / 2, e / 2, d * x0 + e * y0 + f)
    size = 2 * width, 2 * height
    samples = texture.image.transform(size, Image.Transform.AFFINE, from_samples).tobytes()
    turned = smoothscale(pygame.image.frombuffer(samples, size, "BGRA"), (width, height))
    surface.blit(turned, (x0, y0), None, pygame.BLEND_PREMULTIPLIED)
