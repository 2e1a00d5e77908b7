"""Fills the spaces between lines that run across the picture, such as ridges, turf and waves."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from viewer.draw.paint.noise import Array
from viewer.draw.paint.pixels import faded, in_256ths, surface_of

CLEAR = np.zeros(1, np.uint32)

# An edge (a row for each column, with its fraction) and the words that lie below it: one, or one
# for each column. Keep channels under 250, since rounding can add a little where edges crowd.
Band = tuple[Array, Array]

# Columns are painted in strips about this wide, each only as tall as it needs to be.
_STRIP_COLUMNS = 192


def paint_bands(
    surface: Surface, bands: Sequence[Band], left: int = 0, hidden_rows: Array | None = None
) -> None:
    """Paints each band down to the next, anti-aliased. The last is CLEAR, and none passes another.

    Only the changes of colour are written, and a running sum down the rows fills in the rest.
    So the cost hardly depends on how many bands there are. Nothing is spent below `hidden_rows`.
    """
    edges = np.empty((len(bands), len(bands[0][0])), np.float32)
    words = np.zeros((len(bands) + 1, max(colour.size for _, colour in bands)), np.uint32)
    for number, (edge, colour) in enumerate(bands):
        edges[number] = np.maximum(edge, edges[number - 1]) if number else edge
        words[number + 1] = colour
    np.minimum(edges, surface.height if hidden_rows is None else hidden_rows, out=edges)
    edges.clip(0, surface.height, out=edges)

    # Each strip is slid up to its own first row, so a sloping line costs no more than a level one.
    starts = np.arange(0, edges.shape[1], _STRIP_COLUMNS)
    thick = edges[-1] > edges[0]
    tops = np.minimum.reduceat(np.where(thick, edges[0], surface.height), starts).astype(int)
    heights = np.ceil(np.maximum.reduceat(edges[-1] * thick, starts)).astype(int) - tops
    if heights.max() <= 0:
        return
    edges -= np.repeat(tops.astype(np.float32), _STRIP_COLUMNS)[: edges.shape[1]]
    edges *= thick
    layer = surface_of(_filled(edges, words, int(heights.max())))
    for start, top, height in zip(starts.tolist(), tops.tolist(), heights.tolist(), strict=True):
        if height > 0:
            area = (start, 0, _STRIP_COLUMNS, height)
            surface.blit(layer, (left + start, top), area, pygame.BLEND_PREMULTIPLIED)


def _filled(edges: Array, words: Array, height: int) -> Array:
    width = edges.shape[1]
    rows = np.floor(edges)
    covered = in_256ths(rows + 1 - edges)
    first_part = faded(words[1:], covered) - faded(words[:-1], covered)
    places = (rows.astype(np.intp) * width + np.arange(width)).ravel()
    changes = np.zeros((height + 2, width), np.uint32)
    np.add.at(changes.ravel(), places, first_part.ravel())
    np.add.at(changes[1:].ravel(), places, (words[1:] - words[:-1] - first_part).ravel())
    for above, row in pairwise(changes[:height]):  # Several times quicker than np.cumsum.
        np.add(row, above, row)
    return changes[:height]
