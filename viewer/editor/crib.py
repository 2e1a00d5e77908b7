"""The editor's keys, listed where there is nothing else to show."""

from viewer.draw import theme
from viewer.draw.canvas import Canvas
from viewer.draw.hud.board import draw_key
from viewer.widgets import Widget

_ALWAYS = (
    ("Pan", "Right drag"),
    ("Zoom", "Wheel"),
    ("Add to the selection", "Shift+click"),
    ("Box the trees as well", "Ctrl+drag"),
    ("Copy, cut, paste", "Ctrl+C X V"),
    ("Duplicate", "Ctrl+D"),
    ("Delete", "Del"),
)
_AT_REST = (
    ("Nudge, or pan", "Arrows"),
    ("Go to the player", "Home"),
    ("Fly from here", "F5"),
    ("Fly from the start", "Shift+F5"),
)
_IN_FLIGHT = (("Follow the jet", "Home"), ("Return to the editor", "F5"))
_PITCH = 42


class Crib(Widget):
    def __init__(self, in_flight: bool) -> None:
        super().__init__()
        self._lines = (*_ALWAYS, *(_IN_FLIGHT if in_flight else _AT_REST))
        self.height, self.enabled = _PITCH * (len(self._lines) + 1.0), False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for number, (words, keys) in enumerate(self._lines, 1):
            y = self.rect.top + number * _PITCH
            canvas.text(words, (self.rect.left, y), theme.CONTROL.sized(22))
            draw_key(canvas, keys, (self.rect.left + 270, y), theme.MUTED)
