"""Where things are on a canvas, and which one a click means."""

from math import hypot

from flight.session.moment import Moment
from sim.scene import ThingView
from viewer.camera.view import WorldView
from viewer.gfx.canvas import Canvas, Point

_MIN_REACH = 22.0
_MINOR_TYPES = ("cannon", "chunk", "flare", "tree", "rock")


def point_of(canvas: Canvas, view: WorldView, x: float, y: float) -> Point:
    column, row = view.to_screen(x, y)
    return column / canvas.unit, row / canvas.unit


def middle_of(canvas: Canvas, view: WorldView, moment: Moment, thing: ThingView) -> Point:
    x, y, _ = moment.pose(thing)
    return point_of(canvas, view, x, y + thing.model.centre_m)


def half_size_of(canvas: Canvas, view: WorldView, thing: ThingView) -> Point:
    scale = view.zoom_at(thing.x, thing.y) * view.unit / canvas.unit
    return thing.model.half_length_m * scale, thing.model.half_height_m * scale


def thing_at(canvas: Canvas, view: WorldView, moment: Moment, point: Point) -> ThingView | None:
    """Prefers the smallest thing in reach, so that a jet can be picked on a carrier's deck."""
    found = []
    for thing in moment.scene.things:
        x, y = middle_of(canvas, view, moment, thing)
        across, up = half_size_of(canvas, view, thing)
        dx, dy = abs(x - point[0]), abs(y - point[1])
        if hypot(max(dx - across, 0.0), max(dy - up, 0.0)) < _MIN_REACH and not thing.gone:
            rank = thing.model.type in _MINOR_TYPES, hypot(dx, dy) + across
            found.append((rank, thing.id, thing))
    return min(found)[2] if found else None
