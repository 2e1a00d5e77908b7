"""The water in front: it covers all that lies below sea level, flooded craters too."""

import numpy as np

from viewer.flat.context import PaintContext
from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import blend, gradient, pack, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import smooth_noise
from viewer.picture.light import Light

_FOAM = rgb("eef8f8")
_DEPTHS_M = (0, 45, 150)

# The water thickens in steps: the depth at which each starts, and its opacity.
_LAYERS = ((0.0, 0.5), (5.0, 0.56), (13.0, 0.6), (26.0, 0.63), (46.0, 0.66), (76.0, 0.7))


def water_colours(light: Light, depths_m: Array) -> Array:
    """The sea's own colour at each depth, made darker by dusk and greyer by cloud."""
    colours = gradient(depths_m, _DEPTHS_M, light.climate.sea)
    grey = colours.mean(axis=-1, keepdims=True) * np.array([0.72, 0.95, 1.05])
    colours = blend(colours, light.zenith * np.sqrt(grey / 150), 0.5 * light.dusk)
    return blend(colours, grey, 0.55 * light.overcast)


def waves(x: Array, seconds: float) -> Array:
    """The surface's shape, about one unit high: sharp crests that ride on a longer swell."""
    turns = np.array([x / 46 - seconds * 0.24, x / 19.5 + seconds * 0.3])
    long, short = (turns - np.floor(turns)).astype(np.float32) * (2 * np.pi)
    crests = 0.9 - 1.5 * np.abs(np.sin(long / 2)) + 0.22 * np.sin(short)
    shape: Array = crests * (0.8 + 0.35 * smooth_noise(x / 60 - seconds * 0.1, 3))
    return shape


def draw_sea(ctx: PaintContext) -> None:
    view = ctx.view
    wet = np.flatnonzero(ctx.ground_y < 0)
    if not len(wet) or ctx.sea_row - 4 * view.scale > view.height:
        return
    columns = slice(wet[0], wet[-1] + 1)
    x, bed_y, bed = ctx.columns_x[columns], ctx.ground_y[columns], ctx.ground_rows[columns]
    fine = smoothstep(view.camera.zoom, 0.25, 1.0)
    shape = waves(x, ctx.seconds) * fine
    crest = ctx.rows_of(shape * ctx.air.swell_m * smoothstep(-bed_y, 0.0, 7.0))
    surf = (1 - smoothstep(-bed_y, 0.5, 5.0)) * (0.7 + 0.3 * np.sin(ctx.seconds * 1.7))
    foam_rows = (0.22 + 0.55 * np.maximum(shape, 0) + 0.5 * surf) * view.scale + 0.6 * view.unit

    foam, bright, *layers = ctx.textures.cached(_layer_words, ctx.light)
    depths_m = np.array(_LAYERS)[1:, :1]
    drift = x / (14 + 1.3 * depths_m) + ctx.seconds * 0.15 * np.cos(depths_m) + 9 * depths_m
    deeper = ctx.rows_of(fine * (0.6 + 0.07 * depths_m) * smooth_noise(drift, 1) - depths_m)
    edges = [crest, crest + foam_rows, crest + foam_rows + 1.3 * view.scale, *deeper]
    bands = [*zip(np.minimum(edges, bed), [foam, bright, *layers], strict=True), (bed, CLEAR)]
    paint_bands(ctx.surface, bands, left=int(wet[0]))


def _layer_words(light: Light) -> Array:
    """Foam, the bright water just under it, and then each of _LAYERS."""
    depths_m, opacities = np.array(_LAYERS).T
    colours = water_colours(light, depths_m * 1.25)
    return np.hstack(
        [pack(blend(colours[0], _FOAM, (0.8, 0.2)), (0.92, 0.8)), pack(colours, opacities)]
    )
