"""A scrolling column of widgets that covers only part of a screen."""

from collections.abc import Sequence

import pygame
from pygame import Event, FRect

from viewer.gfx.canvas import Canvas, Point
from viewer.ui.devices import Intent, intent_of
from viewer.ui.widgets.base import SMALL_GAP, Widget
from viewer.ui.widgets.controls import Button
from viewer.ui.widgets.group import WidgetGroup
from viewer.ui.widgets.layout import row
from viewer.ui.widgets.scroll import ScrollState
from viewer.ui.widgets.text_edit import TextEdit

Row = Widget | Sequence[Widget]

_ROW_HEIGHT = 48.0


class Panel(WidgetGroup):
    """Keys stay with the screen until Tab, or a click on a text field, gives a widget the focus.

    A widget whose height is 0 gets the spare height.
    """

    def __init__(self, *rows: Row) -> None:
        super().__init__()
        self._hovered: Widget | None = None
        self._box, self._scroll = FRect(), ScrollState()
        self.fill(rows)

    def fill(self, rows: Sequence[Row]) -> None:
        """The focus keeps its position in the column, if the same kind of widget is there."""
        old, focus = self.widgets, self.focus
        self._rows = [[each] if isinstance(each, Widget) else each for each in rows]
        self.widgets = [widget for each in self._rows for widget in each]
        successors = dict(zip(old, self.widgets, strict=False))
        successor = focus and successors.get(focus)
        self.focus = successor if type(successor) is type(focus) else None
        self._hovered = self._hovered and successors.get(self._hovered)
        self.layout(self._box)

    def layout(self, box: FRect) -> None:
        self._box = box
        heights = [_ROW_HEIGHT if w.height == Widget.height else w.height for w, *_ in self._rows]
        content = sum(heights) + SMALL_GAP * (len(heights) - 1)
        self._scroll.resize(content, box.height)
        top = box.top - self._scroll.offset
        for widgets, height in zip(self._rows, heights, strict=True):
            height = height or max(box.height - content, _ROW_HEIGHT)
            row(widgets, FRect(box.left, top, box.width, height), SMALL_GAP)
            top += height + SMALL_GAP

    def draw(self, canvas: Canvas) -> None:
        box, focus = self._box, self.focus
        with canvas.clipped(box):
            for widget in self.widgets:
                hovered = widget is self._hovered and not isinstance(widget, TextEdit)
                widget.draw(canvas, hovered or widget is focus)
        self._scroll.draw_bar(canvas, FRect(box.right + 8, box.top, 4, box.height))

    def offer_mouse(self, event: Event) -> bool:
        """Returns whether the event was meant for this panel."""
        mine = bool(self.pressed) or self._box.collidepoint(event.point)
        self._hovered = self.widget_at(event.point)
        if mine or event.type != pygame.MOUSEWHEEL:
            self.handle_mouse(event)
        return mine

    def offer_key(self, event: Event) -> bool:
        """Returns whether the event was used."""
        focus, intent = self.focus, intent_of(event)
        if focus and (focus.handle_event(event) or (intent and focus.handle_intent(intent))):
            return True
        if focused := self.cycle_focus(intent):
            top = focused.rect.top - self._box.top + self._scroll.offset
            self._scroll.reveal(top, top + focused.rect.height)
        elif intent in (Intent.BACK, Intent.ACCEPT):
            self.focus = None
        return bool(focused or (focus and intent))

    def release_mouse(self) -> None:
        self.pressed = self._hovered = None

    def default_focus(self) -> None:
        return None

    def widget_at(self, point: Point) -> Widget | None:
        return super().widget_at(point) if self._box.collidepoint(point) else None

    def on_hover(self, widget: Widget | None) -> None:
        """The widget is highlighted, but does not get the focus."""

    def on_click(self, widget: Widget | None, point: Point) -> None:
        self.focus = widget if isinstance(widget, TextEdit) else None
        # A button does not capture the mouse, because its action may replace the panel's widgets.
        self.pressed = None if isinstance(widget, Button) else widget
        if widget:
            widget.press(point)

    def on_wheel(self, widget: Widget | None, rows: float) -> None:
        if widget and widget.scrolls:
            widget.scroll(rows)
        else:
            self._scroll.offset += rows * _ROW_HEIGHT
