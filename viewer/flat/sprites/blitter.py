"""Bakes sprites into textures of the right size, and blits them on a surface."""

from collections.abc import Callable
from math import ceil, copysign, exp2, floor, hypot, log2, tau

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import BLEND_PREMULTIPLIED, Surface

from viewer.flat.palette import Colour
from viewer.flat.sprites.materials import Materials, SpriteStyle
from viewer.flat.sprites.matrix import Box, Matrix, bounds, compose, inverse, overlap, placed, union
from viewer.flat.sprites.raster import Raster, rasterise, worn
from viewer.flat.sprites.shapes import Sprite, sprite_box
from viewer.flat.sprites.texture import SpriteTexture
from viewer.gfx.scaled import MARGIN
from viewer.gfx.textures import Textures
from viewer.picture.figure import Wear

# Texels to a pixel, at the least. Textures come in half octaves, so it may be 1.41 times this.
# At exactly 2, every pixel edge would miss the texel edges by as much, and a pan would jitter.
_DENSITY_UPRIGHT, _DENSITY_TURNED, _DENSITY_LARGE = 2.12, 1.35, 1.2
_LARGE_PIXELS = 30_000

# One raster at this many pixels to the metre serves every zoom but the close-ups.
# What is wider than _WIDE_M has coarser details, and gets half.
_MIN_RASTER_SCALE = 12.0
_WIDE_M = 100.0

# Of a raster larger than this, only the cells in view are made.
_WHOLE_RASTER_PIXELS = 4_000_000
_CELL_PIXELS = 768

# A catalogue can make a thing any size. Past these limits its art is magnified, not redrawn finer.
_MAX_RASTER_SCALE, _MAX_RASTER_PIXELS = 192.0, 32_000_000

# A longer sprite is drawn clipped to the surface, not copied whole at each angle.
_MAX_COPY_PIXELS = 256

_PLACES_IN_A_PIXEL = 4
_SIZES_IN_AN_OCTAVE = 10
_COPY_SIZES = 4  # In an octave.


# A sprite, its style and its place.
Placed = tuple[Sprite, SpriteStyle, Matrix]

# An x, a y and an angle.
Place = tuple[float, float, float]


class SpriteBlitter:
    def __init__(self, textures: Textures, materials: Materials) -> None:
        self._textures = textures
        self._materials = materials

    def draw(self, surface: Surface, sprite: Sprite, style: SpriteStyle, matrix: Matrix) -> None:
        """Draws a sprite through a matrix from its metres to the surface's pixels."""
        a, b, _, d, e, _ = matrix
        box, sprite_key = self._measured(sprite)
        left, top, right, bottom = bounds(matrix, box)
        width, height = surface.get_size()
        if right < -2 or bottom < -2 or left > width + 2 or top > height + 2:
            return
        if max(right - left, bottom - top) < 1.0 or abs(a * e - b * d) < 1e-6:
            return
        upright = abs(b) + abs(d) + abs(abs(a) + e) < 1e-6
        density = _DENSITY_UPRIGHT if upright else _DENSITY_TURNED
        if (right - left) * (bottom - top) > _LARGE_PIXELS:
            density = _DENSITY_LARGE if upright else _DENSITY_TURNED
        pixels_per_m = max(hypot(a, d), hypot(b, e))
        fine = _raster_scale(pixels_per_m, box[2] - box[0])
        while fine > _MAX_RASTER_SCALE and _area(box) * fine * fine > _MAX_RASTER_PIXELS / 2:
            fine /= 2
        if _area(box) * fine * fine > _WHOLE_RASTER_PIXELS:
            in_view = bounds(inverse(matrix), (-8, -8, width + 8, height + 8))
            cells = _snapped(in_view, fine / _CELL_PIXELS)
            box = overlap(box, cells)
            if box[0] >= box[2] or box[1] >= box[3]:
                return
            while _area(box) * fine * fine > _MAX_RASTER_PIXELS:
                fine /= 2
        scale = min(_texture_scale(pixels_per_m * density), fine)
        mirrored = upright and a < 0
        texture = self._textures.get(
            (sprite_key, style, box, fine, scale, mirrored),
            lambda: self._texture(sprite, style, box, fine, scale, mirrored),
        )
        (texture.blit_upright if upright else texture.blit_turned)(surface, matrix)

    def draw_batch(
        self, surface: Surface, key: object, sprites: Callable[[], list[Placed]], matrix: Matrix
    ) -> None:
        """Draws many sprites as one, through an upright matrix. `key` names all that they are."""
        scale = _texture_scale(matrix[0] * _DENSITY_LARGE)
        texture = self._textures.get(("batch", key, scale), lambda: self._batch(sprites(), scale))
        texture.blit_upright(surface, matrix)

    def _batch(self, sprites: list[Placed], scale: float) -> SpriteTexture:
        boxes = [bounds(matrix, self._box(sprite)) for sprite, _, matrix in sprites]
        left, bottom, right, top = _snapped(union(boxes), scale)
        width, height = round((right - left) * scale), round((top - bottom) * scale)
        to_texels = (scale, 0.0, MARGIN - left * scale, 0.0, -scale, MARGIN + top * scale)
        pixels = np.zeros((height + 2 * MARGIN, width + 2 * MARGIN, 4), np.uint8)
        texture = SpriteTexture(pixels, inverse(to_texels))
        for sprite, style, matrix in sprites:
            self.draw(texture.surface, sprite, style, compose(to_texels, matrix))
        return texture

    def draw_small(
        self, surface: Surface, sprite: Sprite, style: SpriteStyle, x: float, y: float, scale: float
    ) -> None:
        """A quicker way for small upright sprites that come in crowds. Below 0, `scale` mirrors.

        Place and size are rounded, each by less than a pixel for a sprite of up to 25.
        """
        column, part_x = divmod(round(x * _PLACES_IN_A_PIXEL), _PLACES_IN_A_PIXEL)
        row, part_y = divmod(round(y * _PLACES_IN_A_PIXEL), _PLACES_IN_A_PIXEL)
        size = exp2(round(log2(abs(scale)) * _SIZES_IN_AN_OCTAVE) / _SIZES_IN_AN_OCTAVE)
        x, y = part_x / _PLACES_IN_A_PIXEL, part_y / _PLACES_IN_A_PIXEL
        matrix = (copysign(size, scale), 0, x, 0, -size, y)
        copy, left, top = self._textures.get(
            (sprite, style, matrix), lambda: self._copy(sprite, style, matrix)
        )
        surface.blit(copy, (column + left, row + top), None, BLEND_PREMULTIPLIED)

    def draw_copies(
        self,
        surface: Surface,
        sprite: Sprite,
        style: SpriteStyle,
        scales: tuple[float, float],
        places: list[Place],
    ) -> None:
        """A quicker way for fast or tiny sprites, which rounds their place, size and angle.

        `scales` are pixels to the metre, along the sprite and up it.
        """
        wide = round(log2(scales[0]) * _COPY_SIZES)
        tall, flip = round(log2(abs(scales[1])) * _COPY_SIZES), -1 if scales[1] > 0 else 1
        length = sprite[0][0].size_m * 2 ** (wide / _COPY_SIZES)
        if length > _MAX_COPY_PIXELS:
            for x, y, angle in places:
                self.draw(surface, sprite, style, placed(x, y, scales[0], -scales[1], -angle))
            return
        turns = 8 + 2 * int(length) if length < 60 else 128  # Its ends stray by under a pixel.

        def make(turn: int) -> tuple[Surface, int, int]:
            sizes = exp2(wide / _COPY_SIZES), flip * exp2(tall / _COPY_SIZES)
            return self._copy(sprite, style, placed(0, 0, *sizes, turn / turns * tau))

        turned = [round(-angle / tau * turns) % turns for _, _, angle in places]
        copies = self._textures.get_each((sprite, style, wide, tall, flip), turned, make)
        for (copy, left, top), (x, y, _) in zip(copies, places, strict=True):
            surface.blit(copy, (round(x) + left, round(y) + top), None, BLEND_PREMULTIPLIED)

    def _copy(self, sprite: Sprite, style: SpriteStyle, matrix: Matrix) -> tuple[Surface, int, int]:
        box = bounds(matrix, self._box(sprite))
        left, top = floor(box[0]) - 1, floor(box[1]) - 1
        copy = Surface((ceil(box[2]) + 1 - left, ceil(box[3]) + 1 - top), pygame.SRCALPHA)
        self.draw(copy, sprite, style, compose(placed(-left, -top), matrix))
        return copy, left, top

    def _box(self, sprite: Sprite) -> Box:
        return self._measured(sprite)[0]

    def _measured(self, sprite: Sprite) -> tuple[Box, object]:
        """Its box, and a key that stands for it and is far quicker to hash."""
        return self._textures.get(("box", sprite), lambda: (sprite_box(sprite), object()))

    def _texture(
        self, sprite: Sprite, style: SpriteStyle, box: Box, fine: float, scale: float, mirror: bool
    ) -> SpriteTexture:
        left, bottom, right, top = window = _snapped(box, fine)
        raster = self._raster(sprite, style, window, fine)
        colours = self._textures.cached(self._materials.table, style)
        coloured = pygame.image.frombuffer(colours.take(raster).data, raster.shape[::-1], "BGRA")
        width, height = ceil((right - left) * scale), ceil((top - bottom) * scale)
        shrunk = pygame.transform.smoothscale(coloured, (width, height))
        inner = pygame.surfarray.pixels2d(shrunk).T
        words = np.zeros((height + 2 * MARGIN, width + 2 * MARGIN), np.uint32)
        words[MARGIN:-MARGIN, MARGIN:-MARGIN] = inner[:, ::-1] if mirror else inner
        pixels = words.view(np.uint8).reshape(*words.shape, 4)
        if style.outline and not all(part.glows for part, _ in sprite):
            _outline(pixels, *style.outline)

        across_m, down_m = (right - left) / width, (bottom - top) / height
        to_metres = (-across_m, 0.0, right) if mirror else (across_m, 0.0, left)
        unpadded = (1.0, 0.0, -MARGIN, 0.0, 1.0, -MARGIN)
        return SpriteTexture(pixels, compose((*to_metres, 0.0, down_m, top), unpadded))

    def _raster(self, sprite: Sprite, style: SpriteStyle, window: Box, fine: float) -> Raster:
        """Filling shapes is slow, so it is not done again for more damage or another light."""
        drawn = sprite, window, fine, style.side, style.wear.bare

        def clean() -> Raster:
            return self._textures.get(drawn, lambda: rasterise(*drawn, self._materials))

        if style.wear in (Wear.CLEAN, Wear.STRIPPED):
            return clean()
        return self._textures.get(
            (drawn, style.wear), lambda: worn(clean(), window, fine, style.wear, self._box(sprite))
        )


def _texture_scale(least: float) -> float:
    return exp2(ceil(2 * log2(least)) / 2)


def _raster_scale(pixels_per_m: float, width_m: float) -> float:
    """Rasters have hard edges, so they are about twice as fine as the screen, or more."""
    least = _MIN_RASTER_SCALE / (2 if width_m > _WIDE_M else 1)
    return least * exp2(max(0, ceil(log2(1.7 * pixels_per_m / least))))


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _snapped(box: Box, scale: float) -> Box:
    """Grown to whole steps of 1 / `scale`."""
    left, bottom, right, top = (floor(edge * scale) for edge in box)
    return left / scale, bottom / scale, (right + 1) / scale, (top + 1) / scale


def _outline(pixels: NDArray[np.uint8], colour: Colour, opacity: float) -> None:
    """Adds a line one texel wide round the edge, so that a thing shows on any background."""
    alpha = np.ascontiguousarray(pixels[..., 3])
    grown = np.maximum(np.maximum(alpha[:-2], alpha[2:]), alpha[1:-1])
    grown = np.maximum(np.maximum(grown[:, :-2], grown[:, 2:]), grown[:, 1:-1])
    rows, columns = np.nonzero(grown > alpha[1:-1, 1:-1] + np.uint16(8))
    cover = (grown[rows, columns] - alpha[rows + 1, columns + 1]) * (opacity / 255)
    pixels[rows + 1, columns + 1] += np.outer(cover, (*colour[::-1], 255)).astype(np.uint8)
