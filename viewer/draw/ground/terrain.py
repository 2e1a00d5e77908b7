"""Cookie-cutter terrain: the visible part of the slab, trimmed to the line of the ground."""

import numpy as np
import pygame
from pygame import Surface

from viewer.draw.frame import Frame
from viewer.draw.ground.slab import FOLD_M, Slab, make_slab
from viewer.draw.ground.stones import scatter_stones
from viewer.draw.paint.bands import CLEAR, paint_bands
from viewer.draw.paint.noise import Array, mottle, smoothstep, wander, zigzag
from viewer.draw.paint.pixels import (
    gradient,
    in_256ths,
    mixed,
    pack,
    rgb,
    surface_of,
    words_of,
)

_TURF_M = 6.0
_SOIL_M = 13.0

_STEPS_PER_ROW = 4  # The rock is sampled this finely, so that its layers glide in a slow pan.
_ROWS_AT_ONCE = 32  # Few enough to stay in the processor's cache.
_SHADE_PIXELS = 12

_SUNLIT, _SHADOW, _CHAR, _ASH = (
    pack(rgb(text)) for text in ("f8f4c8", "16283c", "1c1719", "3a2c28")
)
_UNDER_SOIL = pack(rgb("140c10"), 0.22)

# What the rock is multiplied by, from the sunlit surface to far below it.
_DEPTH_TINTS = pack(
    gradient(np.arange(256), (0, 110, 255), [rgb("ffffff"), rgb("a8a0ac"), rgb("3c3c58")])
)


def draw_terrain(frame: Frame) -> None:
    top = max(0, int(frame.ground_rows.min()))
    if top >= frame.view.height:
        return
    key = ("slab", frame.climate.name, frame.seed)
    slab = frame.textures.get(key, lambda: make_slab(frame.climate, frame.seed))
    rock = _rock(frame, slab, top)
    if frame.detail.ornament:
        sheet = surface_of(rock)
        scatter_stones(frame, sheet, top)
        _shade_by_depth(frame, sheet, top)
    _trim(frame, rock, top)
    _draw_cover(frame, slab)


def _rock(frame: Frame, slab: Slab, top: int) -> Array:
    """The slab's rock behind every row from `top` down, wherever there is ground to show it."""
    view, x = frame.view, frame.columns_x
    steps_per_m = view.scale * _STEPS_PER_ROW
    y = view.to_world(0, top + 0.5)[1] - np.arange(view.height - top) / view.scale
    fold_m = slab.fold_m(x)
    highest_m, lowest_m = y[0] - fold_m.min() + FOLD_M / 10, y[-1] - fold_m.max() - FOLD_M / 10
    highest_m = np.ceil(highest_m * steps_per_m) / steps_per_m
    texels = slab.rock_at(np.arange(highest_m, lowest_m, -1 / steps_per_m), 1 / view.scale)

    # In 256ths of a step.
    down = ((highest_m - y) * steps_per_m * 256).astype(np.int32)[:, None]
    fold = (fold_m * steps_per_m * 256).astype(np.int32)
    swell = (slab.swell_m(x) * steps_per_m * 2).astype(np.int32)
    swell_share = (slab.swell_share(y) * 128).astype(np.int32)[:, None]

    rock = np.empty((len(y), view.width), np.uint32)
    for first in range(0, len(y), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        solid = np.flatnonzero(frame.ground_rows < top + rows.stop)
        columns = slice(solid[0], solid[-1] + 1)
        steps = swell_share[rows] * swell[columns]
        steps += fold[columns]
        steps += down[rows]
        steps >>= 8
        rock[rows, columns] = texels.take(steps, mode="clip")
    return rock


def _shade_by_depth(frame: Frame, sheet: Surface, top: int) -> None:
    """Darkens the rock away from the surface, and on the side of a hill away from the sun."""
    view = frame.view
    columns, rows = (size // _SHADE_PIXELS + 2 for size in sheet.size)
    x = view.bounds[0] + np.linspace(0, sheet.width, columns) / view.scale
    y = view.to_world(0, top)[1] - np.linspace(0, sheet.height, rows) / view.scale
    around = frame.first_ground.heights_at(x + np.linspace(-60, 60, 7)[:, None])
    depth_m = np.maximum(around.mean(axis=0) - y[:, None], 0)
    shade = 255 * depth_m / (depth_m + 105)
    shade += 16 * smoothstep(0.3, 1.0, view.camera.zoom) * mottle(x / 60, y / 26, frame.seed)
    shade += 24 * np.clip((around[-1] - around[0]) / 60 * frame.light.across, -1, 1)
    tints = surface_of(_DEPTH_TINTS.take(shade.astype(np.intp), mode="clip"))
    tints = pygame.transform.smoothscale(tints, sheet.size)
    sheet.blit(tints, (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def _trim(frame: Frame, rock: Array, top: int) -> None:
    """Copies the pixels that lie wholly under the ground. The cover smooths the edge."""
    pixels = words_of(frame.surface)[top:]
    edge = np.clip(np.ceil(frame.ground_rows) - top, 0, len(rock)).astype(np.int16)
    whole = int(edge.max())
    under = np.arange(whole, dtype=np.int16)[:, None] >= edge
    np.copyto(pixels[:whole], rock[:whole], where=under)
    pixels[whole:] = rock[whole:]


def _draw_cover(frame: Frame, slab: Slab) -> None:
    """Turf and soil lie where the ground first was, so a crater cuts through them to the rock."""
    view, x, y, edge = frame.view, frame.columns_x, frame.ground_y, frame.ground_rows
    first_y = frame.first_ground.heights_at(x)
    cover, soil = slab.cover_at(x, first_y)
    burnt = frame.ground.burnt_at(x)

    # Seen from afar the cover is kept a few pixels thick, and its fine ragged edge is dropped.
    slope = frame.ground.slopes_at(x, max(3.0, 2 / view.scale))
    slant = np.sqrt(1 + slope * slope)
    thick = max(1.0, 0.7 / view.camera.zoom) * np.minimum(slant, 1.4)
    fine = smoothstep(0.4, 1.5, view.camera.zoom)
    ragged = zigzag(x / 3.1, slab.salt + 6) * fine if fine else 0.0
    patchy = wander(x / 37, slab.salt + 7)
    turf_m = thick * (_TURF_M + 1.3 * patchy + 1.1 * ragged)
    soil_m = thick * (_SOIL_M + 2.6 * wander(x / 23, slab.salt + 8) + 0.4 * ragged)
    turf_rows = frame.rows_of(first_y - turf_m)
    soil_rows = frame.rows_of(first_y - soil_m)

    # Whatever stands above the first ground was heaped there, and is bare earth.
    bare = in_256ths(np.maximum(smoothstep(0.3, 2.0, y - first_y), 0.8 * burnt))
    cover = mixed(cover, mixed(soil, _ASH, in_256ths(0.3 * burnt)), bare)

    facing = (0.8 - 0.9 * slope * frame.light.across) / slant  # The normal, against the light.
    shadow = np.clip(0.5 * (0.8 - facing), 0, 0.4)
    cover = mixed(cover, _SHADOW, in_256ths(shadow))
    rim = mixed(cover, _SUNLIT, in_256ths(np.clip(0.75 * facing - 0.25, 0, 0.6)))
    rim = mixed(rim, _CHAR, in_256ths(0.92 * burnt))
    rim_rows = edge + np.maximum((0.7 + burnt * (0.7 + 0.4 * ragged)) * view.scale * slant, 1.5)
    paint_bands(
        frame.surface,
        [
            (edge, rim),
            (rim_rows, cover),
            (turf_rows - (2.6 + 0.7 * patchy) * view.scale, mixed(cover, _SHADOW, np.uint32(44))),
            (turf_rows, mixed(soil, _SHADOW, np.uint32(70))),
            (turf_rows + 1.2 * view.scale, soil),
            (soil_rows, _UNDER_SOIL),
            (np.maximum(soil_rows + 1.6 * view.scale, rim_rows + 2.2 * view.scale * burnt), CLEAR),
        ],
    )
