"""Flat buttons with a word or an icon, and their tooltips. A control bar is made of them."""

from collections.abc import Callable

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour
from viewer.ui.widgets.controls import Button

HEIGHT = 40

Icon = tuple[tuple[Point, ...], ...]

PLAY: Icon = (((-7, -10), (10, 0), (-7, 10)),)
REVERSE: Icon = (((7, -10), (-10, 0), (7, 10)),)
PAUSE: Icon = tuple(((x, -9), (x + 5, -9), (x + 5, 9), (x, 9)) for x in (-8, 3))
STEP_ON: Icon = (((-8, -7), (3, 0), (-8, 7)), ((4, -7), (7, -7), (7, 7), (4, 7)))
STEP_BACK: Icon = tuple(tuple((-x, y) for x, y in shape) for shape in STEP_ON)

_STYLE = theme.CONTROL.sized(21)


class Chip(Button):
    def __init__(
        self,
        face: str | Icon,
        hint: str,
        action: Callable[[], object],
        lit: bool = False,
        gap: float = 4,
    ) -> None:
        super().__init__(face if isinstance(face, str) else "", action)
        self.icon = () if isinstance(face, str) else face
        self.hint, self.lit, self.gap = hint, lit, gap  # The gap is on its left.

    def draw(self, canvas: Canvas, focused: bool) -> None:
        if self.lit:
            canvas.box(self.rect, (*theme.ACCENT, 44), theme.RADIUS)
        if focused:
            canvas.box(self.rect, theme.LIT, theme.RADIUS)
        (x, y), colour = self.rect.center, theme.ACCENT if self.lit else theme.WHITE
        canvas.text(self.label, (x, y), _STYLE.coloured(colour), "centre")
        for shape in self.icon:
            canvas.polygon([(x + dx, y + dy) for dx, dy in shape], colour)


def place_chips(canvas: Canvas, chips: list[Chip], at: Point, align: str = "left") -> list[Chip]:
    """Places chips side by side, each as wide as its label, and returns them."""
    right = 0.0
    for chip in chips:
        width = max(canvas.text_width(chip.label, _STYLE) + 24, 44)
        chip.rect = FRect(right + chip.gap, at[1] - HEIGHT / 2, width, HEIGHT)
        right = chip.rect.right
    for chip in chips:
        chip.rect.x += at[0] - (right if align == "right" else 0)
    return chips


def chip_at(chips: list[Chip], point: Point | None) -> Chip | None:
    return next((chip for chip in chips if point and chip.rect.collidepoint(point)), None)


def draw_hint(canvas: Canvas, text: str, above: Point, colour: Colour = theme.WHITE) -> None:
    """Draws a tooltip above a point, moved aside if it would leave the screen."""
    text = canvas.shortened(text, _STYLE, canvas.rect.width - 200)
    box = FRect(0, 0, canvas.text_width(text, _STYLE) + 28, HEIGHT)
    box.midbottom = above
    box.clamp_ip(canvas.rect.inflate(-16, 0))
    canvas.box(box, theme.PANEL, theme.RADIUS)
    canvas.text(text, box.center, _STYLE.coloured(colour), "centre")
