"""Bridges and footings. They are drawn before the ground, which covers their lower ends."""

from math import ceil

import numpy as np

from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.figures import style_of
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.picture.figure import FOOTED_TYPES, Figure
from viewer.picture.ground import HeightProfile
from viewer.picture.picture import Picture

_MAX_FOOTING_M = 24.0
_SAG_RAD = 0.24


def draw_supports(canvas: SpriteCanvas, picture: Picture) -> None:
    for figure in (*picture.scenery, *picture.figures):
        if figure.clearance_m > 0.4 and figure.model.type in FOOTED_TYPES:
            _draw_footing(canvas, figure)
        elif figure.model.type == "bridge":
            _draw_bridge(canvas, figure, picture.ground)


def _draw_footing(canvas: SpriteCanvas, figure: Figure) -> None:
    """A plinth under a structure that would otherwise overhang a slope."""
    depth_m = min(ceil(figure.clearance_m / 4) * 4.0, _MAX_FOOTING_M)
    plinth = (canvas.library.part("footing"), placed(0, 0, figure.model.length_m / 2, depth_m))
    canvas.sprite((plinth,), style_of(figure), canvas.matrix(figure.x, figure.y))


def _draw_bridge(canvas: SpriteCanvas, bridge: Figure, ground: HeightProfile) -> None:
    """A wrecked bridge breaks in the middle, and each half sags from its bank."""
    drawing, style = canvas.library.drawing(bridge.model), style_of(bridge)
    half_m, size = bridge.model.length_m / 2, bridge.model.length_m / drawing.length_m
    sag = _SAG_RAD * bridge.fallen
    for pier in drawing.layers:
        if pier.motion == "pier" and pier.part.size_m * size * canvas.view.scale >= 1:
            x, (_, low, half_width, _) = bridge.x + pier.x * size, pier.part.box
            top = bridge.y + pier.y * size - (half_m - abs(pier.x) * size) * sag
            foot = ground.heights_at(x + half_width * size * np.arange(-1, 2)).min()
            while top > max(foot, canvas.view.bounds[1]):
                canvas.sprite(((pier.part, IDENTITY),), style, canvas.matrix(x, top, size, size))
                top += low * size * 0.97  # The pieces overlap, or a seam would show.
    spans = tuple((layer.part, IDENTITY) for layer in drawing.layers if layer.motion == "still")
    if not sag:
        canvas.sprite(spans, style, canvas.matrix(bridge.x, bridge.y, size, size))
        return
    for sign in (-1, 1):
        bank_x = bridge.x + sign * half_m
        hinged = canvas.matrix(bank_x, bridge.y, size, size, sign * sag)
        left, right = sorted((bank_x + sign * half_m, bridge.x + sign * half_m * sag / 2))
        with canvas.within(left, bridge.y - 2 * half_m, right, bridge.y + half_m):
            canvas.sprite(spans, style, hinged, placed(-sign * drawing.length_m / 2, 0))
