"""Shows the buttons and the stick that the pilot holds."""

from pygame import FRect

from sim import commands
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas

SIZE = 380, 144

_ROWS = (("up", "faster", "gun", "next", "gear"), ("down", "slower", "release", "flare", "takeoff"))
_CAP = theme.SMALL.sized(16)


def draw_inputs(canvas: Canvas, box: FRect, command: int) -> None:
    canvas.box(box, theme.PANEL, theme.RADIUS)
    canvas.text("Inputs", (box.left + 14, box.top + 22), theme.LABEL)
    for row, names in enumerate(_ROWS):
        for column, name in enumerate(names):
            cap = FRect(box.left + 14 + 66 * column, box.top + 44 + 45 * row, 62, 41)
            held = command & commands.BUTTONS[name]
            canvas.box(cap, theme.ACCENT if held else theme.WELL, 6)
            canvas.text(name, cap.center, _CAP.coloured(theme.NIGHT) if held else _CAP, "centre")
    slot = FRect(box.right - 26, box.top + 44, 6, 86)
    canvas.box(slot, theme.RULE, 3)
    stick = commands.stick_of(command)
    knob = slot.centerx, slot.centery - stick * (slot.height / 2 - 7)
    canvas.circle(knob, 7, theme.ACCENT if stick else theme.DIM)
