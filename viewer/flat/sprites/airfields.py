"""The working parts of a carrier's deck and of a runway."""

from math import radians

from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.materials import SpriteStyle
from viewer.flat.sprites.matrix import IDENTITY, apply, compose, placed
from viewer.picture.figure import DeckParts, Figure, RunwayParts

_WIRE = (236, 232, 214)

# The deck is seen a little from above: each wire slants from its near edge to its far one.
_DECK_HALF_WIDTH_M = 1.1
_WIRE_SLANT_M = 1.6

# The parts are drawn for a hangar this deep.
_HANGAR_DEPTH_M = 12.0
_ELEVATOR_HALF_LENGTH_M = 15.0
_DEFLECTOR_BEHIND_M = 16.0
_DEFLECTOR_RAISED_RAD = radians(55)


def draw_deck(canvas: SpriteCanvas, carrier: Figure, deck: DeckParts, style: SpriteStyle) -> None:
    """Wires, catapults, deflectors, and the elevator, which rides down the side of the hull."""
    to_world = placed(carrier.x, carrier.y, 1.0, carrier.facing, carrier.angle)
    ship, deck_m = compose(canvas.matrix(0.0, 0.0), to_world), carrier.model.height_m

    def draw(part: str, ahead_m: float, down_m: float = 0.0, *shape: float) -> None:
        canvas.part(part, style, compose(ship, placed(ahead_m, deck_m - down_m, *shape)))

    depth = deck.hangar_depth_m / _HANGAR_DEPTH_M
    draw("hangar_bay", deck.hangar_m, 0.0, depth, depth)
    if style.lamplight:
        return
    draw("elevator", deck.hangar_m, deck.lowered_m)
    for ahead_m, raised in deck.catapults:
        draw("catapult", ahead_m)
        hinge_m = ahead_m - _DEFLECTOR_BEHIND_M
        if raised > 0.05:
            draw("deflector_ram", hinge_m, 0.0, 1.0, raised)
        draw("deflector", hinge_m, 0.0, 1.0, 1.0, -raised * _DEFLECTOR_RAISED_RAD)
    for number, ahead_m in enumerate(deck.wires_m):
        if number != deck.caught_wire:
            on_elevator = abs(ahead_m - deck.hangar_m) < _ELEVATOR_HALF_LENGTH_M
            draw("wire", ahead_m, deck.lowered_m if on_elevator else 0.0)
            continue
        draw("sheaves", ahead_m)
        for sign in (-1, 1):
            sheave = ahead_m + sign * _WIRE_SLANT_M, deck_m + sign * _DECK_HALF_WIDTH_M
            canvas.rope(_WIRE, apply(to_world, *sheave), deck.hook, 0.16)


def draw_runway(
    canvas: SpriteCanvas, runway: Figure, parts: RunwayParts, style: SpriteStyle
) -> None:
    """A runway's first layer is its paving, which craters break; its second is the shelter."""
    drawing = canvas.library.drawing(runway.model)
    paving, shelter = (layer.part for layer in drawing.layers)
    y, facing = runway.y, runway.facing
    canvas.sprite(((shelter, IDENTITY),), style, canvas.matrix(parts.shelter_x, y, facing))
    stretched = ((paving, placed(0, 0, runway.model.length_m / drawing.length_m)),)
    for left, right in parts.paving:
        with canvas.within(left, y - 10, right, y + 20):
            canvas.sprite(stretched, style, canvas.matrix(runway.x, y, facing))
