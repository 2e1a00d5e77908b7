"""Puts a texture on a surface at any place, size and angle, to a fraction of a pixel."""

from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface
from pygame.transform import smoothscale

from viewer.flat.sprites.matrix import Box, Matrix, bounds, compose, inverse
from viewer.gfx.scaled import MARGIN, blit_scaled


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
    """For a `matrix`, from metres to pixels, that only scales and moves the texture."""
    wide, _, x, _, tall, y = compose(matrix, texture.to_metres)
    blit_scaled(surface, texture.surface, x, y, wide, tall)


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
