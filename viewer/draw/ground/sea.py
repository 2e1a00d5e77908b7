"""The water in front: it covers all that lies below sea level, flooded craters too."""

import numpy as np

from viewer.draw.frame import Frame
from viewer.draw.paint.bands import CLEAR, paint_bands
from viewer.draw.paint.noise import Array, smoothstep, wander
from viewer.draw.paint.pixels import blend, gradient, pack, rgb

_FOAM = rgb("eef8f8")
_DEPTHS_M = (0, 45, 150)

# The water thickens in steps: how deep each starts, and how much of what is in it it hides.
_LAYERS = ((0.0, 0.5), (5.0, 0.56), (13.0, 0.6), (26.0, 0.63), (46.0, 0.66), (76.0, 0.7))


def water_colours(frame: Frame, depths_m: Array) -> Array:
    """The sea's own colour at each depth, which a dull sky greys."""
    colours = gradient(depths_m, _DEPTHS_M, frame.climate.sea)
    grey = colours.mean(axis=-1, keepdims=True) * np.array([0.72, 0.95, 1.05])
    return blend(colours, grey, 0.55 * frame.light.gloom)


def swell_m(frame: Frame) -> float:
    """Half the height of the waves."""
    return 0.55 + 0.045 * abs(frame.wind_mps) + 0.9 * frame.moment.scene.weather.level("storm")


def waves(x: Array, seconds: float) -> Array:
    """The surface's shape, about one unit high: sharp crests that ride on a longer swell."""
    phase = (x / 7.3 - seconds * 1.5) % (2 * np.pi), (x / 3.1 + seconds * 1.9) % (2 * np.pi)
    long, short = np.array(phase, np.float32)
    crests = 0.9 - 1.5 * np.abs(np.sin(long / 2)) + 0.22 * np.sin(short)
    shape: Array = crests * (0.8 + 0.35 * wander(x / 60 - seconds * 0.1, 3))
    return shape


def draw_sea(frame: Frame) -> None:
    view = frame.view
    wet = np.flatnonzero(frame.ground_y < 0)
    if not len(wet) or frame.sea_row - 4 * view.scale > view.height:
        return
    columns = slice(wet[0], wet[-1] + 1)
    x, bed_y, bed = frame.columns_x[columns], frame.ground_y[columns], frame.ground_rows[columns]
    fine = smoothstep(0.25, 1.0, view.camera.zoom)
    shape = waves(x, frame.seconds) * fine
    crest = frame.rows_of(shape * swell_m(frame) * smoothstep(0.0, 7.0, -bed_y))
    surf = (1 - smoothstep(0.5, 5.0, -bed_y)) * (0.7 + 0.3 * np.sin(frame.seconds * 1.7))
    foam_rows = (0.22 + 0.55 * np.maximum(shape, 0) + 0.5 * surf) * view.scale + 0.6 * view.unit

    depths_m, opacities = np.array(_LAYERS).T
    colours = water_colours(frame, depths_m * 1.25)
    words = pack(colours, opacities)
    bands = [
        (crest, pack(blend(colours[0], _FOAM, 0.8), 0.92)),
        (crest + foam_rows, pack(blend(colours[0], _FOAM, 0.2), 0.8)),
        (crest + foam_rows + 1.3 * view.scale, words[0]),
    ]
    for number, depth_m in enumerate(depths_m[1:], 1):
        drift = x / (14 + 1.3 * depth_m) + frame.seconds * (0.16 if number % 2 else -0.12)
        y = -depth_m + fine * (0.6 + 0.07 * depth_m) * wander(drift, number)
        bands.append((frame.rows_of(y), words[number]))

    # The bed fades into the water above it, instead of standing out as if it were dry.
    ashore = smoothstep(0.0, 22.0, -bed_y)
    bands = [(np.minimum(edge, bed), colour) for edge, colour in bands]
    stain = pack(water_colours(frame, 10 - bed_y), 0.6 * ashore)
    bands.append((bed, stain if stain.any() else CLEAR))
    paint_bands(frame.surface, bands, left=int(wet[0]))
