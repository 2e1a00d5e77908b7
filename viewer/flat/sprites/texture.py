"""A baked sprite, which can be blitted at any place, size and angle, to a fraction of a pixel."""

from functools import cached_property
from math import ceil, floor

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface
from pygame.transform import smoothscale

from viewer.flat.sprites.matrix import Box, Matrix, bounds, compose, inverse
from viewer.gfx import compiled
from viewer.gfx.scaled import MARGIN, blit_scaled


class SpriteTexture:
    """Premultiplied BGRA pixels. `to_metres` maps texels to the sprite's own coordinates."""

    def __init__(self, pixels: NDArray[np.uint8], to_metres: Matrix) -> None:
        height, width = pixels.shape[:2]
        self.surface = pygame.image.frombuffer(pixels.data, (width, height), "BGRA")
        self.nbytes = pixels.nbytes
        self._pixels, self._to_metres = pixels, to_metres
        self._used: Box = (MARGIN - 1, MARGIN - 1, width - MARGIN + 1, height - MARGIN + 1)

    @cached_property
    def _image(self) -> Image.Image:
        return Image.fromarray(self._pixels)

    def blit_upright(self, surface: Surface, matrix: Matrix) -> None:
        """For a `matrix`, from metres to pixels, that only scales and moves the texture."""
        wide, _, x, _, tall, y = compose(matrix, self._to_metres)
        blit_scaled(surface, self.surface, x, y, wide, tall)

    def blit_turned(self, surface: Surface, matrix: Matrix) -> None:
        to_pixels, clip = compose(matrix, self._to_metres), surface.get_clip()
        if brushes := compiled.brushes:
            brushes.turned(surface.get_view(), clip, self.surface.get_view(), to_pixels, MARGIN - 1)
            return
        left, top, right, bottom = bounds(to_pixels, self._used)
        x0, y0 = max(floor(left), clip.left), max(floor(top), clip.top)
        width, height = min(ceil(right), clip.right) - x0, min(ceil(bottom), clip.bottom) - y0
        if width <= 0 or height <= 0:
            return
        # Averaging four plain samples takes a third of the time of interpolating one.
        a, b, c, d, e, f = inverse(to_pixels)
        from_samples = (a / 2, b / 2, a * x0 + b * y0 + c, d / 2, e / 2, d * x0 + e * y0 + f)
        size = 2 * width, 2 * height
        samples = self._image.transform(size, Image.Transform.AFFINE, from_samples).tobytes()
        turned = smoothscale(pygame.image.frombuffer(samples, size, "BGRA"), (width, height))
        surface.blit(turned, (x0, y0), None, pygame.BLEND_PREMULTIPLIED)
