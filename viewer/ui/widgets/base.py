"""The base class of the widgets, and the labels. Lengths are in canvas units."""

from pygame import Event, FRect

from viewer.gfx import theme
from viewer.gfx.canvas import LEADING, Canvas, Point
from viewer.gfx.text import Style
from viewer.ui.devices import Intent

GAP, SMALL_GAP = 8, 6
PADDING = 22


class Widget:
    height = 58.0  # The height that `column` gives it.
    scrolls = False  # If so, the wheel scrolls this widget and not the panel around it.

    def __init__(self) -> None:
        self.rect = FRect()
        self.enabled = True  # Whether it can have the focus.

    def handle_event(self, event: Event) -> bool:
        """Sees each event first while it has the focus. Returns whether it used the event."""
        return False

    def handle_intent(self, intent: Intent) -> bool:
        """Returns False to let the form move the focus or go back."""
        return False

    def press(self, point: Point) -> None:
        self.handle_intent(Intent.ACCEPT)

    def drag(self, point: Point) -> None:
        """Called when the mouse moves after a press on this widget."""

    def scroll(self, rows: float) -> None:
        """Called when the wheel turns over this widget."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError

    def draw_background(self, canvas: Canvas, focused: bool, label: str = "") -> None:
        canvas.box(self.rect, theme.LIT if focused else theme.WELL, theme.RADIUS)
        if focused:
            canvas.box(self.rect, theme.ACCENT, theme.RADIUS, outline=2)
        style = theme.CONTROL if self.enabled else theme.CONTROL.coloured(theme.DIM)
        canvas.text(label, (self.rect.left + PADDING, self.rect.centery), style)


class Label(Widget):
    """Text wrapped into a fixed number of lines. Any spare height goes above it."""

    def __init__(self, text: str, style: Style = theme.SMALL, lines: int = 1) -> None:
        super().__init__()
        self.text, self.style = text, style
        self.height = self._words_height = style.size * LEADING * lines
        self.enabled = False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        box = FRect(0, 0, self.rect.width, self._words_height)
        box.bottomleft = self.rect.bottomleft
        canvas.paragraph(self.text, box, self.style)


class Heading(Label):
    def __init__(self, text: str) -> None:
        super().__init__(text, theme.LABEL)
        self.height += 14
