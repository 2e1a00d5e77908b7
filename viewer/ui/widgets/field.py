"""A line of text to edit."""

from collections.abc import Callable

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import is_typable
from viewer.ui.devices import Intent
from viewer.ui.widgets.base import PADDING
from viewer.ui.widgets.text_edit import SELECTION_COLOUR, TextEdit

# A gamepad's left and right step the last character through these.
_GAMEPAD_CHARS = " abcdefghijklmnopqrstuvwxyz0123456789-.:"


class TextField(TextEdit):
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
        allow: Callable[[str], bool] = is_typable,
    ) -> None:
        super().__init__(text, on_change, limit, allow)
        self.label, self.placeholder, self.on_submit = label, placeholder, on_submit
        self.caret = len(text)

    def handle_chord(self, chord: str) -> bool:
        if chord == "Pad_X":
            self.insert(next(filter(self.allow, _GAMEPAD_CHARS[1:]), ""))
            return True
        if chord == "Ctrl+Backspace":
            self.move_caret(0, selecting=True)
        return super().handle_chord("Backspace" if chord == "Pad_Y" else chord)

    def handle_intent(self, intent: Intent) -> bool:
        if intent is Intent.ACCEPT and self.on_submit:
            self.on_submit(self.text)
            return True
        if intent in (Intent.LEFT, Intent.RIGHT) and self.caret:
            chars = [char for char in _GAMEPAD_CHARS if self.allow(char)]
            old = self.text[self.caret - 1]
            turned = (chars.index(old) if old in chars else 0) + (intent is Intent.RIGHT) * 2 - 1
            self.move_caret(self.caret - 1, selecting=True)
            self.insert(chars[turned % len(chars)])
            return True
        return False

    def press(self, point: tuple[float, float]) -> None:
        self.move_caret(len(self.text))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, self.label)
        style = theme.CONTROL
        indent = canvas.text_width(self.label, style) + PADDING if self.label else 0
        box = self.rect.inflate(-2 * PADDING, 0)
        box = FRect(box.left + indent, box.top, box.width - indent, box.height)
        shown = self.text or self.placeholder
        before = canvas.caret_x(self.text, self.caret, style)
        left = box.right - canvas.text_width(shown, style) if self.label else box.left
        left = min(max(left, box.left - before), box.right - before)
        with canvas.clipped(box.inflate(6, 0)):
            low, high = sorted(canvas.caret_x(self.text, at, style) for at in self.selection)
            if focused and low < high:
                canvas.box((left + low, box.centery - 14, high - low, 28), SELECTION_COLOUR)
            canvas.text(
                shown, (left, box.centery), style if self.text else style.coloured(theme.DIM)
            )
            if focused:
                canvas.box((left + before - 1, box.centery - 14, 2, 28), theme.ACCENT)
