"""The one-line widgets: button, choice, slider and toggle."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Style, Weight
from viewer.ui.devices import Intent
from viewer.ui.widgets.base import PADDING, Widget

Value = TypeVar("Value")

_STEP = {Intent.LEFT: -1, Intent.RIGHT: 1}
_BUTTON = Style(26, theme.WHITE, Weight.BOLD)


class Button(Widget):
    """With a `detail` its label moves left, and the detail stands on the right."""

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
        ink = theme.NIGHT if focused else theme.WHITE if self.enabled else theme.DIM
        room = box.width - 2 * PADDING
        if self.detail:
            style = theme.SMALL.coloured(theme.NIGHT if focused else theme.MUTED)
            detail = canvas.shortened(self.detail, style, room / 2)
            room -= canvas.text(detail, (box.right - PADDING, box.centery), style, "right") + 12
            label = canvas.shortened(self.label, _BUTTON, room)
            canvas.text(label, (box.left + PADDING, box.centery), _BUTTON.coloured(ink))
        else:
            label = canvas.shortened(self.label, _BUTTON, room + PADDING)
            canvas.text(label, box.center, _BUTTON.coloured(ink), "centre")


class Choice(Widget, Generic[Value]):
    """One of a few (name, value) options, stepped through with left and right."""

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[str, Value]],
        value: Value,
        on_change: Callable[[Value], object] | None = None,
    ) -> None:
        super().__init__()
        self.label, self.options, self.value = label, options, value
        self.on_change = on_change

    def handle_intent(self, intent: Intent) -> bool:
        step = 1 if intent is Intent.ACCEPT else _STEP.get(intent, 0)
        if step:
            self.value = self.options[(self._index() + step) % len(self.options)][1]
            if self.on_change:
                self.on_change(self.value)
        return bool(step)

    def press(self, point: Point) -> None:
        back = abs(point[0] - self._dial().left) < 44
        self.handle_intent(Intent.LEFT if back else Intent.RIGHT)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        dial = self._dial()
        name = canvas.shortened(self.options[self._index()][0], _BUTTON, dial.width - 36)
        canvas.text(name, dial.center, _BUTTON if self.enabled else theme.SMALL, "centre")
        for x, way in ((dial.left, 1), (dial.right, -1)) if self.enabled else ():
            y = dial.centery
            chevron = [(x + 8 * way, y - 8), (x, y), (x + 8 * way, y + 8)]
            canvas.lines(chevron, theme.ACCENT if focused else theme.DIM, 2.5)

    def _index(self) -> int:
        values = [value for _, value in self.options]
        return values.index(self.value) if self.value in values else 0

    def _dial(self) -> FRect:
        width = self.rect.width * 0.52 if self.label else self.rect.width - 2 * PADDING
        return FRect(self.rect.right - PADDING - width, self.rect.top, width, self.rect.height)


class Slider(Widget):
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
        super().__init__()
        self.label, self.value, self.on_change = label, value, on_change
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
        track, ink = self._track(), theme.ACCENT if focused else theme.WHITE
        reach = track.width * (self.value - self.low) / (self.high - self.low)
        canvas.box(track, theme.RULE, 3)
        canvas.box((*track.topleft, reach, track.height), ink, 3)
        canvas.circle((track.left + reach, track.centery), 10, ink)
        at = self.rect.right - PADDING, self.rect.centery
        canvas.text(self.show(self.value), at, _BUTTON.sized(24), "right")

    def _set(self, value: float) -> None:
        stepped = self.low + round((value - self.low) / self.step) * self.step
        value = round(min(max(stepped, self.low), self.high), 9)
        if value != self.value:
            self.value = value
            if self.on_change:
                self.on_change(value)

    def _track(self) -> FRect:
        width = self.rect.width * 0.52
        return FRect(self.rect.right - PADDING - width, self.rect.centery - 3, width - 88, 6)


class Toggle(Widget):
    def __init__(
        self, label: str, value: bool, on_change: Callable[[bool], object] | None = None
    ) -> None:
        super().__init__()
        self.label, self.value, self.on_change = label, value, on_change

    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT:
            self.value = not self.value
            if self.on_change:
                self.on_change(self.value)
        return intent is Intent.ACCEPT

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        track = FRect(self.rect.right - PADDING - 56, self.rect.centery - 15, 56, 30)
        canvas.box(track, theme.ACCENT if self.value else theme.RULE, 15)
        knob = track.right - 15 if self.value else track.left + 15, track.centery
        canvas.circle(knob, 10.5, theme.NIGHT if self.value else theme.MUTED)
