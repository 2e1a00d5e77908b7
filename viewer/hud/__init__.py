"""The head-up display. Like the picture beneath it, it is a pure function of the moment."""

from collections.abc import Mapping

from pygame import FRect, Surface

from flight.session.moment import Moment
from viewer.camera.view import View
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import crew, gauges, hangar, landing, markers, messages, radar, sight, status
from viewer.hud.board import IN_CONTROL, MARGIN, Board

__all__ = ["Hud"]

_MIN_ZOOM = 0.8  # From further out, marks would bury the things that they mark.
_MIN_UNITS = 1080, 800  # The instruments shrink to fit a picture of an extreme shape.


class Hud:
    def __init__(self, renderer: Renderer) -> None:
        self._things = renderer.things
        self._draw_cache = DrawCache(renderer.textures)

    def draw(
        self,
        surface: Surface,
        view: View,
        moment: Moment,
        seat: int,
        *,
        bottom: float = 0,
        keys: Mapping[str, str] | None = None,
        flashes: float = 1.0,
    ) -> None:
        """`bottom` is the pixels to keep clear for a timeline.

        `keys` is for a live pilot: it names what to press in prompts, and leaves the hangar's
        choices to the screen that takes them.
        """
        unit = min(view.unit, view.width / _MIN_UNITS[0], view.height / _MIN_UNITS[1])
        canvas = Canvas(surface, unit, self._draw_cache)
        area = FRect(0, 0, canvas.rect.width, canvas.rect.height - bottom / unit)
        area.inflate_ip(-2 * MARGIN, -2 * MARGIN)
        board = Board(canvas, view, moment, moment.scene.seats[seat], area, keys, flashes)
        jet, airplane = board.jet, board.airplane

        if view.camera.zoom >= _MIN_ZOOM:
            crew.draw_names(board)
        radar.draw_radar(board)
        status.draw_objectives(board)
        status.draw_score(board)
        if jet and airplane:
            gauges.draw_flight(board, jet, airplane)
            gauges.draw_stores(board, airplane)
        if jet and airplane and airplane.phase in IN_CONTROL:
            if view.camera.zoom >= _MIN_ZOOM:
                landing.draw_landing(board, jet, airplane)
                markers.draw_markers(board, jet, sight.draw_sights(board, jet, airplane))
            messages.draw_warning(board, jet, airplane)
        messages.draw_prompt(board, radio_height=messages.draw_radio(board))
        messages.draw_banner(board)
        if jet and airplane and airplane.phase in hangar.IN_HANGAR and keys is None:
            sheet = hangar.sheet_for(canvas.rect, airplane)
            hangar.draw_sheet(canvas, sheet, self._things, jet)
            hangar.draw_choices(canvas, sheet, airplane)
