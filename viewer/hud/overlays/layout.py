"""Which overlays are on, and where their panels stand."""

from enum import Enum

from pygame import FRect

from flight.session.moment import Moment
from sim.scene import ThingView
from viewer.camera.view import WorldView
from viewer.gfx.canvas import Canvas
from viewer.hud import radar
from viewer.hud.context import is_narrow
from viewer.hud.crew import scores_height
from viewer.hud.overlays import inputs, minimap, telemetry
from viewer.hud.overlays.labels import draw_labels
from viewer.hud.overlays.threats import draw_threats
from viewer.hud.overlays.trails import draw_trails

_MARGIN, _GAP = 18.0, 10.0
_BELOW_HUD = 130.0


class Overlay(Enum):
    TRAILS = "Trails"
    LABELS = "Labels"
    THREATS = "Threat ranges"
    INPUTS = "The pilot's inputs"
    TELEMETRY = "Telemetry"
    MINIMAP = "Minimap"
    HUD = "The pilot's instruments"


class Overlays:
    def __init__(self) -> None:
        self.shown: set[Overlay] = set()
        self.minimap = FRect()  # Empty while it is not drawn.

    def toggle(self, overlay: Overlay) -> None:
        self.shown ^= {overlay}

    @property
    def panels_height(self) -> float:
        """The height at the bottom that the HUD must leave free."""
        return (
            _MARGIN + telemetry.SIZE[1] if self.shown & {Overlay.TELEMETRY, Overlay.INPUTS} else 0.0
        )

    def draw_on_world(self, canvas: Canvas, view: WorldView, moment: Moment, seat: int) -> None:
        if Overlay.THREATS in self.shown:
            draw_threats(canvas, view, moment, moment.scene.seats[seat].side)
        if Overlay.TRAILS in self.shown:
            draw_trails(canvas, view, moment)
        if Overlay.LABELS in self.shown:
            draw_labels(canvas, view, moment)

    def draw_panels(
        self, canvas: Canvas, moment: Moment, seat: int, selected: ThingView | None
    ) -> None:
        """Draws along the bottom, where the panels hide only ground and sea."""
        foot = _MARGIN, canvas.rect.bottom - _MARGIN
        if Overlay.TELEMETRY in self.shown and selected:
            box = FRect((0, 0), telemetry.SIZE).move_to(bottomleft=foot)
            if Overlay.INPUTS in self.shown:
                box.width = min(box.width, canvas.rect.width - 2 * _MARGIN - _GAP - inputs.SIZE[0])
            telemetry.draw_telemetry(canvas, box, moment, selected)
            foot = box.right + _GAP, box.bottom
        if Overlay.INPUTS in self.shown:
            box = FRect((0, 0), inputs.SIZE).move_to(bottomleft=foot)
            inputs.draw_inputs(canvas, box, moment.scene.seats[seat].command)

    def draw_minimap(
        self, canvas: Canvas, view: WorldView, moment: Moment, seat: int, needed: bool
    ) -> None:
        self.minimap = FRect()
        if needed or Overlay.MINIMAP in self.shown:
            top = _MARGIN + 8
            if Overlay.HUD in self.shown:
                top = _BELOW_HUD + scores_height(moment.scene) * (len(moment.scene.seats) > 1)
                top += radar.own_row_height(is_narrow(view.width / view.unit))
            corner = canvas.rect.right - _MARGIN - 8, top
            self.minimap = FRect((0, 0), minimap.SIZE).move_to(topright=corner)
            minimap.draw_minimap(canvas, self.minimap, view, moment, seat)
