"""The notice that a window shows over every screen for a few seconds."""

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it keeps the other capitals, such as those of a file's name."""
    return words[:1].upper() + words[1:]


def draw_notice(canvas: Canvas, message: str) -> None:
    style = theme.CONTROL.sized(24)
    lines = canvas.wrapped(message, style, 1100)[:4] or [""]
    width = max(canvas.text_width(line, style) for line in lines)
    box = FRect(0, 0, width + 56, 34 * len(lines) + 24)
    box.midtop = canvas.rect.centerx, 132
    canvas.box(box, theme.PANEL, theme.RADIUS)
    canvas.box(box, theme.RULE, theme.RADIUS, outline=1)
    for row, line in enumerate(lines):
        canvas.text(line, (box.centerx, box.top + 29 + 34 * row), style, "centre")
