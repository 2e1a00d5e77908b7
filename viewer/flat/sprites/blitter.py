"""Bakes sprites into textures of the right size, and blits them on a surface."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, copysign, exp2, floor, hypot, log2, tau

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import BLEND_PREMULTIPLIED, Surface

from sim.units import NEUTRAL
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
_RASTER_DENSITY = 1.7  # Rasters have hard edges, so they are at least this much finer than pixels.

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


class _SpriteSize:
    """In a texture's key it stands for its sprite, and is far quicker to hash."""

    def __init__(self, sprite: Sprite) -> None:
        self.box = left, bottom, right, top = sprite_box(sprite)
        x, y = (left + right) / 2, (bottom + top) / 2
        self.middle_and_halves = x, y, right - x, top - y
        self.area = _area(self.box)
        self.min_raster_scale = _MIN_RASTER_SCALE / (2 if right - left > _WIDE_M else 1)


_size_of = lru_cache(4096)(_SpriteSize)


class SpriteBlitter:
    def __init__(self, textures: Textures, materials: Materials) -> None:
        self._textures = textures
        self._materials = materials

    def draw(
        self,
        surface: Surface,
        sprite: Sprite,
        style: SpriteStyle,
        matrix: Matrix,
        narrowed: bool = False,
    ) -> None:
        """Draws a sprite through a matrix from its metres to the surface's pixels.

        One that may be far `narrowed` is scaled if it can be, since sampling would shimmer.
        """
        a, b, c, d, e, f = matrix
        size = _size_of(sprite)
        x, y, half_x, half_y = size.middle_and_halves
        column, half_width = a * x + b * y + c, abs(a) * half_x + abs(b) * half_y
        row, half_height = d * x + e * y + f, abs(d) * half_x + abs(e) * half_y
        width, height = surface.get_size()
        if not -2 - half_width <= column <= width + 2 + half_width:
            return
        if not -2 - half_height <= row <= height + 2 + half_height:
            return
        if (half_width < 0.5 and half_height < 0.5) or -1e-6 < a * e - b * d < 1e-6:
            return
        stretch = max(abs(a) + e, 0.0) if narrowed else abs(abs(a) + e)
        upright, density = abs(b) + abs(d) + stretch < 1e-6, _DENSITY_TURNED
        if upright:
            large = 4 * half_width * half_height > _LARGE_PIXELS
            density = _DENSITY_LARGE if large else _DENSITY_UPRIGHT
        pixels_per_m = max(hypot(a, d), hypot(b, e))
        box, fine = size.box, size.min_raster_scale
        while fine < _RASTER_DENSITY * pixels_per_m:
            fine *= 2
        while fine > _MAX_RASTER_SCALE and size.area * fine * fine > _MAX_RASTER_PIXELS / 2:
            fine /= 2
        if size.area * fine * fine > _WHOLE_RASTER_PIXELS:
            in_view = bounds(inverse(matrix), (-8, -8, width + 8, height + 8))
            box, fine = _cells_in_view(box, in_view, fine)
            if box[0] >= box[2] or box[1] >= box[3]:
                return
        scale = min(_texture_scale(pixels_per_m * density), fine)
        mirrored = upright and a < 0
        key = size, style, box, fine, scale, mirrored
        texture = self._textures.get(key, lambda: self._texture(sprite, *key[1:]))
        if upright:
            texture.blit_upright(surface, matrix)
        else:
            texture.blit_turned(surface, matrix)

    def draw_batch(
        self, surface: Surface, key: object, sprites: Callable[[], list[Placed]], matrix: Matrix
    ) -> None:
        """Draws many sprites as one, through an upright matrix. `key` names all that they are."""
        scale = _texture_scale(matrix[0] * _DENSITY_LARGE)
        texture = self._textures.get(("batch", key, scale), lambda: self._batch(sprites(), scale))
        texture.blit_upright(surface, matrix)

    def _batch(self, sprites: list[Placed], scale: float) -> SpriteTexture:
        boxes = [bounds(matrix, _size_of(sprite).box) for sprite, _, matrix in sprites]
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
        copies = self._textures.get_each((_size_of(sprite), style, wide, tall, flip), turned, make)
        stamps = [
            (copy, (round(x) + left, round(y) + top))
            for (copy, left, top), (x, y, _) in zip(copies, places, strict=True)
        ]
        surface.fblits(stamps, BLEND_PREMULTIPLIED)

    def _copy(self, sprite: Sprite, style: SpriteStyle, matrix: Matrix) -> tuple[Surface, int, int]:
        box = bounds(matrix, _size_of(sprite).box)
        left, top = floor(box[0]) - 1, floor(box[1]) - 1
        copy = Surface((ceil(box[2]) + 1 - left, ceil(box[3]) + 1 - top), pygame.SRCALPHA)
        self.draw(copy, sprite, style, compose(placed(-left, -top), matrix))
        return copy, left, top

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
        """Filling shapes is slow, so it is done again only where the shapes themselves differ."""
        shapes = [shape for part, _ in sprite for shape in part.shapes]
        flammable = self._materials.flammable
        side = style.side if any(it.side is not None for it in shapes) else NEUTRAL
        bare = style.wear.bare and any(flammable[it.material] for it in shapes if it.material)
        drawn = sprite, window, fine, side, bare

        def clean() -> Raster:
            return self._textures.get(drawn, lambda: rasterise(*drawn, self._materials))

        if style.wear in (Wear.CLEAN, Wear.STRIPPED):
            return clean()
        return self._textures.get(
            (drawn, style.wear),
            lambda: worn(clean(), window, fine, style.wear, _size_of(sprite).box),
        )


def _texture_scale(least: float) -> float:
    return exp2(ceil(2 * log2(least)) / 2)


def _cells_in_view(box: Box, in_view: Box, fine: float) -> tuple[Box, float]:
    """The part of a large sprite that is to be drawn, and a scale at which its raster fits."""
    box = overlap(box, _snapped(in_view, fine / _CELL_PIXELS))
    while _area(box) * fine * fine > _MAX_RASTER_PIXELS:
        fine /= 2
    return box, fine


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _snapped(box: Box, scale: float) -> Box:
    """Grown to whole steps of 1 / `scale`."""
    left, bottom, right, top = (floor(edge * scale) for edge in box)
    return left / scale, bottom / scale, (right + 1) / scale, (top + 1) / scale


def _outline(pixels: NDArray[np.uint8], colour: Colour, opacity: float) -> None:
    """Adds a line one texel wide round the edge, so that a thing shows on any background."""
    alpha, width = pixels[..., 3].flatten(), pixels.shape[1]  # The clear margin parts the rows.
    grown = np.maximum(np.maximum(alpha[: -2 * width], alpha[2 * width :]), alpha[width:-width])
    grown = np.maximum(np.maximum(grown[:-2], grown[2:]), grown[1:-1])
    inner = np.s_[width + 1 : -width - 1]
    gaps = grown - alpha[inner]
    (edge,) = (gaps > 8).nonzero()
    inks = _outline_inks(colour, opacity).take(gaps.take(edge))
    pixels.reshape(-1).view(np.uint32)[inner][edge] += inks


@lru_cache(8)
def _outline_inks(colour: Colour, opacity: float) -> NDArray[np.uint32]:
    """The pixel to add, for each amount of alpha that is missing."""
    cover = np.arange(256) * (opacity / 255)
    return np.outer(cover, (*colour[::-1], 255)).astype(np.uint8).view(np.uint32).ravel()
