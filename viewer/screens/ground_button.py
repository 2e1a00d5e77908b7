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
        super().__init__("Ground", lambda: app.window.push(self._relief_screen))
        self._relief_screen = app.navigator.new_relief_screen(self._use, self._clear)
        self._app = app
        self._heights: Heights | None = None
        self.detail = _PLANNED

    def apply_to(self, mission: Mission) -> Mission:
        """The mission on the chosen ground."""
        if self._heights is None:
            return mission
        return with_heights(mission, self._heights, self._app.warn)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        """Like the choices round it."""
        self.draw_background(canvas, focused, self.label)
        width, style = self.rect.width * 0.52, theme.HEADING.sized(26)
        at = self.rect.right - PADDING - width / 2, self.rect.centery
        canvas.text(canvas.shortened(self.detail, style, width - 60), at, style, "centre")
        colour = theme.ACCENT if focused else theme.DIM
        canvas.text("…", (self.rect.right - PADDING, at[1] - 6), style.coloured(colour), "right")

    def _use(self, name: str, heights: Heights) -> None:
        self.detail, self._heights = name[:1].upper() + name[1:], heights

    def _clear(self) -> None:
        self.detail, self._heights = _PLANNED, None
