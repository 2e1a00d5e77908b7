"""Shows the keys and buttons that the player of a captured game held, and the mouse pointer."""

from collections import Counter

from pygame import FRect

from replay.capture import CapturePlayer, HeldInput
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets.chips import Icon

MAX_IDLE_KEYS = 10  # The most used keys keep a place. Others show only while they are held.

_CAP = theme.SMALL.sized(19)
_CAP_SIDE, _GAP, _PADDING, _MARGIN = 44, 6, 14, 20
_ARROWS: dict[str, Icon] = {
    "left": (((-9, 0), (6, -8), (6, 8)),),
    "up": (((0, -9), (8, 6), (-8, 6)),),
    "down": (((0, 9), (8, -6), (-8, -6)),),
    "right": (((9, 0), (-6, -8), (-6, 8)),),
}
_POINTER = (0, 0), (0, 25), (6, 20), (10, 29), (15, 27), (11, 18), (19, 18)
_POINTER_FRAMES = 60  # In a game with no clicks, the pointer hides once it is still for this long.
_MOUSE_BUTTONS = {1: "click", 2: "middle click", 3: "right click", 4: "wheel up", 5: "wheel down"}


class InputDisplay:
    def __init__(self, player: CapturePlayer) -> None:
        self.shown = True
        self._player = player
        states = Counter(map(player.held_at, range(player.log.frames)))
        self._clicks = any(held.mouse_buttons for held in states)
        uses: Counter[str] = Counter()
        for held, frames in states.items():
            uses.update(dict.fromkeys(names_of(held), frames))
        common = [name for name, _ in uses.most_common(MAX_IDLE_KEYS)]
        self._usual = [name for name in _ARROWS if name in common]
        self._usual += sorted(name for name in common if name not in _ARROWS)

    def toggle(self) -> None:
        self.shown = not self.shown

    def draw(self, canvas: Canvas, frame: int, area: FRect, picture_width: int) -> None:
        """`area` is where the game's picture lies, in pixels."""
        held = self._player.held_at(frame)
        moved = held.pointer != self._player.held_at(frame - _POINTER_FRAMES).pointer
        if held.pointer and (self._clicks or (moved and frame >= _POINTER_FRAMES)):
            scale = area.width / picture_width
            x, y = (
                (corner + (along + 0.5) * scale) / canvas.unit
                for corner, along in zip(area.topleft, held.pointer, strict=True)
            )
            if canvas.rect.collidepoint(x, y):
                _draw_pointer(canvas, (x, y), bool(held.mouse_buttons))
        self._draw_panel(canvas, frame, names_of(held))

    def _draw_panel(self, canvas: Canvas, frame: int, held: list[str]) -> None:
        names = self._usual + [name for name in held if name not in self._usual]
        widths = [
            _CAP_SIDE if name in _ARROWS else max(_CAP_SIDE, canvas.text_width(name, _CAP) + 24)
            for name in names
        ]
        width = max(sum(widths) + _GAP * (len(names) - 1), 150) + 2 * _PADDING
        panel = FRect(_MARGIN, 0, width, 44 + (_CAP_SIDE + _PADDING) * bool(names))
        panel.bottom = canvas.rect.bottom - _MARGIN
        canvas.box(panel, theme.PANEL, theme.RADIUS)
        left = panel.left + _PADDING
        canvas.text(f"Frame {frame}", (left, panel.top + 22), theme.LABEL)
        for name, cap_width in zip(names, widths, strict=True):
            _draw_cap(canvas, FRect(left, panel.top + 44, cap_width, _CAP_SIDE), name, name in held)
            left += cap_width + _GAP


def names_of(held: HeldInput) -> list[str]:
    mouse = (_MOUSE_BUTTONS.get(button, f"mouse {button}") for button in held.mouse_buttons)
    keys = (key.upper() if len(key) == 1 else key for key in held.keys)
    return [*keys, *mouse, *(f"pad {button}" for button in held.joystick_buttons)]


def _draw_cap(canvas: Canvas, box: FRect, name: str, held: bool) -> None:
    canvas.box(box, theme.ACCENT if held else theme.LIT, 6)
    colour = theme.NIGHT if held else theme.MUTED
    for shape in _ARROWS.get(name, ()):
        canvas.polygon([(box.centerx + x, box.centery + y) for x, y in shape], colour)
    if name not in _ARROWS:
        canvas.text(name, box.center, _CAP.coloured(colour), "centre")


def _draw_pointer(canvas: Canvas, at: Point, pressed: bool) -> None:
    if pressed:
        canvas.circle(at, 24, (*theme.ACCENT, 110))
        canvas.circle(at, 24, theme.ACCENT, outline=3)
    outline = [(at[0] + x, at[1] + y) for x, y in _POINTER]
    canvas.lines([*outline, outline[0]], theme.NIGHT, 4)
    canvas.polygon(outline, theme.WHITE)
