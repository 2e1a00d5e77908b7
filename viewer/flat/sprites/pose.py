"""Turns a drawing into the few sprites that show one thing at one instant."""

from math import hypot, log2

from viewer.flat.sprites.matrix import IDENTITY, Matrix, compose
from viewer.flat.sprites.motions import MOTIONS, Piece, Situation
from viewer.flat.sprites.shapes import Drawing, Part, Sprite

# A moving part is baked no narrower than this share of its size.
_MIN_SQUEEZE = 0.125


def pose(drawing: Drawing, now: Situation) -> list[tuple[Sprite, Matrix]]:
    """Sprites from back to front, each with its place in the drawing.

    Neighbours at rest share a sprite, so a jet in level flight is a single texture.
    """
    sprites: list[tuple[Sprite, Matrix]] = []
    resting: list[tuple[Part, Matrix]] = []
    pieces = [piece for layer in drawing.layers if (piece := MOTIONS[layer.motion](layer, now))]
    if now.roll:
        pieces.sort(key=lambda piece: piece.in_front)
    for piece in pieces:
        if piece.at_rest:
            resting.append((piece.part, piece.matrix))
            continue
        if resting:
            sprites.append((tuple(resting), IDENTITY))
            resting = []
        sprites.append(_moving(piece))
    if resting:
        sprites.append((tuple(resting), IDENTITY))
    return sprites


def likeness(drawing: Drawing, now: Situation) -> Sprite:
    """The whole of a drawing as one sprite, for where it is too small to be seen to move."""
    pieces = [piece for layer in drawing.layers if (piece := MOTIONS[layer.motion](layer, now))]
    return tuple((piece.part, piece.matrix) for piece in pieces)


def _moving(piece: Piece) -> tuple[Sprite, Matrix]:
    """Bakes in the stretch to the nearest power of two, since sampling copes with little more."""
    a, b, _, d, e, _ = piece.matrix
    wide, tall = _power_of_two(hypot(a, d)), _power_of_two(hypot(b, e))
    baked = ((piece.part, (wide, 0.0, 0.0, 0.0, tall, 0.0)),)
    return baked, compose(piece.matrix, (1 / wide, 0.0, 0.0, 0.0, 1 / tall, 0.0))


def _power_of_two(stretch: float) -> float:
    return 2.0 ** round(log2(max(stretch, _MIN_SQUEEZE)))
