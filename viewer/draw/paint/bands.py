"""Fills the spaces between lines that run across the picture, such as ridges, turf and waves."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from pygame import Surface

from viewer.draw.paint.noise import Array
from viewer.draw.paint.pixels import faded, in_256ths, lay, surface_of

CLEAR = np.zeros(1, np.uint32)

# An edge (a row for each column, with its fraction) and the words that lie below it: one, or one
# for each column. Keep channels under 250, since rounding can add a little where edges crowd.
Band = tuple[Array, Array]

# Columns are painted in strips about this wide, each only as tall as it needs to be.
_STRIP_COLUMNS = 480


def paint_bands(
    surface: Surface, bands: Sequence[Band], left: int = 0, end_row: int | None = None
) -> None:
    """Paints each band down to the next one, anti-aliased. An edge never passes the one above.

    Only the changes of colour are written, and a running sum down the rows fills in the rest.
    So the cost hardly depends on how many bands there are.
    """
    end_row = surface.height if end_row is None else min(end_row, surface.height)
    edges = np.empty((len(bands), len(bands[0][0])), np.float32)
    words = np.zeros((len(bands) + 1, edges.shape[1]), np.uint32)
    for number, (edge, colour) in enumerate(bands):
        edges[number] = np.maximum(edge, edges[number - 1]) if number else edge
        words[number + 1] = colour
    np.clip(edges, 0, end_row, out=edges)

    # Each strip is slid up to its own first row, so a sloping line costs no more than a level one.
    starts = np.arange(0, edges.shape[1], _STRIP_COLUMNS)
    floor = np.full(edges.shape[1], end_row) if words[-1].any() else edges[-1]
    tops = np.minimum.reduceat(edges[0], starts).astype(int)
    heights = np.ceil(np.maximum.reduceat(floor, starts)).astype(int) - tops
    if heights.max() <= 0:
        return
    edges -= np.repeat(tops, _STRIP_COLUMNS)[: edges.shape[1]]
    layer = surface_of(_filled(edges, words, int(heights.max())))
    for start, top, height in zip(starts.tolist(), tops.tolist(), heights.tolist(), strict=True):
        strip = layer.subsurface(start, 0, min(_STRIP_COLUMNS, layer.width - start), height)
        lay(surface, strip, left + start, top)


def _filled(edges: Array, words: Array, height: int) -> Array:
    width = edges.shape[1]
    rows = np.floor(edges)
    covered = in_256ths(rows + 1 - edges)
    first_part = faded(words[1:], covered) - faded(words[:-1], covered)
    places = (rows.astype(np.intp) * width + np.arange(width)).ravel()
    changes = np.zeros((height + 2, width), np.uint32)
    np.add.at(changes.ravel(), places, first_part.ravel())
    np.add.at(changes.ravel(), places + width, (words[1:] - words[:-1] - first_part).ravel())
    for above, row in pairwise(changes[:height]):  # Several times quicker than np.cumsum.
        row += above
    return changes[:height]
