"""The pause menu, with the objectives and every key beside it."""

from pygame import Event, FRect

from flight.session.moment import Moment
from viewer.controls import ACTIONS, key_title
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import draw_key
from viewer.screens.app import App
from viewer.screens.backdrop import StillFrame
from viewer.screens.navigator import PauseActions
from viewer.screens.page import HEAD, MenuItem, Page, draw_objectives
from viewer.ui.keyboard import is_press, localise_keys
from viewer.ui.widgets.form import draw_panel


class PauseMenu(Page):
    heading = "Paused"
    shade_width = column_width = 540
    column_top = HEAD + 20

    def __init__(self, app: App, moment: Moment, seat: int, actions: PauseActions) -> None:
        super().__init__(app, StillFrame(app, moment, seat, offset=0.05))
        self.hints = ("Enter", "Select"), ("Esc", "Resume"), (localise_keys("Q"), "Quit")
        scene, (replay, restart, end, quit) = moment.scene, actions
        self.overline = scene.setup.title
        self._sandbox, self._replay, self._quit = scene.setup.sandbox, replay, quit
        self._objectives = scene.objectives
        self.widgets = [
            MenuItem("Resume", self.back),
            MenuItem("Instant replay", replay),
            MenuItem("Settings", lambda: app.navigator.settings(self.backdrop)),
            *([MenuItem("Restart", lambda: self.leave_for(restart))] if restart else []),
            MenuItem("End flight", lambda: self.leave_for(end), "Go to the debriefing"),
            MenuItem("Quit", quit, "The recording is kept"),
        ]

    def shortcut(self, event: Event) -> bool:
        action = self.action_of(event)
        if action == "pause":
            self.back()
        elif action == "replay":
            self._replay()
        elif is_press(event, "Q") and action is None:
            self._quit()
        else:
            return False
        return True

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        below = self.widgets[-1].rect.bottom + 60
        draw_objectives(canvas, self._objectives, FRect(frame.left + 26, below, 520, 0))
        settings, gamepad = self.app.settings, self.window.devices.gamepad_in_use
        rows = [
            (action.title, [action.gamepad] if gamepad else [*map(key_title, settings.keys[name])])
            for name, action in ACTIONS.items()
        ]
        if settings.invert_pitch:
            rows[:2] = (rows[0][0], rows[1][1]), (rows[1][0], rows[0][1])
        if self._sandbox:
            rows.append(("Flaming chunks", ["Mouse"]))
        panel = FRect(frame.right - 480, frame.top + HEAD + 20, 480, 46 * len(rows) + 96)
        draw_panel(canvas, panel)
        canvas.text("Controls", (panel.left + 36, panel.top + 42), theme.LABEL)
        for index, (title, keys) in enumerate(rows):
            x, y = panel.left + 270, panel.top + 92 + 46 * index
            canvas.text(title, (panel.left + 36, y), theme.CONTROL.sized(24))
            for key in keys:
                x += draw_key(canvas, key, (x, y), theme.MUTED) + 8
