"""Soft-edged straight lines, many at a time: sparks, rings, contrails and lightning."""

import numpy as np
from numpy.typing import ArrayLike
from pygame import Surface

from viewer.draw.paint.noise import Array, runs
from viewer.draw.paint.pixels import in_256ths, mixed, words_of


def paint_strokes(
    surface: Surface, ends: ArrayLike, widths: ArrayLike, words: ArrayLike, alphas: ArrayLike
) -> None:
    """`ends` is four rows: x0, y0, x1, y1. The rest have one value, or one for each stroke.

    Strokes that meet end to end leave no gap, and where they cross the later one wins.
    """
    x0, y0, x1, y1 = np.asarray(ends, np.float32)
    if not len(x0):
        return
    # Walk along whichever axis is longer, and paint a short span across it at each step.
    steep = np.abs(y1 - y0) > np.abs(x1 - x0)
    start, stop, across, across_stop = np.where(steep, (y0, y1, x0, x1), (x0, x1, y0, y1))
    slope = (across_stop - across) / np.where(stop == start, 1, stop - start)
    limit, across_limit = np.where(steep, *np.array([surface.size[::-1], surface.size])[..., None])
    first = np.clip(np.rint(np.minimum(start, stop)), 0, limit).astype(np.intp)
    steps = np.clip(np.rint(np.maximum(start, stop)), 0, limit).astype(np.intp) - first

    width = np.broadcast_to(np.asarray(widths, np.float32), x0.shape)
    reach = np.maximum(width * np.sqrt(1 + slope * slope) * 0.75, 1.0)
    strength = np.asarray(alphas, np.float32) * np.minimum(width, 1.0)

    pixels = words_of(surface)
    stride = pixels.strides[0] // 4
    size = (surface.height - 1) * stride + surface.width
    flat = np.lib.stride_tricks.as_strided(pixels, (size,), (4,))

    stroke, along = runs(first, steps)
    middle = across[stroke] + (along.astype(np.float32) + 0.5 - start[stroke]) * slope[stroke] - 0.5
    reach, across_limit = reach[stroke], across_limit[stroke]
    low = np.ceil(middle - reach).clip(0, across_limit)
    spans = (np.ceil(middle + reach).clip(0, across_limit) - low).astype(np.intp)
    pitch = np.where(steep, 1, stride)[stroke]
    firsts = along * (stride + 1 - pitch) + low.astype(np.intp) * pitch

    side = np.arange(spans.sum()) - (np.cumsum(spans) - spans).repeat(spans)
    places = firsts.repeat(spans) + side * pitch.repeat(spans)
    off_middle = (
        (low - middle).astype(np.float32).repeat(spans) + side.astype(np.float32)
    ) / reach.repeat(spans)
    share = in_256ths(np.abs(1 - off_middle * off_middle) * strength[stroke].repeat(spans))
    colour = np.broadcast_to(np.asarray(words, np.uint32), x0.shape)[stroke].repeat(spans)
    flat[places] = mixed(flat.take(places), colour, share)


def polyline(columns: Array, rows: Array) -> Array:
    """The `ends` of the strokes that join points in order, along the last axis."""
    ends = [columns[..., :-1], rows[..., :-1], columns[..., 1:], rows[..., 1:]]
    return np.stack(ends).reshape(4, -1)
