"""A scrolling list with one row selected."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.devices import REPEAT, Intent
from viewer.ui.widgets.base import PADDING, Widget

Item = TypeVar("Item")

_BAR_WIDTH = 16


def _draw_plain_row(canvas: Canvas, box: FRect, item: object, selected: bool) -> None:
    text = canvas.shortened(str(item), theme.CONTROL, box.width - 2 * PADDING)
    canvas.text(text, (box.left + PADDING, box.centery), theme.CONTROL)


class ListBox(Widget, Generic[Item]):
    """A click selects a row; accept, or a click on the selected row, opens it."""

    height = 360.0

    def __init__(
        self,
        items: Sequence[Item],
        draw_row: Callable[[Canvas, FRect, Item, bool], None] = _draw_plain_row,
        *,
        row_height: float = 60,
        on_select: Callable[[Item], object] | None = None,
        on_open: Callable[[Item], object] | None = None,
    ) -> None:
        super().__init__()
        self.items, self.draw_row, self.row_height = items, draw_row, row_height
        self.on_select, self.on_open = on_select, on_open
        self.index = 0
        self._top_row = 0.0
        self._revealing = False
        self._dragging_bar = False

    @property
    def selected(self) -> Item | None:
        return self.items[self.index] if self.index < len(self.items) else None

    def set_items(self, items: Sequence[Item]) -> None:
        """Keeps the same item selected if it is still there, or else the same place."""
        old, self.items = self.selected, items
        self.select(items.index(old) if old in items else self.index)

    def select(self, index: int) -> None:
        self.index = max(0, min(index, len(self.items) - 1))
        self._revealing = True
        if self.items and self.on_select:
            self.on_select(self.items[self.index])

    def handle_event(self, event: Event) -> bool:
        page, count = max(1, int(self._rows()) - 1), len(self.items)
        jumps = {
            pygame.KSCAN_PAGEUP: -page,
            pygame.KSCAN_PAGEDOWN: page,
            pygame.KSCAN_HOME: -count,
            pygame.KSCAN_END: count,
        }
        if event.type in (pygame.KEYDOWN, REPEAT) and getattr(event, "scancode", 0) in jumps:
            self.select(self.index + jumps[event.scancode])
            return True
        return False

    def handle_intent(self, intent: Intent) -> bool:
        step = {Intent.UP: -1, Intent.DOWN: 1}.get(intent, 0)
        if step and 0 <= self.index + step < len(self.items):
            self.select(self.index + step)
            return True
        if intent is Intent.ACCEPT and self.items and self.on_open:
            self.on_open(self.items[self.index])
            return True
        return False

    def press(self, point: Point) -> None:
        self._dragging_bar = self._overflows() and point[0] > self.rect.right - _BAR_WIDTH
        index = int(self._top_row + (point[1] - self.rect.top) / self.row_height)
        if self._dragging_bar:
            self.drag(point)
        elif index == self.index:
            self.handle_intent(Intent.ACCEPT)
        elif index < len(self.items):
            self.select(index)

    def drag(self, point: Point) -> None:
        if self._dragging_bar:
            middle = (point[1] - self.rect.top) / self.rect.height * len(self.items)
            self.scroll(middle - self._rows() / 2 - self._top_row)

    def scroll(self, rows: float) -> None:
        self._top_row = max(0.0, min(self._top_row + rows, len(self.items) - self._rows()))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        if self._revealing:
            self._top_row = min(max(self._top_row, self.index + 1 - self._rows()), self.index)
            self._revealing = False
        self.scroll(0)
        first, width = int(self._top_row), self.rect.width - _BAR_WIDTH * self._overflows()
        with canvas.clipped(self.rect):
            for index in range(first, min(len(self.items), first + int(self._rows()) + 2)):
                top = self.rect.top + (index - self._top_row) * self.row_height
                box = FRect(self.rect.left, top, width, self.row_height - 4)
                if index == self.index:
                    canvas.box(box, theme.LIT, theme.RADIUS)
                if index == self.index and focused:
                    canvas.box(box, theme.ACCENT, theme.RADIUS, outline=2)
                self.draw_row(canvas, box, self.items[index], index == self.index)
        if self._overflows():
            length = max(24.0, self.rect.height * self._rows() / len(self.items))
            along = self._top_row / (len(self.items) - self._rows())
            top = self.rect.top + (self.rect.height - length) * along
            canvas.box((self.rect.right - 6, top, 6, length), theme.DIM, 3)

    def _rows(self) -> float:
        return self.rect.height / self.row_height

    def _overflows(self) -> bool:
        return len(self.items) > self._rows() + 0.01
