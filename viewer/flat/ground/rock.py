"""The rock: the visible part of the strata, shaded by depth and trimmed to the ground's line.

The layers lie nearly level, so one texel serves two pixels side by side.
"""

import math

import numpy as np
import pygame
from pygame import Surface

from viewer.flat.context import PaintContext
from viewer.flat.ground.strata import FLOOR_M, FOLD_M, TEXELS_PER_M, Strata
from viewer.gfx import compiled
from viewer.gfx.colours import gradient, pack, rgb
from viewer.gfx.maths import Array, expand_ranges
from viewer.gfx.pixels import surface_of, words_of

_MAX_BLUR_TEXELS = 1000
_ROWS_AT_ONCE = 64  # Few enough to stay in the processor's cache.
_TWICE = np.uint64(0x1_0000_0001)  # A word times this is two of it, side by side.
_SHADE_TEXELS = 12
_AROUND_M = np.linspace(-60, 60, 7)[:, None]

# What the rock is multiplied by, from the sunlit surface to far below it.
_DEPTH_TINTS = pack(
    gradient(np.arange(256), (0, 110, 255), [rgb("ffffff"), rgb("a4a4b8"), rgb("38487c")])
)


def draw_rock(ctx: PaintContext, strata: Strata, top: int) -> None:
    """Paints the pixels from row `top` down that lie wholly under the ground."""
    view, x = ctx.view, ctx.columns_x[::2]
    blur = round(1.25 ** round(math.log(max(1.3 * TEXELS_PER_M / view.scale, 1), 1.25)))
    blur = min(blur, _MAX_BLUR_TEXELS)
    texels = ctx.textures.get(("rock", ctx.climate, strata.salt, blur), lambda: strata.rock(blur))

    # These are in texels, which fit 16 bits.
    y = view.to_world(0, top + 0.5)[1] - np.arange(view.height - top) / view.scale
    height = (np.maximum(y, FLOOR_M - FOLD_M) - FLOOR_M) * TEXELS_PER_M
    rows = np.array([height, strata.swell_share(y) * 128], np.int32)
    pairs = (np.array([strata.fold_m(x), strata.swell_m(x) * 2]) * TEXELS_PER_M).astype(np.int32)
    edge = (np.ceil(ctx.ground_rows) - top).clip(0, len(y)).astype(np.int32)

    # The shade changes so slowly that a few rows can share theirs.
    sharing = max(1, int(4 * view.unit)) if ctx.detail.extras else len(y)
    tints = _tints(ctx, top, (len(x), math.ceil(len(y) / sharing)), sharing)
    land = ctx.surface.subsurface(0, top, view.width, len(y))
    if brushes := compiled.brushes:
        pixels = land.get_view()
        brushes.rock(pixels, texels[None], rows, pairs, edge[None], tints.get_view(), sharing)
        return
    rock = np.empty((tints.height * sharing, len(x)), np.uint32)
    _cut(rock, texels, rows.astype(np.int16), pairs.astype(np.int16), edge)
    if ctx.detail.extras:
        side_by_side = surface_of(rock.reshape(tints.height, -1))
        places = [(tints, (n * len(x), 0)) for n in range(sharing)]
        side_by_side.fblits(places, pygame.BLEND_RGB_MULT)
    _trim(words_of(land), rock, edge.astype(np.int16))


def _tints(ctx: PaintContext, top: int, size: tuple[int, int], sharing: int) -> Surface:
    """Darker away from the surface, and on the side of a hill away from the sun."""
    view, width, height = ctx.view, size[0], size[1] * sharing
    if not ctx.detail.extras:
        return surface_of(np.full(size[::-1], _DEPTH_TINTS[0]))
    columns, rows = width // _SHADE_TEXELS + 2, height // _SHADE_TEXELS + 2
    x = view.bounds[0] + np.arange(columns) * (2 * width / (columns - 1) / view.scale)
    original_y = view.to_world(0, top + (sharing - 1) / 2)[1]
    y = original_y - np.arange(rows) * (height / (rows - 1) / view.scale)
    around = ctx.picture.original_ground.heights_at(x + _AROUND_M * max(1, 1.2 / view.camera.zoom))
    level = around.mean(axis=0)
    depth_m = np.maximum(np.maximum(level, -0.8 * level) - y[:, None], 0)  # Water dims it too.
    shade = 255 * depth_m / (depth_m + max(105, 190 / view.camera.zoom))
    away = np.clip((around[-1] - around[0]) / 60 * ctx.light.across, -1, 1)
    shade += 30 * away * np.exp(-depth_m / 70)
    tints = surface_of(_DEPTH_TINTS.take(shade.astype(np.intp), mode="clip"))
    return pygame.transform.smoothscale(tints, size)


def _cut(rock: Array, texels: Array, rows: Array, pairs: Array, edge: Array) -> None:
    """Fills in `rock` wherever there is ground to show it."""
    (height, swell_share), (fold, swell) = rows[..., None], pairs
    for first in range(0, len(height), _ROWS_AT_ONCE):
        some = slice(first, min(first + _ROWS_AT_ONCE, len(height)))
        solid = (edge <= some.stop).nonzero()[0]
        columns = slice(solid[0] // 2, solid[-1] // 2 + 1)
        places = swell_share[some] * swell[columns]
        places >>= 8
        places -= fold[columns]
        places += height[some]
        texels.take(places, mode="clip", out=rock[some, columns])


def _trim(pixels: Array, rock: Array, edge: Array) -> None:
    # Pixels are copied in pairs where both are under the ground.
    paired = len(edge) // 2 * 2
    pairs, texels = pixels[:, :paired].view(np.uint64), rock[: len(pixels), : paired // 2]
    both = np.maximum(edge[:paired:2], edge[1::2])
    whole = int(both.max(initial=0))
    under = np.arange(whole, dtype=np.int16)[:, None] >= both
    np.multiply(texels[:whole], _TWICE, out=pairs[:whole], where=under)
    np.multiply(texels[whole:], _TWICE, out=pairs[whole:])

    # That leaves a few on slopes, and the last column of an odd width.
    ends = np.append(both.repeat(2), [len(pixels)])[: len(edge)]
    columns, rows = expand_ranges(edge, ends - edge)
    pixels[rows, columns] = rock[rows, columns // 2]
