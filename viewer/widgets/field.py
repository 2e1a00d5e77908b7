"""A line of text to edit."""

from collections.abc import Callable

import pygame
from pygame import Event, FRect

from viewer.devices import REPEAT, Intent
from viewer.draw import theme
from viewer.draw.canvas import Canvas
from viewer.widgets.base import PADDING, Widget

# What a gamepad's left and right turn the last character through.
_WHEEL = " abcdefghijklmnopqrstuvwxyz0123456789-.:"


class TextField(Widget):
    """Types whenever it has the focus. On a gamepad X adds a character and Y erases one."""

    def __init__(
        self,
        label: str,
        text: str = "",
        on_change: Callable[[str], object] | None = None,
        *,
        on_submit: Callable[[str], object] | None = None,
        placeholder: str = "",
        limit: int = 120,
        allow: Callable[[str], bool] = str.isprintable,
    ) -> None:
        super().__init__()
        self.label, self.text, self.placeholder = label, text, placeholder
        self.on_change, self.on_submit = on_change, on_submit
        self.limit, self.allow = limit, allow
        self.caret = len(text)

    def take(self, event: Event) -> bool:
        self.caret = min(self.caret, len(self.text))
        if event.type == pygame.TEXTINPUT:
            self._splice(self.caret, self.caret, event.text)
            return True
        if event.type not in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, REPEAT):
            return False
        return self._take_key(event) if hasattr(event, "scancode") else self._take_button(event)

    def act(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT and self.on_submit:
            self.on_submit(self.text)
            return True
        if intent in (Intent.LEFT, Intent.RIGHT) and self.caret:
            wheel = [char for char in _WHEEL if self.allow(char)]
            old = self.text[self.caret - 1]
            turned = (wheel.index(old) if old in wheel else 0) + (intent is Intent.RIGHT) * 2 - 1
            self._splice(self.caret - 1, self.caret, wheel[turned % len(wheel)])
            return True
        return False

    def press(self, point: tuple[float, float]) -> None:
        self.caret = len(self.text)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_well(canvas, focused, self.label)
        style = theme.CONTROL
        indent = canvas.text_width(self.label, style) + PADDING if self.label else 0
        box = self.rect.inflate(-2 * PADDING, 0)
        box = FRect(box.left + indent, box.top, box.width - indent, box.height)
        shown = self.text or self.placeholder
        before = canvas.text_width(self.text[: self.caret], style)
        left = box.right - canvas.text_width(shown, style) if self.label else box.left
        left = min(max(left, box.left - before), box.right - before)
        with canvas.clipped(box.inflate(6, 0)):
            canvas.text(
                shown, (left, box.centery), style if self.text else style.coloured(theme.DIM)
            )
            if focused:
                canvas.box((left + before - 1, box.centery - 14, 2, 28), theme.ACCENT)

    def _take_key(self, event: Event) -> bool:
        carets = {
            pygame.KSCAN_LEFT: max(0, self.caret - 1),
            pygame.KSCAN_RIGHT: min(len(self.text), self.caret + 1),
            pygame.KSCAN_HOME: 0,
            pygame.KSCAN_END: len(self.text),
        }
        shortcut = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if event.scancode in carets:
            self.caret = carets[event.scancode]
        elif event.scancode == pygame.KSCAN_BACKSPACE:
            self._splice(0 if shortcut else max(0, self.caret - 1), self.caret, "")
        elif event.scancode == pygame.KSCAN_DELETE:
            self._splice(self.caret, self.caret + 1, "")
        elif shortcut and event.key == pygame.K_v:
            self._splice(self.caret, self.caret, pygame.scrap.get_text())
        else:
            # A key that types is no shortcut here; its character follows as TEXTINPUT.
            return bool(pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_0) or bool(
                pygame.KSCAN_SPACE <= event.scancode <= pygame.KSCAN_SLASH
            )
        return True

    def _take_button(self, event: Event) -> bool:
        if event.button == pygame.CONTROLLER_BUTTON_X:
            self._splice(self.caret, self.caret, next(filter(self.allow, _WHEEL[1:]), ""))
        elif event.button == pygame.CONTROLLER_BUTTON_Y:
            self._splice(max(0, self.caret - 1), self.caret, "")
        else:
            return False
        return True

    def _splice(self, start: int, end: int, typed: str) -> None:
        before, after = self.text[:start], self.text[end:]
        typed = "".join(filter(self.allow, typed))[: max(0, self.limit - len(before + after))]
        text, self.caret = before + typed + after, start + len(typed)
        if text != self.text:
            self.text = text
            if self.on_change:
                self.on_change(text)
