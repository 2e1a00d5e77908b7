"""Paints thin trails and lightning."""

import numpy as np

from viewer.flat.context import PaintContext
from viewer.gfx.strokes import paint_strokes

_VAPOUR, _SOOT = 0xFFFAFCFF, 0xFF38343A
_MAX_RIBBON_WIDTH = 6.0  # In 1080p pixels.


def draw_ribbons(ctx: PaintContext) -> None:
    view, ribbons = ctx.view, ctx.picture.ribbons
    if len(ribbons.alpha):
        widths = (ribbons.width_m * view.camera.zoom).clip(1.0, _MAX_RIBBON_WIDTH) * view.unit
        words = np.where(ribbons.sooty, _SOOT, _VAPOUR)
        paint_strokes(ctx.surface, ctx.ends_on_screen(ribbons.ends), widths, words, ribbons.alpha)


def draw_lightning(ctx: PaintContext) -> None:
    for bolt in ctx.picture.bolts:
        ends = ctx.ends_on_screen(bolt.ends)
        widths = ctx.view.unit * np.clip(ctx.view.camera.zoom, 1.2, 3.5) * bolt.weights
        alphas = min(1.0, 2 * bolt.brightness) * bolt.weights**0.5
        paint_strokes(ctx.surface, ends, 5 * widths, 0xFFA8B4FF, 0.3 * alphas)
        paint_strokes(ctx.surface, ends, 1.1 * widths, 0xFFFFFFFF, alphas)
