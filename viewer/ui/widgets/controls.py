"""Buttons, and the widgets that hold one value: choice, radio group, slider and toggle."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, TypeVar

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Style, Weight
from viewer.ui.devices import Intent
from viewer.ui.keyboard import localise_keys
from viewer.ui.widgets.base import PADDING, SMALL_GAP, Widget
from viewer.ui.widgets.layout import grid_cell

Value = TypeVar("Value")

_STEP = {Intent.LEFT: -1, Intent.RIGHT: 1}
_BOLD = Style(26, theme.WHITE, Weight.BOLD)
_RADIO_HEIGHT = 44.0


class Button(Widget):
    """With a `detail`, the label is on the left and the detail on the right."""

    def __init__(self, label: str, on_press: Callable[[], object], detail: str = "") -> None:
        super().__init__()
        self.label, self.detail = label, detail
        self.on_press = on_press

    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT:
            self.on_press()
        return intent is Intent.ACCEPT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        box = self.rect
        canvas.box(box, theme.ACCENT if focused else theme.WELL, theme.RADIUS)
        style = _BOLD.coloured(
            theme.NIGHT if focused else theme.WHITE if self.enabled else theme.DIM
        )
        room = box.width - 2 * PADDING
        if self.detail:
            small = theme.SMALL.coloured(theme.NIGHT if focused else theme.MUTED)
            right = box.right - PADDING, box.centery
            room -= canvas.text(self.detail, right, small, "right", max_width=room / 2) + 12
            canvas.text(self.label, (box.left + PADDING, box.centery), style, max_width=room)
        else:
            canvas.text(self.label, box.center, style, "centre", max_width=room + PADDING)


class ToolButton(Button):
    """A small button that shows its shortcut. It is greyed out while `usable` returns false."""

    def __init__(
        self,
        label: str,
        on_press: Callable[[], object],
        key: str = "",
        usable: Callable[[], bool] = lambda: True,
        main: bool = False,
    ) -> None:
        super().__init__(label, lambda: usable() and on_press())
        self.detail = localise_keys(key) if "+" in key else key
        self._usable, self._main = usable, main

    def draw(self, canvas: Canvas, focused: bool) -> None:
        lit = focused and self._usable()
        canvas.box(self.rect, theme.ACCENT if self._main else theme.LIT if lit else theme.WELL, 8)
        colour = theme.NIGHT if self._main else theme.WHITE if self._usable() else theme.DIM
        small = theme.SMALL.sized(18).coloured(theme.faded(colour, 0.6))
        key_width = canvas.text_width(self.detail, small) + 10 if self.detail else 0
        (x, y), style = self.rect.center, _BOLD.sized(22).coloured(colour)
        width = canvas.text(self.label, (x - key_width / 2, y), style, "centre")
        canvas.text(self.detail, (x + (width - key_width) / 2 + 10, y + 1), small)


class ValueWidget(Widget, Generic[Value]):
    def __init__(
        self, label: str, value: Value, on_change: Callable[[Value], object] | None = None
    ) -> None:
        super().__init__()
        self.label, self.value, self.on_change = label, value, on_change

    def change(self, value: Value) -> None:
        self.value = value
        if self.on_change:
            self.on_change(value)


class Choice(ValueWidget[Value]):
    """One of a few (name, value) options. Left and right step through them."""

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[str, Value]],
        value: Value,
        on_change: Callable[[Value], object] | None = None,
    ) -> None:
        super().__init__(label, value, on_change)
        self.options = options

    def handle_intent(self, intent: Intent) -> bool:
        step = 1 if intent is Intent.ACCEPT else _STEP.get(intent, 0)
        if step:
            self.change(self.options[(self._index() + step) % len(self.options)][1])
        return bool(step)

    def press(self, point: Point) -> None:
        back = abs(point[0] - self._value_box().left) < 44
        self.handle_intent(Intent.LEFT if back else Intent.RIGHT)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        box = self._value_box()
        name = canvas.shortened(self.options[self._index()][0], _BOLD, box.width - 36)
        canvas.text(name, box.center, _BOLD if self.enabled else theme.SMALL, "centre")
        for x, way in ((box.left, 1), (box.right, -1)) if self.enabled else ():
            y = box.centery
            chevron = [(x + 8 * way, y - 8), (x, y), (x + 8 * way, y + 8)]
            canvas.lines(chevron, theme.ACCENT if focused else theme.DIM, 2.5)

    def _index(self) -> int:
        values = [value for _, value in self.options]
        return values.index(self.value) if self.value in values else 0

    def _value_box(self) -> FRect:
        width = self.rect.width * 0.52 if self.label else self.rect.width - 2 * PADDING
        return FRect(self.rect.right - PADDING - width, self.rect.top, width, self.rect.height)


class RadioGroup(Choice[Value]):
    """A choice that shows all of its options at once."""

    def __init__(
        self,
        options: Sequence[tuple[str, Value]],
        value: Value,
        on_change: Callable[[Value], object],
        columns: int = 0,
    ) -> None:
        super().__init__("", options, value, on_change)
        self._columns = columns or len(options)
        self.height = ceil(len(options) / self._columns) * (_RADIO_HEIGHT + SMALL_GAP) - SMALL_GAP

    def cell(self, index: int) -> FRect:
        first_row = FRect(self.rect.topleft, (self.rect.width, _RADIO_HEIGHT))
        return grid_cell(first_row, index, self._columns, SMALL_GAP)

    def press(self, point: Point) -> None:
        for index, (_, value) in enumerate(self.options):
            if self.cell(index).inflate(SMALL_GAP, SMALL_GAP).collidepoint(point):
                self.change(value)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for index, (name, value) in enumerate(self.options):
            cell, chosen = self.cell(index), value == self.value
            canvas.box(cell, (*theme.ACCENT, 48) if chosen else theme.WELL, 8)
            colour = theme.ACCENT if chosen else theme.WHITE if focused else theme.MUTED
            canvas.text(name, cell.center, _BOLD.sized(20).coloured(colour), "centre")


class Slider(ValueWidget[float]):
    def __init__(
        self,
        label: str,
        value: float,
        on_change: Callable[[float], object] | None = None,
        *,
        low: float = 0.0,
        high: float = 1.0,
        step: float = 0.05,
        show: Callable[[float], str] = "{:.0%}".format,
    ) -> None:
        super().__init__(label, value, on_change)
        self.low, self.high, self.step, self.show = low, high, step, show

    def handle_intent(self, intent: Intent) -> bool:
        if intent in _STEP:
            self._set(self.value + _STEP[intent] * self.step)
        return intent in _STEP

    def press(self, point: Point) -> None:
        if point[0] > self._track().left - PADDING:
            self.drag(point)

    def drag(self, point: Point) -> None:
        track = self._track()
        self._set(self.low + (self.high - self.low) * (point[0] - track.left) / track.width)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        track, colour = self._track(), theme.ACCENT if focused else theme.WHITE
        filled = track.width * (self.value - self.low) / (self.high - self.low)
        canvas.box(track, theme.RULE, 3)
        canvas.box((*track.topleft, filled, track.height), colour, 3)
        canvas.circle((track.left + filled, track.centery), 10, colour)
        at = self.rect.right - PADDING, self.rect.centery
        canvas.text(self.show(self.value), at, _BOLD.sized(24), "right")

    def _set(self, value: float) -> None:
        stepped = self.low + round((value - self.low) / self.step) * self.step
        value = round(min(max(stepped, self.low), self.high), 9)
        if value != self.value:
            self.change(value)

    def _track(self) -> FRect:
        width = self.rect.width * 0.52
        return FRect(self.rect.right - PADDING - width, self.rect.centery - 3, width - 88, 6)


class Toggle(ValueWidget[bool]):
    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT:
            self.change(not self.value)
        return intent is Intent.ACCEPT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        track = FRect(self.rect.right - PADDING - 56, self.rect.centery - 15, 56, 30)
        canvas.box(track, theme.ACCENT if self.value else theme.RULE, 15)
        knob = track.right - 15 if self.value else track.left + 15, track.centery
        canvas.circle(knob, 10.5, theme.NIGHT if self.value else theme.MUTED)
