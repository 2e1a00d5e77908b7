"""Fills a sprite's shapes into a map of materials and a map of shades."""

from collections.abc import Iterator
from itertools import accumulate
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from viewer.flat.sprites.materials import CLEAR, EVEN_SHADE, Materials
from viewer.flat.sprites.matrix import Box, Matrix, compose
from viewer.flat.sprites.shapes import ArtFinish, ArtShape, Part, Sprite, moved
from viewer.gfx.polygons import Outline, polygon_masks
from viewer.picture.figure import Wear

Mask = NDArray[np.bool_]
Shades = NDArray[np.int16]
Area = tuple[slice, slice]
_WHOLE = slice(None), slice(None)

# Material × 256 + shade for each pixel.
Raster = NDArray[np.uint16]

# A row of x and y for each, in whole pixels.
Corners = NDArray[np.float64]

# Shades for each + or - after a colour.
_TONE = 22

_LIT_EDGE, _DARK_EDGE = 34, -22
_CAST_SHADOW, _CONTACT_SHADOW = -24, -24


def _ramp(places: list[float], shades: list[float]) -> Shades:
    return np.interp(np.linspace(0, 1, 256), places, shades).astype(np.int16)


# From the lit edge across to the far one, which catches a little light from below.
_ROUND = _ramp([0, 0.12, 0.26, 0.36, 0.58, 0.72, 0.9, 1], [22, 56, 44, 12, -4, -34, -58, -40])
_COLUMN = _ramp([0, 0.18, 0.36, 0.58, 0.72, 0.92, 1], [4, 36, 14, -6, -36, -54, -42])
_BALL = _ramp([0, 0.2, 0.45, 0.62, 0.72, 0.9, 1], [60, 40, 6, -10, -38, -58, -46])
_PANEL = _ramp([0, 1], [9, -11])
_HALO = _ramp([0, 0.15, 0.35, 0.65, 1], [50, 0, -66, -112, -128])
_STREAK = _ramp([0, 0.5, 1], [-128, -60, 20])

_SOOT_STEP = 26

# The share of a surface that soot covers.
_SOOT = {Wear.SCARRED: 0.28, Wear.BATTERED: 0.58}


def rasterise(
    sprite: Sprite, window: Box, scale: float, side: int, bare: bool, materials: Materials
) -> Raster:
    """The part of a sprite in a window that starts on whole pixels."""
    left, bottom, right, top = window
    canvas = _RasterCanvas(round((right - left) * scale), round((top - bottom) * scale), materials)
    to_pixels: Matrix = (scale, 0.0, -left * scale, 0.0, -scale, top * scale)
    steps: list[tuple[ArtShape, Outline | None, int]] = []
    for part, matrix in sprite:
        size_m = part.size_m * sqrt(matrix[0] ** 2 + matrix[3] ** 2)
        edge = max(1, round(0.02 * sqrt(size_m) * scale))
        for shape, corners, box in _in_pixels(part, compose(to_pixels, matrix)):
            if shape.side in (None, side):
                gone = bare and shape.material and materials.flammable[shape.material]
                steps.append((shape, None if gone else canvas.outline(shape, corners, box), edge))
    masks = polygon_masks(outline for _, outline, _ in steps if outline)
    for shape, outline, edge in steps:
        canvas.begin(shape)
        if outline:
            canvas.fill(shape, next(masks), *outline.box[:2], edge)
    return _packed(canvas.materials, canvas.shades + EVEN_SHADE)


def _in_pixels(part: Part, matrix: Matrix) -> Iterator[tuple[ArtShape, Corners, list[int]]]:
    """Each shape with its corners and the box round them. All are moved at once, for speed."""
    points = moved(np.concatenate([shape.points for shape in part.shapes]), matrix)
    places = points.view(np.float64).reshape(-1, 2)
    *starts, _ = accumulate((len(shape.points) for shape in part.shapes), initial=0)
    corners = np.floor(places)
    least, most = np.minimum.reduceat(corners, starts), np.maximum.reduceat(places, starts)
    boxes = np.hstack([least, np.ceil(most) + 1]).astype(int).tolist()
    for shape, start, box in zip(part.shapes, starts, boxes, strict=True):
        yield shape, corners[start : start + len(shape.points)], box


def _packed(materials: NDArray[np.integer], shades: Shades) -> Raster:
    raster = shades.clip(np.int16(0), np.int16(255)).view(np.uint16)
    raster |= materials.astype(np.uint16) * np.uint16(256)
    return raster


class _RasterCanvas:
    def __init__(self, width: int, height: int, materials: Materials) -> None:
        self.width, self.height = width, height
        self.materials = np.zeros((height, width), np.uint8)
        self.shades: Shades = np.zeros((height, width), np.int16)
        self._glowing = materials.glowing
        self._owners = np.zeros((height, width), np.uint16)
        self._solid = 0  # Counts solid shapes; paint sticks only to the latest.

    def begin(self, shape: ArtShape) -> None:
        self._solid += shape.finish is not ArtFinish.PAINT

    def outline(self, shape: ArtShape, corners: Corners, box: list[int]) -> Outline | None:
        """None if the shape is off the canvas."""
        left, top, right, bottom = box
        if shape.finish in (ArtFinish.PANEL, ArtFinish.PLAIN, ArtFinish.ROUND, ArtFinish.PAINT):
            left, right = max(left, 0), min(right, self.width)  # Their shading is by column.
        if right <= max(left, 0) or left >= self.width or bottom <= 0 or top >= self.height:
            return None
        return Outline(corners, shape.ends, (left, top, right - left, bottom - top))

    def fill(self, shape: ArtShape, mask: Mask, left: int, top: int, edge: int) -> None:
        area, inside = self._overlap(left, top, mask)
        tone = round(shape.tone * _TONE)

        if shape.finish is ArtFinish.PAINT:
            mask = mask[inside] & (self._owners[area] == self._solid)
            self.shades[area] += mask * np.int16(tone)
        else:
            if shape.finish in (ArtFinish.PANEL, ArtFinish.ROUND, ArtFinish.BALL):
                self._darken(left, top + min(3 * edge, len(mask) // 3), mask, _CAST_SHADOW)
                self._darken(left - edge, top - edge, _grown(mask, edge), _CONTACT_SHADOW)
            shades = (_shading(shape.finish, mask, edge) + tone)[inside]
            mask = mask[inside]
            if shape.finish is ArtFinish.HALO:  # It must not cover what it surrounds.
                under = self.materials[area]
                dimmer = self._glowing[under] & (self.shades[area] < shades)
                mask = mask & ((under == CLEAR) | dimmer)
            np.copyto(self.shades[area], shades, where=mask)
            np.copyto(self._owners[area], self._solid, where=mask)
        if shape.material is not None:
            np.copyto(self.materials[area], shape.material, where=mask)

    def _darken(self, left: int, top: int, mask: Mask, shades: int) -> None:
        area, inside = self._overlap(left, top, mask)
        self.shades[area] += mask[inside] * np.int16(shades)

    def _overlap(self, left: int, top: int, mask: Mask) -> tuple[Area, Area]:
        """Where a mask lies on the canvas, and the part of the mask that does."""
        height, width = mask.shape
        if left >= 0 and top >= 0 and left + width <= self.width and top + height <= self.height:
            return (slice(top, top + height), slice(left, left + width)), _WHOLE
        x0, y0 = max(left, 0), max(top, 0)
        x1, y1 = max(x0, min(left + width, self.width)), max(y0, min(top + height, self.height))
        return np.s_[y0:y1, x0:x1], np.s_[y0 - top : y1 - top, x0 - left : x1 - left]


def _grown(mask: Mask, by: int) -> Mask:
    height, width = mask.shape
    grown = np.zeros((height + 2 * by, width + 2 * by), np.bool_)
    for row, column in ((0, by), (by, 0), (by, 2 * by), (2 * by, by)):
        grown[row : row + height, column : column + width] |= mask
    return grown


def _shading(finish: ArtFinish, mask: Mask, edge: int) -> Shades:
    height, width = mask.shape
    if finish is ArtFinish.PLAIN:
        return np.zeros(mask.shape, np.int16)
    if finish is ArtFinish.ROUND:
        return _look_up(_ROUND, _depth(mask))
    if finish is ArtFinish.COLUMN:
        return _look_up(_COLUMN, _depth(mask.T).T)
    x, y = _span(width), _span(height)[:, None]
    if finish is ArtFinish.BALL:
        return _look_up(_BALL, np.hypot(x + 0.25, y + 0.5) / 1.56)
    if finish is ArtFinish.HALO:
        return _look_up(_HALO, np.hypot(x, y))
    if finish is ArtFinish.STREAK:
        return _look_up(_STREAK, (x + 1) / 2 * (1 - 0.6 * y * y))
    shades = np.repeat(_look_up(_PANEL, (y + 1) / 2), width, axis=1)
    if height > 3 * edge:
        padded = np.zeros((height + 2 * edge, width), np.bool_)
        padded[edge:-edge] = mask
        shades[~padded[2 * edge :]] = _DARK_EDGE
        shades[~padded[: -2 * edge]] = _LIT_EDGE
    return shades


def _span(count: int) -> NDArray[np.float32]:
    """From -1 to 1, in a fraction of the time that `linspace` takes."""
    return np.arange(1 - count, count, 2, dtype=np.float32) / np.float32(max(count - 1, 1))


def _depth(mask: Mask) -> NDArray[np.float32]:
    """How far each pixel lies down its column of the shape, from 0 to 1."""
    first = mask.argmax(axis=0).astype(np.float32)
    end = len(mask) - mask[::-1].argmax(axis=0).astype(np.float32)
    rows = np.arange(len(mask), dtype=np.float32)[:, None]
    depth: NDArray[np.float32] = (rows + 0.5 - first) / (end - first)
    return depth


def _look_up(ramp: Shades, places: NDArray[np.floating]) -> Shades:
    return ramp.take((places * 255).astype(np.int16), mode="clip")


def worn(raster: Raster, window: Box, scale: float, wear: Wear, box: Box) -> Raster:
    """Soot, holes and torn edges. They are functions of the place, so they match at any zoom.

    `box` is that of the whole sprite.
    """
    materials, shades = raster >> 8, (raster & 255).astype(np.int16)
    x = window[0] + np.arange(raster.shape[1], dtype=np.float32)[None, :] / scale
    y = window[3] - np.arange(raster.shape[0], dtype=np.float32)[:, None] / scale
    left, _, right, top = box
    grain_m = 0.33 * sqrt(right - left)
    u, v = x / grain_m, y / grain_m
    blotches = np.sin(u * 0.83 + 1.9 * np.sin(v * 0.9) + 1) * np.sin(v * 1.3 + 2 * np.sin(u * 0.47))
    blotches += 0.3 * np.sin(u * 3.1 + np.sin(v * 4.3)) * np.sin(v * 3.7 + 1.5 * np.sin(u * 2.3))
    soot = blotches - 1 + 2 * _SOOT.get(wear, 0.5)
    shades -= (soot * 4).clip(0, 3).astype(np.int16) * _SOOT_STEP
    shades[blotches > (1.17 if wear is Wear.SCARRED else 1.08)] = 0
    if wear is Wear.RUINED:
        standing_m = min(0.42 * top, 1.2 * sqrt(max(top, 0.0)) + 1)
        materials[y > standing_m * (1 + 0.6 * _ragged(u * 0.55))] = CLEAR
    elif wear is Wear.BROKEN:
        tear = left + (right - left) * 0.24 + grain_m * _ragged(v * 3)
        materials[x < tear] = CLEAR
    return _packed(materials, shades)


def _ragged(along: NDArray[np.floating]) -> NDArray[np.floating]:
    """A line like broken masonry, between -1 and 1."""
    stepped = np.floor(along * 3) / 3 * 0.6 + along * 0.4
    return 0.65 * np.sin(stepped * 0.9 + 2) + 0.35 * np.sin(stepped * 2.3)
