"""The list of shortcuts that the panel shows while nothing is selected."""

from sim.commands import BUTTONS
from viewer.controls import ACTIONS, Controls
from viewer.editor.state import EditorState
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import draw_key
from viewer.ui.widgets import Widget

_PITCH = 40


class ShortcutHelp(Widget):
    def __init__(self, state: EditorState) -> None:
        super().__init__()
        self._lines = _flying_keys(state) if state.in_flight else []
        for group in state.shortcuts().values():
            self._lines += [(line.meaning, line.label) for line in group if line.meaning]
        self.height, self.enabled = _PITCH * (len(self._lines) + 1.0), False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for number, (words, keys) in enumerate(self._lines, 1):
            y = self.rect.top + number * _PITCH
            canvas.text(words, (self.rect.left, y), theme.CONTROL.sized(22))
            draw_key(canvas, keys, (self.rect.left + 270, y), theme.MUTED)


def _flying_keys(state: EditorState) -> list[tuple[str, str]]:
    settings = state.app.settings
    keys = Controls(settings.keys, settings.invert_pitch).captions(gamepad=False)
    return [(action.title, keys[name]) for name, action in ACTIONS.items() if name in BUTTONS]
