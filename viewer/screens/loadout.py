"""Choosing the stores before a flight. The choice becomes part of the flight's setup."""

from functools import partial

from pygame import FRect

from sim.setup.models import Airframe, Weapon
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.hangar import draw_weight, store_purpose
from viewer.screens.app import App
from viewer.screens.hangar import Pylon
from viewer.screens.navigator import Backdrop
from viewer.screens.page import HEAD, Page, draw_jet_card
from viewer.ui.widgets import Button, column

_WIDTH = 760


class Loadout(Page):
    """Changes `stores` in place."""

    heading = "Loadout"
    hints = ("Enter", "Change"), ("Esc", "Back")

    def __init__(
        self, app: App, backdrop: Backdrop, jet: Airframe, side: int, stores: list[Weapon | None]
    ) -> None:
        super().__init__(app, backdrop)
        self.overline = jet.title
        self._jet, self._side, self._stores = jet, side, stores
        self._pylons = [
            Pylon(index + 1, jet, store, partial(stores.__setitem__, index))
            for index, store in enumerate(stores)
        ]
        self._done = Button("Done", self.back)
        self.widgets = [*self._pylons, self._done]

    def place(self, frame: FRect) -> None:
        top = column(self._pylons, frame.left, frame.top + HEAD, _WIDTH)
        column([self._done], frame.left, top + 150, 245)

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        top = self._done.rect.top - 150
        if isinstance(self.focus, Pylon):
            canvas.text(store_purpose(self.focus.value), (frame.left, top + 22), theme.SMALL)
        draw_weight(canvas, FRect(frame.left, top + 52, _WIDTH, 0), self._jet, self._stores)
        draw_jet_card(canvas, frame, self.app.renderer.things, self._jet, self._side, self._stores)
