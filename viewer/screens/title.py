"""The title menu."""

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Style, Weight
from viewer.screens.app import App
from viewer.screens.backdrop import DemoBattle
from viewer.screens.page import MenuItem, Page
from viewer.ui.widgets import Dialog

_LOGO = Style(138, theme.WHITE, Weight.DISPLAY)


class Title(Page):
    hints = (("Enter", "Select"),)
    shade_width = 760
    column_top, column_width = 470, 620

    def __init__(self, app: App) -> None:
        super().__init__(app, DemoBattle(app))
        app.speakers.prepare()
        go, backdrop = app.navigator, self.backdrop
        self.widgets = [
            MenuItem("Fly", lambda: go.missions(backdrop), "Every flight is recorded"),
            MenuItem("Fly together", lambda: go.multiplayer(backdrop), "Host or join"),
            MenuItem("Replays", go.library, "Watch, direct and export"),
            MenuItem("Scores", lambda: go.scores(None), "Medals, and ghosts to race"),
            MenuItem("Editor", lambda: go.editor(backdrop), "Make a mission, and fly it"),
            MenuItem("Settings", lambda: go.settings(backdrop)),
            MenuItem("Quit", app.window.quit),
        ]

    def back(self) -> None:
        self.window.push(Dialog("Quit the game?", "", (("Quit", self.window.quit), ("Stay", None))))

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        y = frame.top + 280
        width = canvas.text("ANGELS", (frame.left, y), _LOGO)
        canvas.text("22", (frame.left + width + 30, y), _LOGO.coloured(theme.ACCENT))
        motto = Style(27, theme.MUTED, Weight.MEDIUM, capitals=True, tracking=0.3)
        canvas.text("Fly it. Rewind it. Film it.", (frame.left + 4, y + 104), motto)
