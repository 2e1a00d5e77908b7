"""Fills the spaces between lines that run across the picture, such as ridges, turf and waves."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from viewer.gfx import compiled
from viewer.gfx.colours import faded
from viewer.gfx.maths import Array
from viewer.gfx.pixels import surface_of

CLEAR = np.zeros(1, np.uint32)

# An edge (a row for each column, with its fraction) and the words that lie below it: one, or one
# for each column. Keep channels under 250, since rounding can add a little where edges crowd.
Band = tuple[Array, Array]

# Columns are painted in strips about this wide, each only as tall as it needs to be.
_STRIP_COLUMNS = 32


def paint_bands(
    surface: Surface, bands: Sequence[Band], left: int = 0, hidden_rows: Array | None = None
) -> None:
    """Paints each band down to the next, anti-aliased. The last is CLEAR, and none passes another.

    Only the changes of colour are written, and a running sum down the rows fills in the rest.
    So the cost hardly depends on how many bands there are. Nothing is spent below `hidden_rows`.
    """
    edges = np.empty((len(bands) + 1, len(bands[0][0])), np.float32)
    words = np.zeros((len(bands) + 1, max(colour.size for _, colour in bands)), np.uint32)
    for number, (edge, colour) in enumerate(bands):
        edges[number], words[number + 1] = edge, colour
    edges[-1] = surface.height if hidden_rows is None else hidden_rows
    if brushes := compiled.brushes:
        brushes.bands(surface.get_view(), left, edges, words[1:])
        return
    for above, edge in pairwise(edges[:-1]):
        np.maximum(edge, above, out=edge)
    edges = np.minimum(edges[:-1], edges[-1])
    edges = (edges.clip(0, surface.height) * 256).astype(np.int32)  # In 256ths of a row.

    # Each strip is slid up to its own first row, so a sloping line costs no more than a level one.
    starts = np.arange(0, edges.shape[1], _STRIP_COLUMNS)
    thick = edges[-1] > edges[0]
    tops = np.minimum.reduceat(np.where(thick, edges[0] >> 8, surface.height), starts)
    heights = ((np.maximum.reduceat(edges[-1] * thick, starts) + 255) >> 8) - tops
    if (tallest := int(heights.max())) <= 0:
        return
    edges -= (tops << 8).repeat(_STRIP_COLUMNS)[: edges.shape[1]]
    edges *= thick
    layer = surface_of(_filled(edges, words, tallest))
    strips = [
        (layer, (left + start, top), (start, 0, _STRIP_COLUMNS, height), pygame.BLEND_PREMULTIPLIED)
        for start, top, height in zip(starts.tolist(), tops.tolist(), heights.tolist(), strict=True)
        if height > 0
    ]
    surface.blits(strips, doreturn=False)


def _filled(edges: Array, words: Array, height: int) -> Array:
    """`edges` are in 256ths of a row."""
    width = edges.shape[1]
    covered = (256 - (edges & 255)).view(np.uint32)
    first_part = faded(words[1:], covered) - faded(words[:-1], covered)
    places = ((edges >> 8) * width + np.arange(width, dtype=np.int32)).ravel().astype(np.intp)
    changes = np.zeros((height + 2, width), np.uint32)
    np.add.at(changes.ravel(), places, first_part.ravel())
    np.add.at(changes[1:].ravel(), places, (words[1:] - words[:-1] - first_part).ravel())
    for above, row in pairwise(changes[:height]):  # Several times quicker than np.cumsum.
        np.add(row, above, row)
    return changes[:height]
