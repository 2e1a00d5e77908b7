"""Choosing the stores before a flight. They go into its setup, where the hangar's are commands."""

from functools import partial

from pygame import FRect

from sim.setup.models import Airframe, Weapon
from viewer.flat.sprites import ThingPainter
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import draw_bar
from viewer.hud.hangar import Stores, draw_weight, store_purpose
from viewer.screens.app import App
from viewer.screens.backdrop import Backdrop
from viewer.screens.hangar import Pylon
from viewer.screens.page import HEAD, Page
from viewer.ui.widgets import Button, column
from viewer.ui.widgets.form import draw_panel

_WIDTH = 760

# Each bar of a jet's card: its caption, the number that it shows and the value that fills it.
_TRAITS = ("Speed", "speed_mps", 260.0), ("Turn", "turn_radps", 1.8), ("Strength", "health", 300.0)


class Loadout(Page):
    """Changes `stores` in place."""

    heading = "Loadout"
    hints = ("Enter", "Change"), ("Esc", "Back")

    def __init__(
        self, app: App, backdrop: Backdrop, jet: Airframe, side: int, stores: list[Weapon | None]
    ) -> None:
        super().__init__(app, backdrop)
        self.kicker = jet.title
        self._jet, self._side, self._stores = jet, side, stores
        self._pylons = [
            Pylon(index + 1, jet, store, partial(stores.__setitem__, index))
            for index, store in enumerate(stores)
        ]
        self._done = Button("Done", self.back)
        self.widgets = [*self._pylons, self._done]

    def layout(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        top = column(self._pylons, frame.left, frame.top + HEAD, _WIDTH)
        column([self._done], frame.left, top + 150, 245)

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        top = self._done.rect.top - 150
        if isinstance(self.focus, Pylon):
            canvas.text(store_purpose(self.focus.value), (frame.left, top + 22), theme.SMALL)
        draw_weight(canvas, FRect(frame.left, top + 52, _WIDTH, 0), self._jet, self._stores)
        draw_jet_card(canvas, frame, self.app.renderer.things, self._jet, self._side, self._stores)


def draw_jet_card(
    canvas: Canvas, frame: FRect, things: ThingPainter, jet: Airframe, side: int, stores: Stores
) -> None:
    """In the upper right corner of a page's frame."""
    card = FRect(frame.right - 520, frame.top + 80, 520, 372)
    draw_panel(canvas, card)
    inner = card.inflate(-72, 0)
    slot = FRect(inner.left, card.top + 30, inner.width, 160)
    canvas.picture(things.portrait(jet, side, canvas.pixels(slot).size, stores), slot.center)
    canvas.text(jet.title, (inner.left, card.top + 224), theme.HEADING.sized(30))
    for index, (caption, name, most) in enumerate(_TRAITS):
        y = card.top + 272 + 32 * index
        canvas.text(caption, (inner.left, y), theme.LABEL)
        bar = inner.left + 130, y - 3, inner.width - 130, 6
        draw_bar(canvas, bar, getattr(jet, name) / most, theme.WHITE)
