"""Shortcut tables. One table both runs the actions and fills the help page."""

import re
from collections.abc import Callable

import pygame
from pygame import Event, FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.devices import REPEAT, is_click
from viewer.ui.keyboard import chord_of, localise_keys
from viewer.ui.widgets.form import draw_panel
from viewer.ui.window import Screen

_COLUMN_WIDTH, _ROW_HEIGHT, _CAPS_WIDTH = 500, 39, 178
_ROWS = 21
_CAP = theme.SMALL.coloured(theme.WHITE).sized(19)


class Shortcut:
    """One line of the help, and what its keys do. With no `meaning` it is not listed.

    `keys` has a chord for each action, as `chord_of` names it, with spaces between them and `|`
    before an alternative: "Ctrl+Z Ctrl+Y|Ctrl+Shift+Z". The help shows the first of each, or else
    `shown`. With no actions, the line tells of something that is handled elsewhere.
    """

    def __init__(
        self,
        keys: str,
        meaning: str,
        *actions: Callable[[], object],
        shown: str = "",
        repeats: bool = False,
    ) -> None:
        choices = [key.split("|") for key in keys.split()]
        pairs = zip(choices, actions, strict=bool(actions))
        self.actions = {chord: action for chords, action in pairs for chord in chords}
        self.meaning, self.repeats = meaning, repeats
        self._shown = shown or " ".join(chords[0] for chords in choices)

    @property
    def label(self) -> str:
        return localise_keys(self._shown)


Shortcuts = dict[str, list[Shortcut]]  # By heading.


def press(shortcuts: Shortcuts, event: Event, before: Callable[[], object] | None = None) -> bool:
    """Runs the event's shortcut, if it has one. `before` runs first, except on a repeat."""
    chord = chord_of(event)
    line = next((it for group in shortcuts.values() for it in group if chord in it.actions), None)
    if line and before and event.type != REPEAT:
        before()
    if line and (line.repeats or event.type != REPEAT):
        line.actions[chord]()
    return line is not None


class HelpPage(Screen):
    """Any key or click closes it."""

    opaque = False

    def __init__(self, shortcuts: Shortcuts) -> None:
        self._columns: list[list[str | Shortcut | None]] = []
        for heading, group in shortcuts.items():
            lines = [line for line in group if line.meaning]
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
                    _draw_caps(canvas, line.label, left, y)
                    canvas.text(line.meaning, (left + _CAPS_WIDTH, y), theme.SMALL.sized(22))


def _draw_caps(canvas: Canvas, caps: str, left: float, y: float) -> None:
    for cap in re.split(r" |\b\+", caps):
        box = FRect(left, y - 15, max(30, canvas.text_width(cap, _CAP) + 16), 30)
        canvas.box(box, theme.LIT, 6)
        canvas.text(cap, box.center, _CAP, "centre")
        left = box.right + 5
