"""The keyboard focus and the mouse capture that a form and a panel share."""

from collections.abc import Sequence

import pygame
from pygame import Event

from viewer.gfx.canvas import Point
from viewer.ui.devices import Intent, is_click, wheel_turns
from viewer.ui.widgets.base import Widget
from viewer.ui.widgets.text_edit import TextEdit


class WidgetGroup:
    """Keys go to the focused widget. A drag goes to the widget on which it began."""

    def __init__(self, widgets: Sequence[Widget] = ()) -> None:
        self.widgets = list(widgets)
        self.pressed: Widget | None = None
        self._focus: Widget | None = None

    @property
    def focus(self) -> Widget | None:
        return self._focus if self._focus in self.usable() else self.default_focus()

    @focus.setter
    def focus(self, widget: Widget | None) -> None:
        self._focus = widget

    def default_focus(self) -> Widget | None:
        return next(iter(self.usable()), None)

    def usable(self) -> list[Widget]:
        return [widget for widget in self.widgets if widget.enabled]

    def typing(self) -> bool:
        return isinstance(self.focus, TextEdit)

    def widget_at(self, point: Point) -> Widget | None:
        return next((each for each in self.usable() if each.rect.collidepoint(point)), None)

    def cycle_focus(self, intent: Intent | None) -> Widget | None:
        """Returns the newly focused widget, if the intent is NEXT or PREVIOUS."""
        if intent not in (Intent.NEXT, Intent.PREVIOUS) or not (usable := self.usable()):
            return None
        step = 1 if intent is Intent.NEXT else -1
        index = usable.index(self.focus) + step if self.focus else min(step, 0)
        self.focus = usable[index % len(usable)]
        return self.focus

    def handle_mouse(self, event: Event) -> None:
        widget = self.widget_at(event.point)
        if event.type == pygame.MOUSEBUTTONUP:
            self.pressed = None
        elif event.type == pygame.MOUSEMOTION and self.pressed and event.buttons[0]:
            self.pressed.drag(event.point)
        elif event.type == pygame.MOUSEMOTION:
            self.on_hover(widget)
        elif is_click(event):
            self.on_click(widget, event.point)
        elif event.type == pygame.MOUSEWHEEL:
            self.on_wheel(widget, -wheel_turns(event))

    def on_hover(self, widget: Widget | None) -> None:
        if widget and not self.typing():
            self.focus = widget

    def on_click(self, widget: Widget | None, point: Point) -> None:
        if widget:
            self.focus = self.pressed = widget
            widget.press(point)

    def on_wheel(self, widget: Widget | None, rows: float) -> None:
        if widget:
            widget.scroll(rows)
