"""Draws every element of the HUD, in order."""

from collections.abc import Mapping

from pygame import FRect, Surface

from flight.session.moment import Moment
from viewer.camera.view import WorldView
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import crew, gauges, hangar, landing, markers, messages, radar, sight, status
from viewer.hud.context import IN_CONTROL, MARGIN, HudContext, RaceView

_MIN_ZOOM = 0.8  # From further out, markers would hide the things that they mark.
_MIN_UNITS = 1080, 800  # The instruments shrink to fit a picture of an extreme shape.


class Hud:
    def __init__(self, renderer: Renderer) -> None:
        self._things = renderer.things
        self._draw_cache = DrawCache(renderer.textures)

    def draw(
        self,
        surface: Surface,
        view: WorldView,
        moment: Moment,
        seat: int,
        *,
        bottom: float = 0,
        keys: Mapping[str, str] | None = None,
        flashes: float = 1.0,
        race: RaceView | None = None,
    ) -> None:
        """`bottom` is the pixels to keep clear for a timeline.

        `keys` is for a live pilot: it names what to press in prompts, and leaves the hangar's
        choices to the screen that takes them.
        """
        unit = min(view.unit, view.width / _MIN_UNITS[0], view.height / _MIN_UNITS[1])
        canvas = Canvas(surface, unit, self._draw_cache)
        area = FRect(0, 0, canvas.rect.width, canvas.rect.height - bottom / unit)
        area.inflate_ip(-2 * MARGIN, -2 * MARGIN)
        hud = HudContext(canvas, view, moment, moment.scene.seats[seat], area, keys, flashes, race)
        jet, airplane = hud.jet, hud.airplane

        if view.camera.zoom >= _MIN_ZOOM:
            crew.draw_names(hud)
        radar.draw_radar(hud)
        status.draw_objectives(hud)
        status.draw_score(hud)
        if jet and airplane:
            gauges.draw_flight(hud, jet, airplane)
            gauges.draw_stores(hud, airplane)
        if jet and airplane and airplane.phase in IN_CONTROL:
            if view.camera.zoom >= _MIN_ZOOM:
                landing.draw_landing(hud, jet, airplane)
                markers.draw_markers(hud, jet, sight.draw_sights(hud, jet, airplane))
            messages.draw_warning(hud, jet, airplane)
        messages.draw_prompt(hud, radio_height=messages.draw_radio(hud))
        messages.draw_banner(hud)
        if jet and airplane and airplane.phase in hangar.IN_HANGAR and keys is None:
            sheet = hangar.sheet_for(canvas.rect, airplane)
            hangar.draw_sheet(canvas, sheet, self._things, jet)
            hangar.draw_choices(canvas, sheet, airplane)
