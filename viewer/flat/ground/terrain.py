"""The terrain: rock, and over it the soil, turf and burn marks that give it a smooth edge."""

import numpy as np

from viewer.flat.context import PaintContext
from viewer.flat.ground.rock import draw_rock
from viewer.flat.ground.stones import scatter_stones
from viewer.flat.ground.strata import Strata, make_strata
from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import in_256ths, mixed, pack, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import jagged_noise, smooth_noise

_TURF_M = 3.8
_SOIL_M = 7.6
_SHADED_ZOOM = 1.9  # From farther off, the shadows under turf and soil are too thin to see.

_SUNLIT, _SHADOW = pack(rgb("f8f4c8")), pack(rgb("16283c"))
_UNDER_SOIL = pack(rgb("140c10"), 0.22)

# Scorching fades into the ground in steps: how deep each reaches, and how black it is.
_SCORCH_DEPTHS_M = [1.0, 1.9, 3.2, 4.6]
_SCORCH_WORDS = pack(rgb("171214"), (0.74, 0.52, 0.3, 0.13))


def draw_terrain(ctx: PaintContext) -> None:
    top = max(0, int(ctx.ground_rows.min()))
    if top >= ctx.view.height:
        return
    strata = ctx.textures.cached(make_strata, ctx.climate, ctx.picture.seed)
    draw_rock(ctx, strata, top)
    if ctx.detail.extras:
        scatter_stones(ctx)
    _draw_cover(ctx, strata)
    _draw_scorching(ctx)


def _draw_cover(ctx: PaintContext, strata: Strata) -> None:
    """Turf and soil follow the original ground, so a crater cuts them and a mound buries them."""
    view, x, edge = ctx.view, ctx.columns_x, ctx.ground_rows
    original_y = ctx.picture.original_ground.heights_at(x)
    cover, soil, heaped = strata.cover_at(x, original_y)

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
    shadow = in_256ths((0.4 - 0.5 * facing).clip(0, 0.4))
    cover = mixed(cover, _SHADOW, shadow)
    rim = np.where(edge > turf_rows, soil, cover)
    rim = mixed(rim, heaped, in_256ths(smoothstep(ctx.ground_y - original_y, 0.0, 0.6)))
    rim = mixed(rim, _SUNLIT, in_256ths((0.75 * facing - 0.25).clip(0, 0.6)))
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
    every = 1 if ctx.view.scale > 3.5 else 2
    edges = [edge, *(edge + depth_m * reach for depth_m in _SCORCH_DEPTHS_M[::every])]
    colours = [*_SCORCH_WORDS[::every], CLEAR]
    paint_bands(ctx.surface, list(zip(edges, colours, strict=True)), left=int(marked[0]))
