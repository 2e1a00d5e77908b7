"""Ranges behind the action, each paler than the one before it.

Their height follows the map: they are high behind its hills, and absent behind its open sea.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.flat.backdrop.distance import plane_at
from viewer.flat.context import PaintContext
from viewer.gfx.bands import CLEAR, Band, paint_bands
from viewer.gfx.colours import blend, pack, rgb
from viewer.gfx.maths import Array, ease, interpolated, smoothstep
from viewer.gfx.noise import hashed, jagged_noise, smooth_noise
from viewer.gfx.pixels import tint_rows
from viewer.picture.climates import SNOW, Climate
from viewer.picture.light import Light


@dataclass(frozen=True, eq=False)
class Ridge:
    distance: float
    height_m: float
    span_m: float  # From one summit to the next, roughly.
    haze: float
    jagged: bool  # Mountains, and not foothills.
    snowy: float  # It has snow if this plus the climate's `ridge_snow` is over 1.

    def snow_share(self, climate: Climate) -> float:
        return max(climate.ridge_snow + self.snowy - 1, 0.0)


# The nearest first.
RIDGES = (
    Ridge(distance=0.3, height_m=42, span_m=260, haze=0.4, jagged=False, snowy=0.0),
    Ridge(distance=0.9, height_m=165, span_m=460, haze=0.56, jagged=False, snowy=0.0),
    Ridge(distance=2.1, height_m=440, span_m=800, haze=0.69, jagged=True, snowy=0.63),
    Ridge(distance=4.6, height_m=1400, span_m=2000, haze=0.8, jagged=True, snowy=1.0),
)

_NEARER = dict(zip(RIDGES, [0.0, *(ridge.distance for ridge in RIDGES)], strict=False))

# A range's bands, as the number of an edge and of the face below it.
_WITH_SNOW = ((0, 0), (1, 1), (2, 2), (3, 3), (4, 4))
_WITHOUT_SNOW = ((0, 1), (2, 3), (4, 4))

_SHARE, _LEVEL = range(2)  # The rows of `_land`.
_LAND_STEP_M = 64.0
_SHORE_BLUR_M = 250.0
_POINTS_PER_SPAN = 128
_STRETCH_POINTS = 1024  # A range is worked out, and kept, this many points at a time.


@dataclass(frozen=True)
class RidgeOutline:
    """Some ranges in pixels. Below `hidden_rows` nearer land covers them."""

    bands: list[Band]
    hidden_rows: Array
    mist_rows: tuple[float, float, float] | None  # Where it starts, is thickest and ends.


def outline_ridges(ctx: PaintContext) -> tuple[RidgeOutline, RidgeOutline, Array]:
    """The foothills, the mountains, and in each column the row below which all is land."""
    shore = smoothstep(_land_at(ctx, ctx.columns_x, _SHORE_BLUR_M, _SHARE), 0.3, 0.75)
    ridges = RIDGES[: ctx.detail.ridges]
    lowest = min(ctx.sea_row + 4 * ctx.view.scale, ctx.view.height)
    hidden_rows = np.minimum(ctx.ground_rows + 1, lowest, dtype=np.float32)
    foothills, hidden_rows = _outline(ctx, ridges[:2], shore, hidden_rows)
    mountains, hidden_rows = _outline(ctx, ridges[2:], shore, hidden_rows)
    return foothills, mountains, hidden_rows


def draw_ridges(ctx: PaintContext, outline: RidgeOutline) -> None:
    if outline.bands:
        paint_bands(ctx.surface, outline.bands, hidden_rows=outline.hidden_rows)
    if stops := outline.mist_rows:
        first = max(0, int(stops[0]))
        rows = np.arange(first, int(min(outline.hidden_rows.max() + 1, stops[2])))
        thickness = ease(np.interp(rows, stops, (0, 1, 0)))
        tint_rows(ctx.surface, first, pack(ctx.light.horizon, 0.42 * thickness))


def _outline(
    ctx: PaintContext, ridges: Sequence[Ridge], shore: Array, hidden_rows: Array
) -> tuple[RidgeOutline, Array]:
    """Also gives `hidden_rows` for whatever lies behind these in turn."""
    bands: list[Band] = []
    mist_rows, behind = None, hidden_rows
    # From afar a range would tower over the map itself, so it sinks as the camera backs off.
    sinking = 0.4 + 0.6 * smoothstep(ctx.view.camera.zoom, 0.1, 1.2)
    for ridge in ridges:
        plane = plane_at(ctx.view, ridge.distance)
        lines_m = _lines_m(ctx, ridge, ctx.columns_at(plane.scale))
        scale = plane.scale * sinking
        crest, shade, snow = plane.sea_row - np.maximum(lines_m, 0) * scale

        if ridge.jagged and not mist_rows:
            top = plane.sea_row - 0.7 * ridge.height_m * scale
            mist_rows = (top, plane.sea_row, (plane.sea_row + ctx.sea_row) / 2)

        # Behind dry land, a plain runs from its foot up to the next range, or to the action.
        plain = shore * (lines_m[0] / (0.3 * ridge.height_m)).clip(0, 1)
        nearer_row = plane_at(ctx.view, _NEARER[ridge]).sea_row
        foot = plane.sea_row + (nearer_row - plane.sea_row) * plain
        if (crest >= np.minimum(foot, behind)).all():
            continue
        standing = crest < foot
        edges = np.array([crest, np.minimum(snow, shade), shade, snow, foot])
        if not standing.all():
            edges[:, ~standing] = np.inf
        if bands:
            np.minimum(edges, bands[0][0], out=edges)
        words = [*ctx.textures.cached(_face_words, ctx.light, ridge), CLEAR]
        pairs = _WITH_SNOW if ridge.snow_share(ctx.climate) else _WITHOUT_SNOW
        bands = [(edges[edge], words[face]) for edge, face in pairs] + bands
        covers = standing & (foot >= np.minimum(behind, ctx.sea_row - 0.01))
        behind = np.where(covers, np.minimum(behind, crest + 1), behind)
    return RidgeOutline(bands, hidden_rows, mist_rows), behind


def _face_words(light: Light, ridge: Ridge) -> Array:
    """Lit snow, lit rock, shaded snow and shaded rock."""
    sunny = blend(light.climate.ridge, rgb("f4ecc0"), 0.2)
    faces = np.array([SNOW, sunny, SNOW * (0.9, 0.93, 0.98), light.climate.ridge * 0.9])
    faces[:2] = blend(faces[:2], faces[2:], 0.6 * light.overcast)  # A dull sky casts no shadow.
    faces = blend(faces, light.zenith, 0.45 * light.dusk)
    faces *= (1 - 0.3 * light.night - 0.15 * light.dusk) * (1 - 0.12 * light.overcast)
    air = blend(blend(light.horizon, light.middle, 0.6), light.zenith, 0.25 * light.dusk) * 0.95
    air = blend(air, light.horizon * 0.9, 0.4 * light.climate.mesa)  # Dry air is not blue.
    air = blend(air, blend(light.horizon, light.middle, 0.5), light.fog_level)
    clear = (1 - 0.75 * light.fog_level) ** (0.2 + 0.5 * ridge.distance)
    hazes = 1 - clear * (1 - ridge.haze * np.array([0.35, 1, 0.45, 1]))  # Snow shines through.
    return pack(np.minimum(blend(faces, air, hazes), 248))


def _lines_m(ctx: PaintContext, ridge: Ridge, x: Array) -> Array:
    """The heights of the crest, of the top of the shade and of the snow line at each place."""
    step_m = ridge.span_m / _POINTS_PER_SPAN
    stretch_m = step_m * _STRETCH_POINTS
    numbers = range(int(x[0] // stretch_m), int((x[-1] + 2 * step_m) // stretch_m) + 1)
    slide = round(min(max(ctx.light.across * 5, -1), 1), 2)
    key = (ridge, ctx.picture.seed, ctx.climate.name, ctx.picture.original_ground.digest, slide)

    def joined() -> Array:
        stretches = ctx.textures.get_each(key, numbers, partial(_stretch, ctx, ridge, slide))
        return np.concatenate(stretches, -1)

    return interpolated(ctx.textures.get((key, numbers), joined), x, step_m, numbers[0] * stretch_m)


def _stretch(ctx: PaintContext, ridge: Ridge, slide: float, number: int) -> Array:
    """The three lines at each point."""
    points = number * _STRETCH_POINTS + np.arange(_STRETCH_POINTS)
    x = points * ridge.span_m / _POINTS_PER_SPAN
    salt = ctx.picture.seed + round(ridge.distance * 50)
    heights_m = _heights_m(ctx, ridge, x, salt)
    gullies = jagged_noise(x / ridge.span_m * 15, salt + 7)

    # The lit faces are what a copy of the outline, slid away from the light, does not cover.
    # Only its main summits count, or the light would fall in small, loose patches.
    bulk_m, slid_m = (
        _heights_m(ctx, ridge, x + shift * ridge.span_m * slide, salt, 2) for shift in (0, 0.2)
    )
    lit_m = np.maximum(bulk_m - slid_m, 0) * (2.6 + 0.4 * gullies * ridge.jagged)
    snow_share = ridge.snow_share(ctx.climate)
    snow_m = heights_m
    if snow_share > 0:
        snow_m = ridge.height_m * (1.2 - 1.3 * snow_share + 0.05 * gullies) - 0.15 * heights_m
    crest_m = heights_m
    if not ridge.jagged:  # Woods stand along the foothills.
        crowns = (np.arange(len(x)) % 2) * (0.5 + 0.5 * hashed(np.rint(x), salt))
        wooded = smoothstep(smooth_noise(x / ridge.span_m * 3, salt + 8), -0.3, 0.3)
        wooded = wooded * smoothstep(heights_m, 4, 20)
        crest_m = heights_m + ctx.climate.woods_m * wooded * (0.45 + 0.55 * crowns)
    shade_m = np.where(lit_m > 0, heights_m - lit_m, crest_m)
    return np.array([crest_m, shade_m, snow_m if snow_share else crest_m], np.float32)


def _heights_m(ctx: PaintContext, ridge: Ridge, x: Array, salt: int, octaves: int = 4) -> Array:
    line = jagged_noise if ridge.jagged else smooth_noise
    along = x / ridge.span_m
    shape = 0.62 + 0.36 * line(along * 1.4, salt)
    for octave in range(1, octaves - round(ctx.climate.mesa)):
        shape += 0.3 * 0.42**octave * line(along * 1.4 * 2.7**octave, salt + octave)
    if ctx.climate.mesa and ridge.jagged:
        steps = np.floor(shape * 3.5) + smoothstep(shape * 3.5 % 1, 0.3, 0.7)
        shape += (steps / 3.5 - shape) * 0.85 * ctx.climate.mesa

    share, level_m = (_land_at(ctx, x, 1.6 * ridge.span_m, row) for row in (_SHARE, _LEVEL))
    if ridge is RIDGES[-1]:  # The farthest range may also stand behind open sea.
        share = np.maximum(share, 0.75 * smoothstep(smooth_noise(along / 1.8, salt + 9), -0.2, 0.8))
    heights_m: Array = ridge.height_m * (shape * share - 0.16 * (1 - share)) + level_m * share
    return heights_m


def _land_at(ctx: PaintContext, x: Array, blur_m: float, row: int) -> Array:
    key = ("land", ctx.picture.original_ground.digest, blur_m)
    land = ctx.textures.get(key, lambda: _land(ctx, blur_m))
    return interpolated(land[row], x, _LAND_STEP_M)


def _land(ctx: PaintContext, blur_m: float) -> Array:
    """Along the map, blurred: how much of it is land, and how high that stands."""
    heights = ctx.picture.original_ground.heights[:: int(_LAND_STEP_M / SPACING_M)]
    reach = int(blur_m / _LAND_STEP_M)
    window = np.hanning(2 * reach + 1) / reach
    share, level_m = (
        np.convolve(np.pad(row, reach, "edge"), window, "valid")
        for row in (1.0 * (heights > 0), np.maximum(heights, 0))
    )
    return np.array([np.sin(share * np.pi / 2), 0.9 * level_m], np.float32)
