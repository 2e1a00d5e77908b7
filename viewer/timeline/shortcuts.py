"""Keys as a table, from which come both what they do and the page that lists them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Event, FRect

from viewer.devices import REPEAT, is_click
from viewer.draw import theme
from viewer.draw.canvas import Canvas
from viewer.widgets.form import draw_panel
from viewer.window import Screen

_COLUMN_WIDTH, _ROW_HEIGHT, _CAPS_WIDTH = 500, 39, 178
_ROWS = 21
_CAP = theme.SMALL.coloured(theme.WHITE).sized(19)


class Key(NamedTuple):
    """A key by its place on the keyboard, and the gamepad's button that does the same."""

    scancode: int
    action: Callable[[], object]
    shift: bool = False
    control: bool = False
    repeats: bool = False
    button: int | None = None

    def matches(self, event: Event) -> bool:
        if event.type == REPEAT and not self.repeats:
            return False
        if not hasattr(event, "scancode"):
            return bool(event.button == self.button)
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        return (event.scancode, shift, control) == (self.scancode, self.shift, self.control)


@dataclass(frozen=True)
class Shortcut:
    """One line of the help. `caps` has a space between keys; the mouse's lines have no `keys`."""

    caps: str
    meaning: str
    keys: Sequence[Key] = ()


Shortcuts = dict[str, list[Shortcut]]  # By heading.


def press(shortcuts: Shortcuts, event: Event) -> bool:
    """Does what a key or a button stands for. False if it stands for nothing."""
    if event.type not in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, REPEAT):
        return False
    keys = (key for group in shortcuts.values() for line in group for key in line.keys)
    key = next((key for key in keys if key.matches(event)), None)
    if key:
        key.action()
    return key is not None


class HelpPage(Screen):
    """Any key or click closes it."""

    opaque = False

    def __init__(self, shortcuts: Shortcuts) -> None:
        self._columns: list[list[str | Shortcut | None]] = []
        for heading, lines in shortcuts.items():
            if self._columns and len(self._columns[-1]) + len(lines) + 2 <= _ROWS:
                self._columns[-1] += [None, heading, *lines]
            else:
                self._columns.append([heading, *lines])

    def handle(self, event: Event) -> None:
        modifier = pygame.KSCAN_LCTRL <= getattr(event, "scancode", 0) <= pygame.KSCAN_RGUI
        pressed = event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN) and not modifier
        if pressed or is_click(event):
            self.window.pop()

    def draw(self, canvas: Canvas) -> None:
        rows = max(len(column) for column in self._columns)
        panel = FRect(0, 0, _COLUMN_WIDTH * len(self._columns) + 56, _ROW_HEIGHT * rows + 72)
        panel.center = canvas.rect.center
        canvas.box(canvas.rect, theme.SHADE)
        draw_panel(canvas, panel)
        for number, column in enumerate(self._columns):
            left = panel.left + 40 + number * _COLUMN_WIDTH
            for row, line in enumerate(column):
                y = panel.top + 36 + _ROW_HEIGHT * (row + 0.5)
                if isinstance(line, str):
                    canvas.text(line, (left, y), theme.LABEL.coloured(theme.ACCENT))
                elif line:
                    _draw_caps(canvas, line.caps, left, y)
                    canvas.text(line.meaning, (left + _CAPS_WIDTH, y), theme.SMALL.sized(22))


def _draw_caps(canvas: Canvas, caps: str, left: float, y: float) -> None:
    for cap in caps.split():
        box = FRect(left, y - 15, max(30, canvas.text_width(cap, _CAP) + 16), 30)
        canvas.box(box, theme.LIT, 6)
        canvas.text(cap, box.center, _CAP, "centre")
        left = box.right + 5
