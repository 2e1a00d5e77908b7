"""Blits small cached textures by the hundred, such as puffs of smoke and stones."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame
from pygame import Surface

from viewer.gfx import compiled
from viewer.gfx.maths import Array
from viewer.gfx.textures import Textures

# A texture is quickest to blit when its width is a multiple of this.
RUN_PIXELS = 8


@dataclass(frozen=True)
class Stamps:
    """A family of premultiplied textures, each of which is made from its number."""

    textures: Textures
    family: str
    make: Callable[[int], Surface]

    def paint(
        self, surface: Surface, numbers: Array, corners: Array, opacities: Array | int = 255
    ) -> None:
        """`corners` is a row of lefts and a row of tops. Opacities run from 0 to 255."""
        if not len(numbers):
            return
        if brushes := compiled.brushes:
            stamps = np.empty((4, len(numbers)), np.int32)
            numbers, stamps[0] = np.unique(numbers, return_inverse=True)
            stamps[1:3], stamps[3] = corners, opacities
            views = self.textures.get_each(f"{self.family}, viewed", numbers.tolist(), self._view)
            brushes.stamps(surface.get_view(), surface.get_clip(), tuple(views), stamps)
            return
        keys, which = np.unique(numbers * 256 + opacities, return_inverse=True)
        faded = self.textures.get_each(f"{self.family}, faded", keys.tolist(), self._faded)
        places = zip(*corners.tolist(), strict=True)
        blits = zip(map(faded.__getitem__, which.tolist()), places, strict=True)
        surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def _view(self, number: int) -> memoryview:
        """It is kept in place of the surface, since making a view takes as long as a blit."""
        return memoryview(self.make(number).get_view())  # type: ignore[arg-type]

    def _faded(self, key: int) -> Surface:
        number, opacity = divmod(key, 256)
        (texture,) = self.textures.get_each(self.family, [number], self.make)
        if opacity < 255:
            texture = texture.copy()
            texture.fill([opacity] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return texture
