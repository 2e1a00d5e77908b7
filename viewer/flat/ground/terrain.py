"""The terrain: the visible part of the strata, trimmed to the line of the ground."""

import math

import numpy as np
import pygame

from viewer.flat.context import PaintContext
from viewer.flat.ground.stones import scatter_stones
from viewer.flat.ground.strata import FLOOR_M, FOLD_M, TEXELS_PER_M, Strata, make_strata
from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import gradient, in_256ths, mixed, pack, rgb
from viewer.gfx.maths import Array, expand_ranges, smoothstep
from viewer.gfx.noise import jagged_noise, smooth_noise
from viewer.gfx.pixels import surface_of, words_of

_TURF_M = 3.8
_SOIL_M = 7.6
_SHADED_ZOOM = 1.9  # From farther off, the shadows under turf and soil are too thin to see.

_MAX_BLUR_TEXELS = 1000
_ROWS_AT_ONCE = 64  # Few enough to stay in the processor's cache.
_TWICE = np.uint64(0x1_0000_0001)  # A word times this is two of it, side by side.
_SHADE_TEXELS = 12
_AROUND_M = np.linspace(-60, 60, 7)[:, None]

_SUNLIT, _SHADOW = pack(rgb("f8f4c8")), pack(rgb("16283c"))
_UNDER_SOIL = pack(rgb("140c10"), 0.22)
_CHAR = rgb("171214")

# Scorching fades into the ground in steps: how deep each reaches, and how black it is.
_SCORCH = ((1.0, 0.74), (1.9, 0.52), (3.2, 0.3), (4.6, 0.13))

# What the rock is multiplied by, from the sunlit surface to far below it.
_DEPTH_TINTS = pack(
    gradient(np.arange(256), (0, 110, 255), [rgb("ffffff"), rgb("a4a4b8"), rgb("38487c")])
)


def draw_terrain(ctx: PaintContext) -> None:
    top = max(0, int(ctx.ground_rows.min()))
    if top >= ctx.view.height:
        return
    strata = ctx.textures.cached(make_strata, ctx.climate, ctx.picture.seed)
    rock = _rock(ctx, strata, top)
    if ctx.detail.extras:
        _shade_by_depth(ctx, rock, top)
    _trim(ctx, rock, top)
    if ctx.detail.extras:
        scatter_stones(ctx)
    _draw_cover(ctx, strata)
    _draw_scorching(ctx)


def _rock(ctx: PaintContext, strata: Strata, top: int) -> Array:
    """The rock from row `top` down, wherever there is ground to show it.

    The layers lie nearly level, so one texel serves two pixels side by side.
    """
    view, x = ctx.view, ctx.columns_x[::2]
    blur = round(1.25 ** round(math.log(max(1.3 * TEXELS_PER_M / view.scale, 1), 1.25)))
    blur = min(blur, _MAX_BLUR_TEXELS)
    texels = ctx.textures.get(("rock", ctx.climate, strata.salt, blur), lambda: strata.rock(blur))

    # These are in texels, which fit 16 bits.
    y = view.to_world(0, top + 0.5)[1] - np.arange(view.height - top) / view.scale
    height = ((np.maximum(y, FLOOR_M - FOLD_M) - FLOOR_M) * TEXELS_PER_M).astype(np.int16)[:, None]
    fold = (strata.fold_m(x) * TEXELS_PER_M).astype(np.int16)
    swell = (strata.swell_m(x) * TEXELS_PER_M * 2).astype(np.int16)
    swell_share = (strata.swell_share(y) * 128).astype(np.int16)[:, None]

    spare_rows = -len(y) % _rows_per_tint(ctx)
    rock = np.empty((len(y) + spare_rows, len(x)), np.uint32)
    for first in range(0, len(y), _ROWS_AT_ONCE):
        rows = slice(first, min(first + _ROWS_AT_ONCE, len(y)))
        solid = (ctx.ground_rows < top + rows.stop).nonzero()[0]
        columns = slice(solid[0] // 2, solid[-1] // 2 + 1)
        places = swell_share[rows] * swell[columns]
        places >>= 8
        places -= fold[columns]
        places += height[rows]
        texels.take(places, mode="clip", out=rock[rows, columns])
    return rock


def _rows_per_tint(ctx: PaintContext) -> int:
    """The shade changes so slowly that a few rows can share theirs."""
    return max(1, int(4 * ctx.view.unit))


def _shade_by_depth(ctx: PaintContext, rock: Array, top: int) -> None:
    """Darkens the rock away from the surface, and on the side of a hill away from the sun."""
    view, (height, width), sharing = ctx.view, rock.shape, _rows_per_tint(ctx)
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
    tints = pygame.transform.smoothscale(tints, (width, height // sharing))
    side_by_side = surface_of(rock.reshape(-1, sharing * width))
    side_by_side.fblits([(tints, (n * width, 0)) for n in range(sharing)], pygame.BLEND_RGB_MULT)


def _trim(ctx: PaintContext, rock: Array, top: int) -> None:
    """Copies the pixels that lie wholly under the ground. The cover smooths the edge."""
    pixels, paired = words_of(ctx.surface)[top:], ctx.view.width // 2 * 2
    edge = (np.ceil(ctx.ground_rows) - top).clip(0, len(pixels)).astype(np.int16)

    # Pixels are copied in pairs where both are under the ground.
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


def _draw_cover(ctx: PaintContext, strata: Strata) -> None:
    """Turf and soil follow the original ground, so a crater cuts them and a mound buries them."""
    view, x, edge = ctx.view, ctx.columns_x, ctx.ground_rows
    original_y = ctx.picture.original_ground.heights_at(x)
    cover, soil = strata.cover_at(x, original_y)

    # Seen from afar the cover is kept a few pixels thick, and its fine ragged edge is dropped.
    slope = ctx.picture.ground.slopes_at(x, max(3.0, 2 / view.scale))
    slant = np.sqrt(1 + slope * slope)
    old_slope = np.minimum(np.abs(ctx.picture.original_ground.slopes_at(x, 12.0)), 1)
    thick = max(1.0, (1.6 / view.camera.zoom) ** 0.7) * (1 + 0.5 * old_slope)
    fine = smoothstep(view.camera.zoom, 0.4, 1.5)
    ragged = jagged_noise(x / 1.9, strata.salt + 6) * fine if fine else 0.0
    patchy = smooth_noise(x / 37, strata.salt + 7) * fine
    turf_rows = ctx.rows_of(original_y - thick * (_TURF_M + 0.8 * patchy + 0.7 * ragged))
    soil_m = _SOIL_M + 1.8 * smooth_noise(x / 23, strata.salt + 8) * fine + 0.25 * ragged
    soil_rows = ctx.rows_of(original_y - thick * soil_m)

    facing = (0.8 - 0.9 * slope * ctx.light.across) / slant  # The normal, against the light.
    shadow = in_256ths(np.clip(0.5 * (0.8 - facing), 0, 0.4))
    heaped = mixed(soil, pack(ctx.climate.sand), 60)
    cover = mixed(cover, _SHADOW, shadow)
    rim = np.where(edge > turf_rows, soil, cover)
    rim = mixed(rim, heaped, in_256ths(smoothstep(ctx.ground_y - original_y, 0.0, 0.6)))
    rim = mixed(rim, _SUNLIT, in_256ths(np.clip(0.75 * facing - 0.25, 0, 0.6)))
    bands = [
        (edge - _blades_m(ctx, original_y) * view.scale, rim),
        (edge + np.maximum(0.55 * view.scale * slant, 1.5), heaped),
        (ctx.rows_of(original_y), cover),
    ]
    if shading := smoothstep(view.camera.zoom, _SHADED_ZOOM, 1.4 * _SHADED_ZOOM) * view.scale:
        bands += [
            (turf_rows - (1.5 + 0.4 * patchy) * shading, mixed(cover, _SHADOW, 44)),
            (turf_rows, mixed(soil, _SHADOW, 70)),
            (turf_rows + 0.7 * shading, soil),
            (soil_rows, _UNDER_SOIL),
            (soil_rows + shading, CLEAR),
        ]
    else:
        bands += [(turf_rows, soil), (soil_rows, CLEAR)]
    paint_bands(ctx.surface, bands)


def _blades_m(ctx: PaintContext, original_y: Array) -> Array | float:
    """How high the grass stands, where it grows and the camera is close enough to tell."""
    close = smoothstep(ctx.view.scale, 3.0, 6.0)
    if not close or not ctx.climate.blades_m:
        return 0.0
    x = ctx.columns_x
    grows = (original_y > 6) & (original_y < 0.9 * ctx.climate.snow_line_m)
    grows &= ctx.picture.ground.burnt_at(x) == 0
    tufts = np.abs(jagged_noise(x / 0.4, 2)) * smoothstep(smooth_noise(x / 4, 3), -1.4, 0.8)
    blades_m: Array = ctx.climate.blades_m * close * tufts * grows
    return blades_m


def _draw_scorching(ctx: PaintContext) -> None:
    burnt = ctx.picture.ground.burnt_at(ctx.columns_x)
    marked = np.flatnonzero(burnt)
    if not len(marked):
        return
    columns = slice(marked[0], marked[-1] + 1)
    x, edge, burnt = ctx.columns_x[columns], ctx.ground_rows[columns], burnt[columns]
    reach = burnt * (1 + 0.22 * smooth_noise(x / 3.1, 1))
    reach *= max(ctx.view.scale, ctx.view.unit)
    depths_m, blackness = zip(*_SCORCH[:: 1 if ctx.view.scale > 3.5 else 2], strict=True)
    edges = [edge + depth_m * reach for depth_m in (0.0, *depths_m)]
    colours = [*pack(_CHAR, blackness), CLEAR]
    paint_bands(ctx.surface, list(zip(edges, colours, strict=True)), left=int(marked[0]))
