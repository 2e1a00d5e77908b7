"""What every widget has, and how to line widgets up. Lengths are canvas units."""

from pygame import Event, FRect

from viewer.gfx import theme
from viewer.gfx.canvas import LEADING, Canvas, Point
from viewer.gfx.text import Style
from viewer.ui.devices import Intent

GAP, SMALL_GAP = 8, 6
PADDING = 22


class Widget:
    height = 58.0  # What `column` gives it.
    scrolls = False  # If so, the wheel scrolls this widget and not the panel around it.

    def __init__(self) -> None:
        self.rect = FRect()
        self.enabled = True  # Whether it can have the focus.

    def handle_event(self, event: Event) -> bool:
        """Gets first refusal of every event while it has the focus. True uses the event up."""
        return False

    def handle_intent(self, intent: Intent) -> bool:
        """False leaves the intent to the form, which moves the focus or goes back."""
        return False

    def press(self, point: Point) -> None:
        self.handle_intent(Intent.ACCEPT)

    def drag(self, point: Point) -> None:
        """The mouse has moved since it was pressed here, and is still down."""

    def scroll(self, rows: float) -> None:
        """The wheel has turned over it."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError

    def draw_background(self, canvas: Canvas, focused: bool, label: str = "") -> None:
        canvas.box(self.rect, theme.LIT if focused else theme.WELL, theme.RADIUS)
        if focused:
            canvas.box(self.rect, theme.ACCENT, theme.RADIUS, outline=2)
        style = theme.CONTROL if self.enabled else theme.CONTROL.coloured(theme.DIM)
        canvas.text(label, (self.rect.left + PADDING, self.rect.centery), style)


class Label(Widget):
    """Words among other widgets, wrapped into so many lines. Any spare height goes above them."""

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
