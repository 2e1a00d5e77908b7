"""The small buttons of the control bar. They take no focus, since each has a key of its own."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour

HEIGHT = 40

Icon = tuple[tuple[Point, ...], ...]

PLAY: Icon = (((-7, -10), (10, 0), (-7, 10)),)
REVERSE: Icon = (((7, -10), (-10, 0), (7, 10)),)
PAUSE: Icon = tuple(((x, -9), (x + 5, -9), (x + 5, 9), (x, 9)) for x in (-8, 3))
STEP_ON: Icon = (((-8, -7), (3, 0), (-8, 7)), ((4, -7), (7, -7), (7, 7), (4, 7)))
STEP_BACK: Icon = tuple(tuple((-x, y) for x, y in shape) for shape in STEP_ON)

_WORDS = theme.CONTROL.sized(21)


class Chip(NamedTuple):
    face: str | Icon
    hint: str
    action: Callable[[], object]
    lit: bool = False
    gap: float = 4  # Before it.


Placed = list[tuple[FRect, Chip]]


def place_chips(
    canvas: Canvas, chips: Sequence[Chip], at: Point, align: Literal["left", "right"] = "left"
) -> Placed:
    placed, x = [], 0.0
    for chip in chips:
        width = canvas.text_width(chip.face, _WORDS) + 24 if isinstance(chip.face, str) else 0
        placed.append((FRect(x + chip.gap, at[1] - HEIGHT / 2, max(width, 44), HEIGHT), chip))
        x = placed[-1][0].right
    return [(box.move(at[0] - (x if align == "right" else 0), 0), chip) for box, chip in placed]


def chip_at(placed: Placed, point: Point | None) -> tuple[FRect, Chip] | None:
    return next((each for each in placed if point and each[0].collidepoint(point)), None)


def draw_chips(canvas: Canvas, placed: Placed, pointer: Point | None) -> None:
    hovered = chip_at(placed, pointer)
    for box, chip in placed:
        if chip.lit:
            canvas.box(box, (*theme.ACCENT, 44), theme.RADIUS)
        if hovered and hovered[0] is box:
            canvas.box(box, theme.LIT, theme.RADIUS)
        ink = theme.ACCENT if chip.lit else theme.WHITE
        if isinstance(chip.face, str):
            canvas.text(chip.face, box.center, _WORDS.coloured(ink), "centre")
        else:
            for shape in chip.face:
                canvas.polygon([(box.centerx + x, box.centery + y) for x, y in shape], ink)


def draw_hint(canvas: Canvas, text: str, foot: Point, ink: Colour = theme.WHITE) -> None:
    """A line in a box that stands on `foot`, moved aside if it would leave the screen."""
    text = canvas.shortened(text, _WORDS, canvas.rect.width - 200)
    box = FRect(0, 0, canvas.text_width(text, _WORDS) + 28, HEIGHT)
    box.midbottom = foot
    box.clamp_ip(canvas.rect.inflate(-16, 0))
    canvas.box(box, theme.PANEL, theme.RADIUS)
    canvas.text(text, box.center, _WORDS.coloured(ink), "centre")
