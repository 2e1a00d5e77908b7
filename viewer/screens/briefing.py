"""The briefing: the orders, the objectives and the jet, over the first moment of the flight."""

from dataclasses import replace

from pygame import FRect

from sim.setup.models import Airframe
from viewer.gfx.canvas import Canvas
from viewer.hud.radar import draw_plot
from viewer.screens.app import App
from viewer.screens.backdrop import StillFrame
from viewer.screens.flight_options import FlightOptions
from viewer.screens.page import FOOT, HEAD, Page, draw_fitted, draw_jet_card, draw_objectives
from viewer.ui.widgets import Button, row

_TEXT_WIDTH = 760
_WARM_UP_DELAY_S = 0.3  # Waiting first keeps a skipped briefing quick.


class Briefing(Page):
    overline = "Briefing"

    def __init__(self, app: App, options: FlightOptions) -> None:
        with options.flight(None) as preview:
            moment = preview.moment(0)
        super().__init__(app, StillFrame(app, moment))
        self._options, self._moment = options, moment
        self.heading = moment.scene.setup.title
        self.overline = f"Briefing · {options.mission.difficulty} · seed {options.seed}"
        jet = moment.scene.jet(0)
        assert jet and jet.airplane and isinstance(jet.model, Airframe)
        self._jet, self._side = jet.model, jet.side
        self._stores = [mount.weapon for mount in jet.airplane.pylons]
        self._cache_warming = app.renderer.warm_cache(moment, app.window.surface.size)
        self._shown_s = 0.0
        self.widgets = [
            Button("Fly", self._fly),
            Button("Loadout", self._choose_loadout),
            Button("Back", self.back),
        ]

    def update(self, elapsed_s: float) -> None:
        """Fills the texture cache while the player reads, so that the flight starts smoothly."""
        super().update(elapsed_s)
        self._shown_s += elapsed_s
        if self._shown_s > _WARM_UP_DELAY_S:
            next(self._cache_warming, None)

    def place(self, frame: FRect) -> None:
        row(self.widgets, FRect(frame.left, frame.bottom - FOOT - 64, _TEXT_WIDTH, 64))

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        scene = self._moment.scene
        chart = FRect(frame.left, frame.bottom - FOOT - 188, _TEXT_WIDTH, 84)
        draw_plot(canvas, chart, self._moment, scene.seats[0], 0.0, scene.terrain.length_m)
        listed = sum(each.status != "hidden" for each in scene.objectives)
        text_box = FRect(frame.left, frame.top + HEAD - 16, _TEXT_WIDTH + 30, 0)
        text_box.height = chart.top - text_box.top - 60 - 42 * listed
        text_box.top += draw_fitted(canvas, scene.setup.briefing, text_box) + 44
        draw_objectives(canvas, scene.objectives, text_box)
        draw_jet_card(canvas, frame, self.app.renderer.things, self._jet, self._side, self._stores)

    def _choose_loadout(self) -> None:
        self.app.navigator.loadout(self.backdrop, self._jet, self._side, self._stores)

    def _fly(self) -> None:
        loadout = tuple(store.name if store else None for store in self._stores)
        self.window.pop()
        self.app.navigator.fly(replace(self._options, loadout=loadout))
