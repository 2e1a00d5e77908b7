"""The editor's widgets in one place. Keys go to one only after a click or Tab has chosen it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect

from viewer.editor.textarea import TextArea
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Style, Weight
from viewer.ui.devices import Intent, intent_of, is_click
from viewer.ui.keyboard import localise_keys
from viewer.ui.widgets import Label, TextEdit, Widget

Value = TypeVar("Value")
Row = Widget | Sequence[Widget]

_ROW_HEIGHT = 48.0
_GAP = 6
_CHIP = Style(22, theme.WHITE, Weight.BOLD)


class Heading(Label):
    def __init__(self, text: str) -> None:
        super().__init__(text, theme.LABEL)
        self.height += 14


class Action(Widget):
    """A small button. It is asked each time whether it is `usable`."""

    def __init__(
        self,
        label: str,
        on_press: Callable[[], object],
        *,
        key: str = "",
        usable: Callable[[], bool] = lambda: True,
        main: bool = False,
    ) -> None:
        super().__init__()
        self.label, self.on_press, self.key = (
            label,
            on_press,
            localise_keys(key) if "+" in key else key,
        )
        self._usable, self._main = usable, main

    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT and self._usable():
            self.on_press()
        return intent is Intent.ACCEPT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        lit = focused and self._usable()
        canvas.box(self.rect, theme.ACCENT if self._main else theme.LIT if lit else theme.WELL, 8)
        ink = theme.NIGHT if self._main else theme.WHITE if self._usable() else theme.DIM
        small = theme.SMALL.sized(18).coloured(theme.faded(ink, 0.6))
        key_width = canvas.text_width(self.key, small) + 10 if self.key else 0
        x, y = self.rect.center
        width = canvas.text(self.label, (x - key_width / 2, y), _CHIP.coloured(ink), "centre")
        canvas.text(self.key, (x + (width - key_width) / 2 + 10, y + 1), small)


class Chips(Widget, Generic[Value]):
    """A few options, all in view."""

    def __init__(
        self,
        options: Sequence[tuple[str, Value]],
        value: Value,
        on_change: Callable[[Value], object],
        columns: int = 0,
    ) -> None:
        super().__init__()
        self.options, self.value, self.on_change = options, value, on_change
        self._columns = columns or len(options)
        self._rows = -(-len(options) // self._columns)
        self.height = 44.0 * self._rows + _GAP * (self._rows - 1)

    def cell(self, index: int) -> FRect:
        row, column = divmod(index, self._columns)
        across, down = (self.rect.width + _GAP) / self._columns, 44 + _GAP
        return FRect(
            self.rect.left + column * across, self.rect.top + row * down, across - _GAP, 44
        )

    def handle_intent(self, intent: Intent) -> bool:
        step = {Intent.LEFT: -1, Intent.RIGHT: 1, Intent.ACCEPT: 1}.get(intent, 0)
        values = [value for _, value in self.options]
        if step:
            at = values.index(self.value) if self.value in values else -1
            self._choose(values[(at + step) % len(values)])
        return bool(step)

    def press(self, point: Point) -> None:
        for index, (_, value) in enumerate(self.options):
            if self.cell(index).inflate(_GAP, _GAP).collidepoint(point):
                self._choose(value)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for index, (name, value) in enumerate(self.options):
            cell, chosen = self.cell(index), value == self.value
            canvas.box(cell, (*theme.ACCENT, 48) if chosen else theme.WELL, 8)
            ink = theme.ACCENT if chosen else theme.WHITE if focused else theme.MUTED
            canvas.text(name, cell.center, _CHIP.sized(20).coloured(ink), "centre")

    def _choose(self, value: Value) -> None:
        self.value = value
        self.on_change(value)


class Panel:
    """A column of rows. A widget whose height is 0 takes what is spare, and the rest scroll."""

    def __init__(self) -> None:
        self.rows: list[Sequence[Widget]] = []
        self.focus: Widget | None = None
        self._hovered: Widget | None = None
        self._pressed: Widget | None = None
        self._box = FRect()
        self._scroll = self._overflow = 0.0

    @property
    def widgets(self) -> list[Widget]:
        return [widget for row in self.rows for widget in row]

    @property
    def busy(self) -> bool:
        return self._pressed is not None

    @property
    def typing(self) -> bool:
        return isinstance(self.focus, TextEdit)

    def fill(self, rows: Sequence[Row]) -> None:
        """The focus stays at its place in the column, if the same kind of widget is there."""
        old = self.widgets
        self.rows = [[row] if isinstance(row, Widget) else row for row in rows]
        places = dict(zip(old, self.widgets, strict=False))
        focus = self.focus and places.get(self.focus)
        self.focus = focus if type(focus) is type(self.focus) else None
        self._hovered = self._hovered and places.get(self._hovered)
        self.lay_out(self._box)

    def lay_out(self, box: FRect) -> None:
        self._box = box
        heights = [
            _ROW_HEIGHT if row[0].height == Widget.height else row[0].height for row in self.rows
        ]
        spare = box.height - sum(heights) - _GAP * (len(heights) - 1)
        self._overflow = max(-spare, 0.0)
        self._scroll = min(max(self._scroll, 0.0), self._overflow)
        top = box.top - self._scroll
        for row, height in zip(self.rows, heights, strict=True):
            height = height or max(spare, _ROW_HEIGHT)
            pitch = (box.width + _GAP) / len(row)
            for index, widget in enumerate(row):
                widget.rect = FRect(box.left + index * pitch, top, pitch - _GAP, height)
            top += height + _GAP

    def draw(self, canvas: Canvas) -> None:
        with canvas.clipped(self._box):
            for widget in self.widgets:
                hovered = widget is self._hovered and not isinstance(widget, TextEdit)
                widget.draw(canvas, hovered or widget is self.focus)
        if self._overflow:
            box, share = self._box, self._box.height / (self._box.height + self._overflow)
            thumb = box.right + 8, box.top + self._scroll * share, 4, box.height * share
            canvas.box(thumb, theme.DIM, 2)

    def take_mouse(self, event: Event) -> bool:
        inside = self._box.collidepoint(event.point)
        over = [each for each in self.widgets if inside and each.rect.collidepoint(event.point)]
        self._hovered = widget = next((each for each in over if each.enabled), None)
        if self._pressed:
            if event.type == pygame.MOUSEMOTION:
                self._pressed.drag(event.point)
            elif event.type == pygame.MOUSEBUTTONUP:
                self._pressed = None
            return True
        if is_click(event):
            self.focus = widget if isinstance(widget, TextEdit) else None
            # A button is done with at once, since it may have made the whole panel stale.
            self._pressed = None if isinstance(widget, Action) else widget
            if widget:
                widget.press(event.point)
        elif event.type == pygame.MOUSEWHEEL and inside:
            rows = -getattr(event, "precise_y", event.y)
            if widget and (not widget.height or isinstance(widget, TextArea)):
                widget.scroll(rows)
            else:
                self._scroll += rows * _ROW_HEIGHT
        return inside

    def take_key(self, event: Event) -> bool:
        intent = intent_of(event)
        if self.focus and (
            self.focus.handle_event(event) or (intent and self.focus.handle_intent(intent))
        ):
            return True
        usable = [widget for widget in self.widgets if widget.enabled]
        if intent in (Intent.NEXT, Intent.PREVIOUS) and usable:
            step = 1 if intent is Intent.NEXT else -1
            at = usable.index(self.focus) + step if self.focus in usable else min(step, 0)
            self.focus = usable[at % len(usable)]
            seen, box = self.focus.rect, self._box
            self._scroll += max(seen.bottom - box.bottom, min(seen.top - box.top, 0.0))
        elif self.focus and intent in (Intent.BACK, Intent.ACCEPT):
            self.focus = None
        else:
            return bool(self.focus and intent)
        return True

    def let_go(self) -> None:
        self._pressed = self._hovered = None
