"""The colours and type styles that every screen, widget and instrument shares."""

from viewer.gfx.text import Colour, Style, Weight

WHITE = (240, 244, 248)
MUTED = (164, 178, 194)
DIM = (108, 122, 140)
NIGHT = (9, 15, 25)
ACCENT = (255, 190, 70)
GOOD = (110, 232, 180)
BAD = (255, 104, 88)

PANEL = (*NIGHT, 232)
GLASS = (*NIGHT, 150)
SHADE = (*NIGHT, 150)  # Laid over whatever is behind a dialog.
WELL = (255, 255, 255, 16)
LIT = (255, 255, 255, 38)
RULE = (255, 255, 255, 44)

RADIUS = 8
SLANT = 0.125  # The slant of the italic font, which slanted panels match.

TITLE = Style(64, WHITE, Weight.DISPLAY, capitals=True)
HEADING = Style(36, WHITE, Weight.BOLD)
BODY = Style(26, WHITE, Weight.REGULAR)
CONTROL = Style(26, WHITE, Weight.MEDIUM)
SMALL = Style(21, MUTED, Weight.MEDIUM)
LABEL = Style(18, MUTED, Weight.BOLD, capitals=True, tracking=0.09)
NUMBER = Style(26, WHITE, Weight.BOLD, tabular=True)


def faded(colour: Colour, opacity: float) -> Colour:
    """Opacity is rounded to sixteenths, so that a fade makes few textures."""
    alpha = colour[3] if len(colour) == 4 else 255
    return (*colour[:3], round(alpha * round(16 * min(max(opacity, 0.0), 1.0)) / 16))
