"""Cookie-cutter terrain: the visible part of the slab, trimmed to the line of the ground."""

import math

import numpy as np
import pygame

from viewer.flat.frame import Frame
from viewer.flat.ground.slab import FLOOR_M, FOLD_M, TEXELS_PER_M, Slab, make_slab
from viewer.flat.ground.stones import scatter_stones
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


def draw_terrain(frame: Frame) -> None:
    top = max(0, int(frame.ground_rows.min()))
    if top >= frame.view.height:
        return
    key = ("slab", frame.climate.name, frame.seed)
    slab = frame.textures.get(key, lambda: make_slab(frame.climate, frame.seed))
    rock = _rock(frame, slab, top)
    if frame.detail.ornament:
        _shade_by_depth(frame, rock, top)
    _trim(frame, rock, top)
    if frame.detail.ornament:
        scatter_stones(frame)
    _draw_cover(frame, slab)
    _draw_scorching(frame)


def _rock(frame: Frame, slab: Slab, top: int) -> Array:
    """The slab's rock from row `top` down, wherever there is ground to show it.

    The layers lie nearly level, so one texel serves two pixels side by side.
    """
    view, x = frame.view, frame.columns_x[::2]
    blur = round(1.25 ** round(math.log(max(1.3 * TEXELS_PER_M / view.scale, 1), 1.25)))
    blur = min(blur, _MAX_BLUR_TEXELS)
    texels = frame.textures.get(
        ("rock", frame.climate.name, slab.salt, blur), lambda: slab.rock(blur)
    )

    # In texels, all of which fit 16 bits.
    y = view.to_world(0, top + 0.5)[1] - np.arange(view.height - top) / view.scale
    height = ((np.maximum(y, FLOOR_M - FOLD_M) - FLOOR_M) * TEXELS_PER_M).astype(np.int16)[:, None]
    fold = (slab.fold_m(x) * TEXELS_PER_M).astype(np.int16)
    swell = (slab.swell_m(x) * TEXELS_PER_M * 2).astype(np.int16)
    swell_share = (slab.swell_share(y) * 128).astype(np.int16)[:, None]

    spare_rows = -len(y) % _rows_per_tint(frame)
    rock = np.empty((len(y) + spare_rows, len(x)), np.uint32)
    for first in range(0, len(y), _ROWS_AT_ONCE):
        rows = slice(first, min(first + _ROWS_AT_ONCE, len(y)))
        solid = (frame.ground_rows < top + rows.stop).nonzero()[0]
        columns = slice(solid[0] // 2, solid[-1] // 2 + 1)
        places = swell_share[rows] * swell[columns]
        places >>= 8
        places -= fold[columns]
        places += height[rows]
        texels.take(places, mode="clip", out=rock[rows, columns])
    return rock


def _rows_per_tint(frame: Frame) -> int:
    """The shade changes so slowly that a few rows can share theirs."""
    return max(1, int(4 * frame.view.unit))


def _shade_by_depth(frame: Frame, rock: Array, top: int) -> None:
    """Darkens the rock away from the surface, and on the side of a hill away from the sun."""
    view, (height, width), sharing = frame.view, rock.shape, _rows_per_tint(frame)
    columns, rows = width // _SHADE_TEXELS + 2, height // _SHADE_TEXELS + 2
    x = view.bounds[0] + np.arange(columns) * (2 * width / (columns - 1) / view.scale)
    first_y = view.to_world(0, top + (sharing - 1) / 2)[1]
    y = first_y - np.arange(rows) * (height / (rows - 1) / view.scale)
    around = frame.first_ground.heights_at(x + _AROUND_M * max(1, 1.2 / view.camera.zoom))
    level = around.mean(axis=0)
    depth_m = np.maximum(np.maximum(level, -0.8 * level) - y[:, None], 0)  # Water dims it too.
    shade = 255 * depth_m / (depth_m + max(105, 190 / view.camera.zoom))
    away = np.clip((around[-1] - around[0]) / 60 * frame.light.across, -1, 1)
    shade += 30 * away * np.exp(-depth_m / 70)
    tints = surface_of(_DEPTH_TINTS.take(shade.astype(np.intp), mode="clip"))
    tints = pygame.transform.smoothscale(tints, (width, height // sharing))
    side_by_side = surface_of(rock.reshape(-1, sharing * width))
    side_by_side.fblits([(tints, (n * width, 0)) for n in range(sharing)], pygame.BLEND_RGB_MULT)


def _trim(frame: Frame, rock: Array, top: int) -> None:
    """Copies the pixels that lie wholly under the ground. The cover smooths the edge."""
    pixels, paired = words_of(frame.surface)[top:], frame.view.width // 2 * 2
    edge = (np.ceil(frame.ground_rows) - top).clip(0, len(pixels)).astype(np.int16)

    # Two at a time, where both are under it.
    pairs, texels = pixels[:, :paired].view(np.uint64), rock[: len(pixels), : paired // 2]
    both = np.maximum(edge[:paired:2], edge[1::2])
    whole = int(both.max(initial=0))
    under = np.arange(whole, dtype=np.int16)[:, None] >= both
    np.multiply(texels[:whole], _TWICE, out=pairs[:whole], where=under)
    np.multiply(texels[whole:], _TWICE, out=pairs[whole:])

    # Then the few that are left: on slopes, and in the last column of an odd width.
    ends = np.append(both.repeat(2), len(pixels))[: len(edge)]
    columns, rows = expand_ranges(edge, ends - edge)
    pixels[rows, columns] = rock[rows, columns // 2]


def _draw_cover(frame: Frame, slab: Slab) -> None:
    """Turf and soil lie where the ground first was: a crater cuts them, and a mound buries them."""
    view, x, edge = frame.view, frame.columns_x, frame.ground_rows
    first_y = frame.first_ground.heights_at(x)
    cover, soil = slab.cover_at(x, first_y)

    # Seen from afar the cover is kept a few pixels thick, and its fine ragged edge is dropped.
    slope = frame.ground.slopes_at(x, max(3.0, 2 / view.scale))
    slant = np.sqrt(1 + slope * slope)
    first_slope = np.minimum(np.abs(frame.first_ground.slopes_at(x, 12.0)), 1)
    thick = max(1.0, (1.6 / view.camera.zoom) ** 0.7) * (1 + 0.5 * first_slope)
    fine = smoothstep(view.camera.zoom, 0.4, 1.5)
    ragged = jagged_noise(x / 1.9, slab.salt + 6) * fine if fine else 0.0
    patchy = smooth_noise(x / 37, slab.salt + 7) * fine
    turf_rows = frame.rows_of(first_y - thick * (_TURF_M + 0.8 * patchy + 0.7 * ragged))
    soil_m = _SOIL_M + 1.8 * smooth_noise(x / 23, slab.salt + 8) * fine + 0.25 * ragged
    soil_rows = frame.rows_of(first_y - thick * soil_m)

    facing = (0.8 - 0.9 * slope * frame.light.across) / slant  # The normal, against the light.
    shadow = in_256ths(np.clip(0.5 * (0.8 - facing), 0, 0.4))
    heaped = mixed(soil, pack(frame.climate.sand), 60)
    cover = mixed(cover, _SHADOW, shadow)
    rim = np.where(edge > turf_rows, soil, cover)
    rim = mixed(rim, heaped, in_256ths(smoothstep(frame.ground_y - first_y, 0.0, 0.6)))
    rim = mixed(rim, _SUNLIT, in_256ths(np.clip(0.75 * facing - 0.25, 0, 0.6)))
    bands = [
        (edge - _blades_m(frame, first_y) * view.scale, rim),
        (edge + np.maximum(0.55 * view.scale * slant, 1.5), heaped),
        (frame.rows_of(first_y), cover),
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
    paint_bands(frame.surface, bands)


def _blades_m(frame: Frame, first_y: Array) -> Array | float:
    """How high the grass stands, where it grows and the camera is close enough to tell."""
    close = smoothstep(frame.view.scale, 3.0, 6.0)
    if not close or not frame.climate.blades_m:
        return 0.0
    x = frame.columns_x
    grows = (first_y > 6) & (first_y < 0.9 * frame.climate.snow_line_m)
    grows &= frame.ground.burnt_at(x) == 0
    tufts = np.abs(jagged_noise(x / 0.4, 2)) * smoothstep(smooth_noise(x / 4, 3), -1.4, 0.8)
    blades_m: Array = frame.climate.blades_m * close * tufts * grows
    return blades_m


def _draw_scorching(frame: Frame) -> None:
    burnt = frame.ground.burnt_at(frame.columns_x)
    marked = np.flatnonzero(burnt)
    if not len(marked):
        return
    columns = slice(marked[0], marked[-1] + 1)
    x, edge, burnt = frame.columns_x[columns], frame.ground_rows[columns], burnt[columns]
    reach = burnt * (1 + 0.22 * smooth_noise(x / 3.1, 1))
    reach *= max(frame.view.scale, frame.view.unit)
    depths_m, blackness = zip(*_SCORCH[:: 1 if frame.view.scale > 3.5 else 2], strict=True)
    edges = [edge + depth_m * reach for depth_m in (0.0, *depths_m)]
    colours = [*pack(_CHAR, blackness), CLEAR]
    paint_bands(frame.surface, list(zip(edges, colours, strict=True)), left=int(marked[0]))
