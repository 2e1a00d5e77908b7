"""Ranges behind the action, each paler than the one before it.

They echo the map: high behind its hills, and sunk out of sight behind its open sea.
"""

from dataclasses import dataclass

import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.draw.backdrop.distance import plane_at
from viewer.draw.climates import SNOW
from viewer.draw.frame import Frame
from viewer.draw.paint.bands import CLEAR, paint_bands
from viewer.draw.paint.noise import Array, smoothstep, wander, zigzag
from viewer.draw.paint.pixels import blend, pack, rgb, wash


@dataclass(frozen=True)
class Ridge:
    distance: float
    height_m: float
    span_m: float  # From one summit to the next, roughly.
    haze: float
    jagged: bool


# The nearest first.
RIDGES = (
    Ridge(distance=0.8, height_m=130, span_m=330, haze=0.4, jagged=False),
    Ridge(distance=2.0, height_m=400, span_m=560, haze=0.56, jagged=True),
    Ridge(distance=4.6, height_m=1250, span_m=1300, haze=0.72, jagged=True),
)

_LAND_STEP_M = 64.0


def draw_ridge(frame: Frame, ridge: Ridge) -> None:
    light, climate = frame.light, frame.climate
    plane = plane_at(frame.view, ridge.distance)
    x = frame.columns_at(plane.scale)
    salt = frame.seed + round(ridge.distance * 50)

    # From afar the ranges would tower over the map itself, so they sink as the camera backs off.
    scale = plane.scale * (0.4 + 0.6 * smoothstep(0.1, 1.2, frame.view.camera.zoom))
    heights_m = _heights_m(frame, ridge, x, salt)
    crest = plane.sea_row - np.maximum(heights_m, 0) * scale
    if heights_m.max() <= 0 or crest.min() >= frame.hidden_row:
        return

    # The lit faces are what the same outline leaves bare when it is slid away from the light.
    slide_m = ridge.span_m * 0.2 * np.clip(light.across * 4, -1, 1)
    gullies = zigzag(x / ridge.span_m * 11, salt + 7) * ridge.height_m
    shade_m = np.minimum(heights_m, _heights_m(frame, ridge, x + slide_m, salt, 2))
    shade_m -= (heights_m - shade_m) * (1.1 + 0.8 * gullies / ridge.height_m * ridge.jagged)
    snow_line_m = ridge.height_m * (1.05 - climate.ridge_snow * (1.25 if ridge.haze > 0.6 else 0.9))
    snow_m = snow_line_m + 0.09 * gullies if climate.ridge_snow else heights_m
    shade, snow, foot = (
        plane.sea_row - np.maximum(line, 0) * scale for line in (shade_m, snow_m, 0 * x)
    )

    air = blend(light.horizon, light.middle, 0.62 * (1 - light.murk))
    haze = 1 - (1 - ridge.haze) * (1 - light.murk) ** (0.5 + 0.4 * ridge.distance)
    sunny = blend(climate.ridge, rgb("f4ecc0"), 0.24 * (1 - 0.7 * light.gloom))
    faces = np.array([SNOW, sunny, SNOW * np.array([0.72, 0.8, 0.92]), climate.ridge])
    lit_snow, lit_rock, shaded_snow, shaded_rock = pack(
        np.minimum(blend(faces * (1 - 0.45 * light.night), air, haze), 248)
    )
    bands = [
        (crest, lit_snow),
        (np.minimum(snow, shade), lit_rock),
        (shade, shaded_snow),
        (snow, shaded_rock),
        (foot, CLEAR),
    ]
    paint_bands(frame.surface, bands, end_row=frame.hidden_row)
    _draw_mist(frame, plane.sea_row, ridge.height_m * 0.55 * scale)


def _heights_m(frame: Frame, ridge: Ridge, x: Array, salt: int, octaves: int = 4) -> Array:
    line = zigzag if ridge.jagged else wander
    along = x / ridge.span_m
    shape = 0.62 + 0.36 * line(along * 1.4, salt)
    for octave in range(1, octaves):
        shape += 0.3 * 0.42**octave * line(along * 1.4 * 2.7**octave, salt + octave)
    if frame.climate.mesa and ridge.jagged:
        steps = np.floor(shape * 3.5) + smoothstep(0.3, 0.7, shape * 3.5 % 1)
        shape += (steps / 3.5 - shape) * 0.85 * frame.climate.mesa

    land = frame.textures.get(
        ("land", frame.moment.scene.setup.terrain.digest()), lambda: _land(frame)
    )
    share, level_m = (np.interp(x, np.arange(len(row)) * _LAND_STEP_M, row) for row in land)
    if ridge.distance > 3:  # Far enough off to be another coast.
        share = np.maximum(share, 0.75 * smoothstep(-0.2, 0.8, wander(along / 2.5, salt + 9)))
    heights_m: Array = ridge.height_m * (shape * share - 0.3 * (1 - share)) + level_m * share
    return heights_m


def _land(frame: Frame) -> Array:
    """Along the map, blurred: how much of it is land, and how high that stands."""
    heights = frame.first_ground.heights[:: int(_LAND_STEP_M / SPACING_M)]
    window = np.hanning(19) / np.hanning(19).sum()
    share, level_m = (
        np.convolve(np.pad(row, 9, "edge"), window, "valid")
        for row in (1.0 * (heights > 0), np.maximum(heights, 0))
    )
    return np.array([smoothstep(0.0, 0.9, share), level_m])


def _draw_mist(frame: Frame, foot_row: float, depth_rows: float) -> None:
    """Mist lies at a range's foot, and sets it off from the next."""
    first, end = max(0, int(foot_row - depth_rows)), min(frame.hidden_row, int(foot_row + 9))
    rows = np.arange(first, end)
    thickness = np.interp(rows, (foot_row - depth_rows, foot_row, foot_row + 9), (0, 1, 0))
    wash(frame.surface, first, pack(frame.light.horizon, 0.42 * thickness**2))
