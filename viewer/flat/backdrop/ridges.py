"""Ranges behind the action, each paler than the one before it.

They echo the map: high behind its hills, and sunk out of sight behind its open sea.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.flat.backdrop.distance import plane_at
from viewer.flat.climates import SNOW, Climate
from viewer.flat.frame import Frame
from viewer.flat.light import Light
from viewer.gfx.bands import CLEAR, Band, paint_bands
from viewer.gfx.colours import blend, pack, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import hashed, jagged_noise, smooth_noise
from viewer.gfx.pixels import tint_rows


@dataclass(frozen=True, eq=False)
class Ridge:
    distance: float
    height_m: float
    span_m: float  # From one summit to the next, roughly.
    haze: float
    jagged: bool  # Mountains, and not foothills.
    snowy: float  # Against the climate's `ridge_snow`: the two together must pass 1.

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
class Outline:
    """Some ranges as this picture sees them. Below `hidden_rows` nearer land covers them."""

    bands: list[Band]
    hidden_rows: Array
    mist_rows: tuple[float, float, float] | None  # Where it starts, is thickest and ends.


def outline_ridges(frame: Frame) -> tuple[Outline, Outline, Array]:
    """The foothills, the mountains, and in each column the row below which all is land."""
    share = _land_at(frame, frame.columns_x, _SHORE_BLUR_M, _SHARE).astype(np.float32)
    shore = smoothstep(share, 0.3, 0.75)
    ridges = RIDGES[: frame.detail.ridges]
    foothills, hidden_rows = _outline(frame, ridges[:2], shore, frame.hidden_rows)
    mountains, hidden_rows = _outline(frame, ridges[2:], shore, hidden_rows)
    return foothills, mountains, hidden_rows


def draw_ridges(frame: Frame, outline: Outline) -> None:
    if outline.bands:
        paint_bands(frame.surface, outline.bands, hidden_rows=outline.hidden_rows)
    if stops := outline.mist_rows:
        first = max(0, int(stops[0]))
        rows = np.arange(first, int(min(outline.hidden_rows.max() + 1, stops[2])))
        thickness = smoothstep(np.interp(rows, stops, (0, 1, 0)))
        tint_rows(frame.surface, first, pack(frame.light.horizon, 0.42 * thickness))


def _outline(
    frame: Frame, ridges: Sequence[Ridge], shore: Array, hidden_rows: Array
) -> tuple[Outline, Array]:
    """Also gives `hidden_rows` for whatever lies behind these in turn."""
    bands: list[Band] = []
    mist_rows, behind = None, hidden_rows
    for ridge in ridges:
        plane = plane_at(frame.view, ridge.distance)
        lines_m = _lines_m(frame, ridge, frame.columns_at(plane.scale))

        # From afar a range would tower over the map itself, so it sinks as the camera backs off.
        scale = plane.scale * (0.4 + 0.6 * smoothstep(frame.view.camera.zoom, 0.1, 1.2))
        crest, shade, snow = plane.sea_row - np.maximum(lines_m, 0) * scale

        if ridge.jagged and not mist_rows:
            top = plane.sea_row - 0.7 * ridge.height_m * scale
            mist_rows = (top, plane.sea_row, (plane.sea_row + frame.sea_row) / 2)

        # Behind dry land, a plain runs from its foot up to the next range, or to the action.
        plain = shore * (lines_m[0] / (0.3 * ridge.height_m)).clip(0, 1)
        foot = (
            plane.sea_row + (plane_at(frame.view, _NEARER[ridge]).sea_row - plane.sea_row) * plain
        )
        if (crest >= np.minimum(foot, behind)).all():
            continue
        standing = crest < foot
        edges = np.array([crest, np.minimum(snow, shade), shade, snow, foot])
        edges[:, ~standing] = np.inf
        if bands:
            np.minimum(edges, bands[0][0], out=edges)
        words = [*frame.under_this_light(_face_words, ridge), CLEAR]
        pairs = _WITH_SNOW if ridge.snow_share(frame.climate) else _WITHOUT_SNOW
        bands = [(edges[edge], words[face]) for edge, face in pairs] + bands
        covers = standing & (foot >= np.minimum(behind, frame.sea_row - 0.01))
        behind = np.where(covers, np.minimum(behind, crest + 1), behind)
    return Outline(bands, hidden_rows, mist_rows), behind


def _face_words(light: Light, climate: Climate, ridge: Ridge) -> Array:
    """Lit snow, lit rock, shaded snow and shaded rock."""
    sunny = blend(climate.ridge, rgb("f4ecc0"), 0.2)
    faces = np.array([SNOW, sunny, SNOW * (0.9, 0.93, 0.98), climate.ridge * 0.9])
    faces[:2] = blend(faces[:2], faces[2:], 0.6 * light.gloom)  # A dull sky casts no shadow.
    faces = blend(faces, light.zenith, 0.45 * light.dusk)
    faces *= (1 - 0.3 * light.night - 0.15 * light.dusk) * (1 - 0.12 * light.gloom)
    air = blend(blend(light.horizon, light.middle, 0.6), light.zenith, 0.25 * light.dusk) * 0.95
    air = blend(air, light.horizon * 0.9, 0.4 * climate.mesa)  # Dry air is not blue.
    air = blend(air, blend(light.horizon, light.middle, 0.5), light.murk)
    clear = (1 - 0.75 * light.murk) ** (0.2 + 0.5 * ridge.distance)
    hazes = 1 - clear * (1 - ridge.haze * np.array([0.35, 1, 0.45, 1]))  # Snow shines through.
    return pack(np.minimum(blend(faces, air, hazes), 248))


def _lines_m(frame: Frame, ridge: Ridge, x: Array) -> Array:
    """The heights of the crest, of the top of the shade and of the snow line at each place."""
    step_m = ridge.span_m / _POINTS_PER_SPAN
    stretch_m = step_m * _STRETCH_POINTS
    numbers = range(int(x[0] // stretch_m), int(x[-1] // stretch_m) + 1)
    slide = round(min(max(frame.light.across * 5, -1), 1), 2)
    key = (ridge, frame.seed, frame.climate.name, frame.moment.scene.setup.terrain.digest(), slide)
    stretches = [
        frame.textures.get((key, number), partial(_stretch, frame, ridge, slide, number))
        for number in numbers
    ]
    points = stretches[0] if len(stretches) == 1 else np.concatenate(stretches, -1)
    places = (x / step_m - numbers[0] * _STRETCH_POINTS).astype(np.float32)
    point = places.astype(np.intp)
    heights_m, rises_m = points.take(point, -1, mode="clip")
    lines_m: Array = heights_m + rises_m * (places - np.floor(places))
    return lines_m


def _stretch(frame: Frame, ridge: Ridge, slide: float, number: int) -> Array:
    """The three lines at each point, and then how far each rises to the next point."""
    x = (
        (number * _STRETCH_POINTS + np.arange(_STRETCH_POINTS + 1))
        * ridge.span_m
        / _POINTS_PER_SPAN
    )
    salt = frame.seed + round(ridge.distance * 50)
    heights_m = _heights_m(frame, ridge, x, salt)
    gullies = jagged_noise(x / ridge.span_m * 15, salt + 7)

    # The lit faces are what the same outline leaves bare when it is slid away from the light.
    # Only its main summits count, or the light would fall in small, loose patches.
    bulk_m, slid_m = (
        _heights_m(frame, ridge, x + shift * ridge.span_m * slide, salt, 2) for shift in (0, 0.2)
    )
    lit_m = np.maximum(bulk_m - slid_m, 0) * (2.6 + 0.4 * gullies * ridge.jagged)
    snow_share = ridge.snow_share(frame.climate)
    snow_m = heights_m
    if snow_share > 0:
        snow_m = ridge.height_m * (1.2 - 1.3 * snow_share + 0.05 * gullies) - 0.15 * heights_m
    crest_m = heights_m
    if not ridge.jagged:  # Woods stand along the foothills.
        crowns = (np.arange(len(x)) % 2) * (0.5 + 0.5 * hashed(np.rint(x), salt))
        wooded = smoothstep(smooth_noise(x / ridge.span_m * 3, salt + 8), -0.3, 0.3) * smoothstep(
            heights_m, 4, 20
        )
        crest_m = heights_m + frame.climate.woods_m * wooded * (0.45 + 0.55 * crowns)
    shade_m = np.where(lit_m > 0, heights_m - lit_m, crest_m)
    lines_m = np.array([crest_m, shade_m, snow_m if snow_share else crest_m], np.float32)
    return np.array([lines_m[:, :-1], np.diff(lines_m)])


def _heights_m(frame: Frame, ridge: Ridge, x: Array, salt: int, octaves: int = 4) -> Array:
    line = jagged_noise if ridge.jagged else smooth_noise
    along = x / ridge.span_m
    shape = 0.62 + 0.36 * line(along * 1.4, salt)
    for octave in range(1, octaves - round(frame.climate.mesa)):
        shape += 0.3 * 0.42**octave * line(along * 1.4 * 2.7**octave, salt + octave)
    if frame.climate.mesa and ridge.jagged:
        steps = np.floor(shape * 3.5) + smoothstep(shape * 3.5 % 1, 0.3, 0.7)
        shape += (steps / 3.5 - shape) * 0.85 * frame.climate.mesa

    share, level_m = (_land_at(frame, x, 1.6 * ridge.span_m, row) for row in (_SHARE, _LEVEL))
    if ridge is RIDGES[-1]:  # Far enough off to be another coast.
        share = np.maximum(share, 0.75 * smoothstep(smooth_noise(along / 1.8, salt + 9), -0.2, 0.8))
    heights_m: Array = ridge.height_m * (shape * share - 0.16 * (1 - share)) + level_m * share
    return heights_m


def _land_at(frame: Frame, x: Array, blur_m: float, row: int) -> Array:
    key = ("land", frame.moment.scene.setup.terrain.digest(), blur_m)
    land = frame.textures.get(key, lambda: _land(frame, blur_m))
    values: Array = np.interp(x, np.arange(land.shape[1]) * _LAND_STEP_M, land[row])
    return values


def _land(frame: Frame, blur_m: float) -> Array:
    """Along the map, blurred: how much of it is land, and how high that stands."""
    heights = frame.first_ground.heights[:: int(_LAND_STEP_M / SPACING_M)]
    reach = int(blur_m / _LAND_STEP_M)
    window = np.hanning(2 * reach + 1) / reach
    share, level_m = (
        np.convolve(np.pad(row, reach, "edge"), window, "valid")
        for row in (1.0 * (heights > 0), np.maximum(heights, 0))
    )
    return np.array([np.sin(share * np.pi / 2), 0.9 * level_m])
