"""Screens made of widgets: the form and the dialog."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Event, FRect, Vector2

from viewer.gfx import theme
from viewer.gfx.canvas import LEADING, Canvas
from viewer.ui.devices import Intent, intent_of
from viewer.ui.widgets.base import GAP, Widget
from viewer.ui.widgets.controls import Button
from viewer.ui.widgets.group import WidgetGroup
from viewer.ui.widgets.layout import column, row
from viewer.ui.window import Screen

_DIRECTIONS = {Intent.UP: (0, -1), Intent.DOWN: (0, 1), Intent.LEFT: (-1, 0), Intent.RIGHT: (1, 0)}


class Form(WidgetGroup, Screen):
    """A subclass fills `widgets`, places them in `layout` and draws behind them in `paint`."""

    def layout(self, canvas: Canvas) -> None:
        """Sets each widget's `rect`."""

    def paint(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.NIGHT)

    def back(self) -> None:
        self.window.pop()

    def shortcut(self, event: Event) -> bool:
        """Sees each event that the focused widget does not use. Returns whether it used it."""
        return False

    def draw(self, canvas: Canvas) -> None:
        self.layout(canvas)
        self.paint(canvas)
        focus = None if self in self.window.screens[:-1] else self.focus
        for widget in self.widgets:
            widget.draw(canvas, widget is focus)

    def handle(self, event: Event) -> None:
        focus = self.focus
        if (focus and focus.handle_event(event)) or self.shortcut(event):
            return
        if focus and not focus.rect:  # An event can arrive before the first frame is laid out.
            self.layout(self.window.canvas)
        intent = intent_of(event)
        if hasattr(event, "point"):
            self.handle_mouse(event)
        elif intent is None or (focus and focus.handle_intent(intent)):
            return
        elif intent is Intent.BACK:
            self.back()
        elif focus and intent in _DIRECTIONS:
            self.focus = self._neighbour(focus, _DIRECTIONS[intent])
        else:
            self.cycle_focus(intent)

    def _neighbour(self, start: Widget, way: tuple[int, int]) -> Widget:
        """The nearest widget in that direction. Up and down wrap around."""

        def distance(widget: Widget) -> tuple[bool, float]:
            here, there = start.rect, widget.rect
            gap_x = max(there.left - here.right, here.left - there.right)
            gap_y = max(there.top - here.bottom, here.top - there.bottom)
            offset = (Vector2(there.center) - here.center).dot(way)
            ahead, aside = (gap_x, gap_y) if way[0] else (gap_y, gap_x)
            if ahead >= -1 and offset > 0:
                return False, ahead + 3 * max(aside, 0)
            return True, offset + 3 * max(aside, 0)

        nearest = min(self.usable(), key=distance)
        return start if way[0] and distance(nearest)[0] else nearest


class Dialog(Form):
    """A box over the previous screen. Each button closes it and then runs its action."""

    opaque = False

    def __init__(
        self,
        title: str,
        message: str = "",
        buttons: Sequence[tuple[str, Callable[[], object] | None]] = (("OK", None),),
        widgets: Sequence[Widget] = (),
        width: float = 760,
    ) -> None:
        self.title, self.message, self.width = title, message, width
        self.body = list(widgets)
        self.buttons = [Button(label, partial(self.close, action)) for label, action in buttons]
        self.panel = FRect()
        self._words = FRect()
        super().__init__([*self.body, *self.buttons])

    def close(self, action: Callable[[], object] | None = None) -> None:
        self.window.pop()
        if action:
            action()

    def layout(self, canvas: Canvas) -> None:
        inner = self.width - 80
        lines = min(12, len(canvas.wrapped(self.message, theme.BODY, inner)))
        words = lines * theme.BODY.size * LEADING + (20 if lines else 0)
        body = sum(widget.height + GAP for widget in self.body) + (20 if self.body else 0)
        self.panel = FRect(0, 0, self.width, 104 + words + body + Button.height + 40)
        self.panel.center = canvas.rect.center
        left = self.panel.left + 40
        self._words = FRect(left, self.panel.top + 96, inner, words)
        column(self.body, left, self._words.bottom + 8, inner)
        row(self.buttons, FRect(left, self.panel.bottom - 40 - Button.height, inner, Button.height))

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, theme.SHADE)
        draw_panel(canvas, self.panel)
        title = canvas.shortened(self.title, theme.HEADING, self._words.width)
        canvas.text(title, (self._words.left, self.panel.top + 58), theme.HEADING)
        canvas.paragraph(self.message, self._words, theme.BODY.coloured(theme.MUTED))


class Question(Dialog):
    """A dialog that must be answered. Going back takes the first answer, the safe one."""

    def back(self) -> None:
        self.buttons[0].on_press()


def draw_panel(canvas: Canvas, box: FRect) -> None:
    canvas.box(box, theme.NIGHT, 2 * theme.RADIUS)
    canvas.box(box, theme.LIT, 2 * theme.RADIUS, outline=1)
