"""A scrolling grid of models, each with its picture."""

from collections.abc import Callable, Sequence

from pygame import FRect

from sim.setup.models import Model
from sim.units import NEUTRAL
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.screens.app import App
from viewer.ui.devices import Intent
from viewer.ui.widgets import Widget

_COLUMNS, _CELL_HEIGHT, _GAP, _BAR, _LINE = 3, 108, 6, 10, 19
_CARD = (150, 178, 204, 70)
_STEPS = {Intent.LEFT: -1, Intent.RIGHT: 1, Intent.UP: -_COLUMNS, Intent.DOWN: _COLUMNS}


class Palette(Widget):
    height = 0.0

    def __init__(
        self,
        app: App,
        models: Sequence[Model],
        is_chosen: Callable[[Model], bool],
        on_choose: Callable[[Model], object],
    ) -> None:
        super().__init__()
        self.models, self.side = models, NEUTRAL
        self._app, self._is_chosen, self._on_choose = app, is_chosen, on_choose
        self._scroll = 0.0
        self._index = 0

    def show(self, models: Sequence[Model]) -> None:
        self.models, self._scroll, self._index = models, 0.0, 0

    def cell(self, index: int) -> FRect:
        row, column = divmod(index, _COLUMNS)
        across = (self.rect.width - _BAR * (self._overflow() > 0) + _GAP) / _COLUMNS
        top = self.rect.top + row * (_CELL_HEIGHT + _GAP) - self._scroll
        return FRect(self.rect.left + column * across, top, across - _GAP, _CELL_HEIGHT)

    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT:
            self._on_choose(self.models[self._index])
        elif intent in _STEPS:
            self._index = min(max(self._index + _STEPS[intent], 0), len(self.models) - 1)
            cell = self.cell(self._index)
            self._scroll += max(cell.bottom - self.rect.bottom, min(cell.top - self.rect.top, 0))
        return intent is Intent.ACCEPT or intent in _STEPS

    def press(self, point: Point) -> None:
        for index, model in enumerate(self.models):
            if self.cell(index).collidepoint(point):
                self._index = index
                self._on_choose(model)

    def scroll(self, rows: float) -> None:
        self._scroll = max(0.0, min(self._scroll + rows * _CELL_HEIGHT / 2, self._overflow()))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        with canvas.clipped(self.rect):
            for index, model in enumerate(self.models):
                if (cell := self.cell(index)).colliderect(self.rect):
                    self._draw_cell(canvas, cell, model, focused and index == self._index)
        if (overflow := self._overflow()) > 0:
            share = self.rect.height / (self.rect.height + overflow)
            top = self.rect.top + self._scroll * share
            canvas.box((self.rect.right - 4, top, 4, self.rect.height * share), theme.DIM, 2)

    def _draw_cell(self, canvas: Canvas, cell: FRect, model: Model, lit: bool) -> None:
        chosen = self._is_chosen(model)
        canvas.box(cell, _CARD if chosen else theme.LIT if lit else theme.WELL, theme.RADIUS)
        if chosen:
            canvas.box(cell, theme.ACCENT, theme.RADIUS, outline=2)
        style = theme.SMALL.sized(17).coloured(theme.WHITE if chosen else theme.MUTED)
        lines = canvas.wrapped(model.title, style, cell.width - 8)[:2]
        height = cell.height - 22 - _LINE * len(lines)
        size = canvas.pixels((0, 0, cell.width - 16, height)).size
        picture = self._app.renderer.things.portrait(model, self.side, size)
        canvas.picture(picture, (cell.centerx, cell.top + 8 + height / 2))
        for row, line in enumerate(reversed(lines)):
            canvas.text(line, (cell.centerx, cell.bottom - 17 - _LINE * row), style, "centre")

    def _overflow(self) -> float:
        rows = -(-len(self.models) // _COLUMNS)
        return rows * (_CELL_HEIGHT + _GAP) - _GAP - self.rect.height
