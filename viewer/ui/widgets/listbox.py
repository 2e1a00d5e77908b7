"""A scrolling list or grid with one item selected."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, TypeVar

from pygame import Event, FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.devices import Intent
from viewer.ui.keyboard import chord_of
from viewer.ui.widgets.base import PADDING, Widget
from viewer.ui.widgets.layout import grid_cell
from viewer.ui.widgets.scroll import ScrollState

Item = TypeVar("Item")


def draw_text_row(canvas: Canvas, box: FRect, item: object, selected: bool) -> None:
    at = box.left + PADDING, box.centery
    canvas.text(str(item), at, theme.CONTROL, max_width=box.width - 2 * PADDING)


class ListBox(Widget, Generic[Item]):
    """A click selects an item. Accept, or a click on the selected item, opens it."""

    height, scrolls = 360.0, True
    columns, gap = 1, 4
    bar_width, bar_space = 6, 16

    def __init__(
        self,
        items: Sequence[Item],
        draw_row: Callable[[Canvas, FRect, Item, bool], None] = draw_text_row,
        *,
        row_height: float = 60,
        on_select: Callable[[Item], object] | None = None,
        on_open: Callable[[Item], object] | None = None,
    ) -> None:
        super().__init__()
        self.items, self.draw_row, self.row_height = items, draw_row, row_height
        self.on_select, self.on_open = on_select, on_open
        self.index = 0
        self._scroll = ScrollState()  # In rows.
        self._revealing = self._dragging_bar = False

    @property
    def selected(self) -> Item | None:
        return self.items[self.index] if self.index < len(self.items) else None

    def set_items(self, items: Sequence[Item]) -> None:
        """Keeps the same item selected if it is still there, or else the same position."""
        old, self.items = self.selected, items
        self.select(items.index(old) if old in items else self.index)

    def select(self, index: int) -> None:
        self.index = max(0, min(index, len(self.items) - 1))
        self._revealing = True
        if self.items and self.on_select:
            self.on_select(self.items[self.index])

    def cell(self, index: int) -> FRect:
        top = self.rect.top - self._scroll.offset * self.row_height
        width = self.rect.width - self.bar_space * self._scroll.overflows
        first_row = FRect(self.rect.left, top, width, self.row_height - self.gap)
        return grid_cell(first_row, index, self.columns, self.gap)

    def handle_event(self, event: Event) -> bool:
        page, count = max(1, int(self.visible_rows()) - 1), len(self.items)
        jumps = {"Pageup": -page, "Pagedown": page, "Home": -count, "End": count}
        if (key := chord_of(event).rpartition("+")[2]) in jumps:
            self.select(self.index + jumps[key])
        return key in jumps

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
        self.scroll(0)
        self._dragging_bar = self._scroll.overflows and point[0] > self.rect.right - self.bar_space
        index = int(self._scroll.offset + (point[1] - self.rect.top) / self.row_height)
        if self._dragging_bar:
            self.drag(point)
        elif index == self.index:
            self.handle_intent(Intent.ACCEPT)
        elif index < len(self.items):
            self.select(index)

    def drag(self, point: Point) -> None:
        if self._dragging_bar:
            middle = (point[1] - self.rect.top) / self.rect.height * len(self.items)
            self.scroll(middle - self.visible_rows() / 2 - self._scroll.offset)

    def scroll(self, rows: float) -> None:
        self._scroll.offset += rows
        self._scroll.resize(ceil(len(self.items) / self.columns), self.visible_rows())

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.scroll(0)
        if self._revealing:
            self._scroll.reveal(row := self.index // self.columns, row + 1)
            self._revealing = False
        first = int(self._scroll.offset) * self.columns
        end = min(len(self.items), first + (int(self.visible_rows()) + 2) * self.columns)
        with canvas.clipped(self.rect):
            for index in range(first, end):
                self.draw_item(canvas, self.cell(index), index, focused)
        bar = FRect(self.rect.right, self.rect.top, self.bar_width, self.rect.height)
        self._scroll.draw_bar(canvas, bar.move(-self.bar_width, 0))

    def draw_item(self, canvas: Canvas, box: FRect, index: int, focused: bool) -> None:
        if index == self.index:
            canvas.box(box, theme.LIT, theme.RADIUS)
            if focused:
                canvas.box(box, theme.ACCENT, theme.RADIUS, outline=2)
        self.draw_row(canvas, box, self.items[index], index == self.index)

    def visible_rows(self) -> float:
        return self.rect.height / self.row_height
