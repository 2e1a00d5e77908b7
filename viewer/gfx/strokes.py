"""Soft-edged straight lines, many at a time: sparks, rings, contrails and lightning."""

import numpy as np
from numpy.typing import ArrayLike
from pygame import Surface

from viewer.gfx import compiled
from viewer.gfx.colours import in_256ths, mixed
from viewer.gfx.maths import expand_ranges, last_within
from viewer.gfx.pixels import words_of

# Each pixel painted takes some 60 bytes of working arrays. Past this the first strokes are dropped.
_MAX_PIXELS = 3_000_000


def paint_strokes(
    surface: Surface, ends: ArrayLike, widths: ArrayLike, words: ArrayLike, alphas: ArrayLike
) -> None:
    """`ends` is four rows: x0, y0, x1, y1. The rest have one value, or one for each stroke.

    Strokes that meet end to end leave no gap, and where they cross the later one wins.
    """
    ends = np.asarray(ends, np.float32)
    if not (count := ends.shape[1]):
        return
    strokes, colours = np.empty((6, count), np.float32), np.full(count, words, np.uint32)
    strokes[:4], strokes[4], strokes[5] = ends, widths, alphas
    if brushes := compiled.brushes:
        brushes.strokes(surface.get_view(), strokes, colours[None], _MAX_PIXELS)
        return
    x0, y0, x1, y1, width, alpha = strokes

    # Walk along whichever axis is longer, and paint a short span across it at each step.
    steep = np.abs(y1 - y0) > np.abs(x1 - x0)
    start, stop, across, across_stop = np.where(steep, (y0, y1, x0, x1), (x0, x1, y0, y1))
    slope = (across_stop - across) / np.where(stop == start, 1, stop - start)
    size = np.array(surface.size, np.float32)[:, None]
    limit, across_limit = np.where(steep, size[::-1], size)
    extent = np.rint([np.minimum(start, stop), np.maximum(start, stop)])
    first, end = extent.clip(0, limit).astype(np.intp)

    reach = np.maximum(width * np.sqrt(1 + slope * slope) * 0.75, 1.0)
    strength = alpha * np.minimum(width, 1.0)

    pixels = words_of(surface)
    stride = pixels.strides[0] // 4
    length = (surface.height - 1) * stride + surface.width
    flat = np.lib.stride_tricks.as_strided(pixels, (length,), (4,))

    # For each step.
    steps = end - first
    steps[: last_within(steps * (2 * reach + 1), _MAX_PIXELS).start] = 0
    stroke, along = expand_ranges(first, steps)
    traits = np.array([start - 0.5, across - 0.5, slope, reach, across_limit, strength])
    start, across, slope, reach, across_limit, strength = traits.take(stroke, 1)
    middle = across + (along.astype(np.float32) - start) * slope
    low, high = np.minimum(np.maximum(np.ceil([middle - reach, middle + reach]), 0), across_limit)
    pitch = np.where(steep, 1, stride).take(stroke)

    # For each pixel.
    step, side = expand_ranges(low.astype(np.intp), (high - low).astype(np.intp))
    places = (along * (stride + 1 - pitch)).take(step) + side * pitch.take(step)
    off_middle = (side.astype(np.float32) - middle.take(step)) / reach.take(step)
    share = in_256ths(np.abs(1 - off_middle * off_middle) * strength.take(step))
    flat[places] = mixed(flat.take(places), colours.take(stroke).take(step), share)
