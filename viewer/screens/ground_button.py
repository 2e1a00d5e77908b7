"""The set-up screen's choice of ground."""

from flight.missions.mission import Mission
from flight.missions.terrain_fitting import with_heights
from flight.terrain.landscape import Heights
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.ui.widgets import Button
from viewer.ui.widgets.base import PADDING

_PLANNED = "As planned"


class GroundButton(Button):
    def __init__(self, app: App) -> None:
        super().__init__("Ground", lambda: app.window.push(self._pictures))
        self._pictures = app.navigator.new_relief_screen(self._use, self._clear)
        self._app = app
        self._line: Heights | None = None
        self.detail = _PLANNED

    def under(self, mission: Mission) -> Mission:
        """The mission on the chosen ground."""
        if self._line is None:
            return mission
        return with_heights(mission, self._line, self._app.warn)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        """Like the choices round it."""
        self.draw_background(canvas, focused, self.label)
        width, style = self.rect.width * 0.52, theme.HEADING.sized(26)
        at = self.rect.right - PADDING - width / 2, self.rect.centery
        canvas.text(canvas.shortened(self.detail, style, width - 60), at, style, "centre")
        ink = theme.ACCENT if focused else theme.DIM
        canvas.text("…", (self.rect.right - PADDING, at[1] - 6), style.coloured(ink), "right")

    def _use(self, name: str, line: Heights) -> None:
        self.detail, self._line = name[:1].upper() + name[1:], line

    def _clear(self) -> None:
        self.detail, self._line = _PLANNED, None
