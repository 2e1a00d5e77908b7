"""The sea between the horizon and the action: rows of waves, and glints under the sun."""

import numpy as np

from viewer.flat.backdrop.distance import horizon_row, plane_at
from viewer.flat.backdrop.sky import far_sea_colours, light_column
from viewer.flat.context import PaintContext
from viewer.flat.ground.sea import waves
from viewer.gfx.bands import CLEAR, paint_bands
from viewer.gfx.colours import blend, pack, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import hashes
from viewer.gfx.strokes import paint_strokes
from viewer.picture.light import Light

_WAVE_DISTANCES = (0.42, 0.2, 0.07)
_GLINT_ROWS, _GLINTS_PER_ROW = 20, 16
_GLINT_DISTANCES = np.geomspace(0.1, 9.0, _GLINT_ROWS)
_GLINT_PITCH = 130  # In 1080p pixels, at the least.
_GLINT_REPEAT = 61
_PATH_GLINTS = 7
_GLINT_RANDOM = hashes(np.arange(_GLINT_ROWS * _GLINT_REPEAT), 4)
_PATH_RANDOM = hashes(np.arange(_GLINT_ROWS * _PATH_GLINTS), 4, 1).reshape(4, _GLINT_ROWS, -1)


def draw_open_sea(ctx: PaintContext, hidden_rows: Array) -> None:
    """`hidden_rows` is where land starts to cover it, in each column."""
    if ctx.detail.extras and ctx.view.camera.zoom > 0.4:
        _draw_waves(ctx, hidden_rows)
        _draw_glints(ctx, hidden_rows)


def _draw_waves(ctx: PaintContext, hidden_rows: Array) -> None:
    view = ctx.view
    planes = [plane_at(view, distance) for distance in _WAVE_DISTANCES]
    wet = np.flatnonzero(hidden_rows > planes[0].sea_row)
    if not len(wet):
        return
    columns = slice(wet[0], wet[-1] + 1)
    x = [ctx.columns_at(plane.scale)[columns] * 0.7 + 517 * n for n, plane in enumerate(planes)]
    shapes = waves(np.array(x), ctx.seconds * 0.8)
    strength = round(smoothstep(view.camera.zoom, 0.4, 1.4), 2)
    words = ctx.textures.cached(_wave_words, ctx.light, strength)
    bands = []
    for plane, shape, (foam, body) in zip(planes, shapes, words, strict=True):
        rise = ctx.air.swell_m * plane.scale
        crest = plane.sea_row - 1.3 * rise * shape
        bands += [(crest, foam), (crest + rise * np.maximum(shape - 0.15, 0), body)]
    bands.append((hidden_rows[columns], CLEAR))
    paint_bands(ctx.surface, bands, int(wet[0]), hidden_rows[columns])


def _wave_words(light: Light, strength: float) -> Array:
    colours = far_sea_colours(light, 1 / (1 + 3 * np.array(_WAVE_DISTANCES)))
    foam = pack(blend(colours, rgb("f0f8f8"), 0.6), 0.7 * strength)
    body = pack(colours * np.linspace(0.94, 0.86, len(colours))[:, None], 0.55 * strength)
    return np.array([foam, body]).T


def _draw_glints(ctx: PaintContext, hidden_rows: Array) -> None:
    """Glints blink all over the sea, and form a bright path below the sun or the moon."""
    view, light = ctx.view, ctx.light
    horizon = horizon_row(view)
    if hidden_rows.max() <= plane_at(view, _GLINT_DISTANCES[-1]).sea_row:
        return
    nearness = 1 / (1 + _GLINT_DISTANCES * view.camera.zoom)[:, None]
    scale = view.scale * nearness
    pitch_m = 2 ** np.ceil(np.log2(_GLINT_PITCH * view.width / 1920 / scale))
    cells = view.camera.x // pitch_m + np.arange(_GLINTS_PER_ROW) - _GLINTS_PER_ROW // 2
    places = cells.astype(np.intp) % _GLINT_REPEAT + _GLINT_REPEAT * np.arange(_GLINT_ROWS)[:, None]
    offset, *random = _GLINT_RANDOM.take(places, 1)
    columns = ((cells + offset) * pitch_m - view.camera.x) * scale + view.width / 2

    # The path has glints of its own, since it is fixed to the screen and not to the world.
    side = 2 * _PATH_RANDOM[0] - 1
    spread = (30 + 260 * nearness) * view.unit * side * np.abs(side)
    columns = np.hstack([columns, light_column(ctx) + spread])
    depth, phase, size = np.dstack([random, _PATH_RANDOM[1:]])
    path = (1 - light.overcast) * smoothstep(light.height, -0.12, 0.0) * (1 - 0.6 * light.height)
    strength = np.repeat(
        [0.34 * (1 - light.fog_level), 0.95 * path], [_GLINTS_PER_ROW, _PATH_GLINTS]
    )

    rows = horizon + (ctx.sea_row - horizon) * nearness * (1 - 0.16 * depth)
    alphas = strength * np.maximum(np.sin(ctx.seconds * (1 + size) + 7 * phase), 0)
    alphas *= smoothstep(view.camera.zoom, 0.4, 1.2)
    half = (4 + 26 * nearness) * (0.4 + size) * view.unit
    ground = hidden_rows.take(columns.astype(int), mode="clip")
    shown = (alphas > 0.05) & (rows < ground)
    ends = np.array([columns - half, rows, columns + half, rows])[:, shown]
    widths = np.broadcast_to((0.9 + 1.2 * nearness) * view.unit, rows.shape)[shown]
    paint_strokes(ctx.surface, ends, widths, pack(rgb("fffbe8")), alphas[shown])
