"""Names over things, and brackets round the one that is selected."""

from pygame import FRect

from flight.session.moment import Moment
from sim.scene import Scene, ThingView
from sim.setup.models import GUIDED_TYPES
from sim.units import NEVER
from viewer.camera.view import WorldView
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Colour
from viewer.hud.places import half_size_of, middle_of

_NAME = theme.SMALL.sized(18).coloured(theme.WHITE)


def name_of(scene: Scene, thing: ThingView) -> str:
    seat = thing.airplane.seat if thing.airplane else -1
    if seat < 0:
        return thing.model.title
    return scene.seats[seat].name or (f"Seat {seat}" if len(scene.seats) > 1 else thing.model.title)


def draw_labels(canvas: Canvas, view: WorldView, moment: Moment) -> None:
    """Seats and then aircraft are named first, and a label that would cover another is left out."""
    things = [
        thing
        for thing in moment.scene.things
        if (thing.domain or thing.model.type in GUIDED_TYPES) and thing.wrecked_tick == NEVER
    ]
    taken: list[FRect] = []
    for thing in sorted(things, key=lambda thing: -thing.airplane.seat if thing.airplane else 2):
        x, y = middle_of(canvas, view, moment, thing)
        if not canvas.rect.collidepoint(x, y):
            continue
        name = name_of(moment.scene, thing)
        box = FRect(0, 0, canvas.text_width(name, _NAME) + 20, 30)
        box.midbottom = x, y - _reach(canvas, view, thing)[1] - 10
        if box.collidelist(taken) >= 0:
            continue
        taken.append(box)
        colour = SIDE_COLOURS[thing.side]
        canvas.box(box, theme.GLASS, 5)
        canvas.text(name, (x, box.centery - 2), _NAME, "centre")
        canvas.box((box.left + 4, box.bottom - 4, (box.width - 8) * thing.health, 3), colour)
        canvas.box((x - 0.5, box.bottom, 1, 14), colour)


def draw_brackets(
    canvas: Canvas, view: WorldView, moment: Moment, thing: ThingView, colour: Colour
) -> None:
    x, y = middle_of(canvas, view, moment, thing)
    across, up = _reach(canvas, view, thing)
    for side in (-1, 1):
        for level in (-1, 1):
            corner_x, corner_y = x + side * across, y + level * up
            canvas.box((corner_x - 8 - 6.5 * side, corner_y - 1.5, 16, 3), colour)
            canvas.box((corner_x - 1.5, corner_y - 8 - 6.5 * level, 3, 16), colour)


def _reach(canvas: Canvas, view: WorldView, thing: ThingView) -> tuple[float, float]:
    """Returns the half size of a box round the thing. An airplane's is square, since it rotates."""
    across, up = (max(half + 12, 20) for half in half_size_of(canvas, view, thing))
    return across, across if thing.airplane else up
