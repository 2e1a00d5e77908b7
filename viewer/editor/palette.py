"""A scrolling grid of models, each with its picture."""

from collections.abc import Callable, Sequence

from pygame import Event, FRect

from sim.setup.models import Model
from sim.units import NEUTRAL
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.screens.app import App
from viewer.ui.devices import Intent
from viewer.ui.widgets import ListBox

CARD_COLOUR = (150, 178, 204, 70)

_COLUMNS, _LINE = 3, 19
_STEPS = {Intent.LEFT: -1, Intent.RIGHT: 1, Intent.UP: -_COLUMNS, Intent.DOWN: _COLUMNS}


class ModelPalette(ListBox[Model]):
    """One click chooses a model. The owner says which are chosen, because several may be."""

    height = 0.0
    columns, gap = _COLUMNS, 6
    bar_width, bar_space = 4, 10

    def __init__(
        self,
        app: App,
        models: Sequence[Model],
        is_chosen: Callable[[Model], bool],
        on_choose: Callable[[Model], object],
    ) -> None:
        super().__init__(models, row_height=114, on_open=on_choose)
        self._app, self._is_chosen, self.side = app, is_chosen, NEUTRAL

    def handle_event(self, event: Event) -> bool:
        return False  # Home belongs to the editor.

    def handle_intent(self, intent: Intent) -> bool:
        if intent in _STEPS:
            self.select(self.index + _STEPS[intent])
        return intent in _STEPS or super().handle_intent(intent)

    def press(self, point: Point) -> None:
        for index in range(len(self.items)):
            if self.cell(index).collidepoint(point):
                self.index = index
                self.handle_intent(Intent.ACCEPT)

    def scroll(self, rows: float) -> None:
        super().scroll(rows / 2)

    def visible_rows(self) -> float:
        return (self.rect.height + self.gap) / self.row_height  # The last row needs no gap.

    def draw_item(self, canvas: Canvas, box: FRect, index: int, focused: bool) -> None:
        model, lit = self.items[index], focused and index == self.index
        chosen = self._is_chosen(model)
        canvas.box(box, CARD_COLOUR if chosen else theme.LIT if lit else theme.WELL, theme.RADIUS)
        if chosen:
            canvas.box(box, theme.ACCENT, theme.RADIUS, outline=2)
        style = theme.SMALL.sized(17).coloured(theme.WHITE if chosen else theme.MUTED)
        lines = canvas.wrapped(model.title, style, box.width - 8)[:2]
        height = box.height - 22 - _LINE * len(lines)
        size = canvas.pixels((0, 0, box.width - 16, height)).size
        picture = self._app.renderer.things.portrait(model, self.side, size)
        canvas.picture(picture, (box.centerx, box.top + 8 + height / 2))
        for row, line in enumerate(reversed(lines)):
            canvas.text(line, (box.centerx, box.bottom - 17 - _LINE * row), style, "centre")
