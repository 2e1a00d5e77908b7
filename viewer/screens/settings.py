"""The settings screen. Changes take effect at once, and are saved on leaving."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, FRect

from viewer.controls import ACTIONS, DEFAULT_BINDINGS, KEY_NAMES, key_title
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import draw_key, key_width
from viewer.screens.app import App
from viewer.screens.navigator import Backdrop
from viewer.screens.page import HEAD, Page
from viewer.settings import Settings
from viewer.ui.devices import Intent
from viewer.ui.widgets import Button, Label, Slider, Toggle, Widget, column, row
from viewer.ui.widgets.base import GAP, PADDING


class KeyBinding(Widget):
    """Once pressed it listens for a key. Escape, a click or a gamepad's button cancels."""

    height = 48.0

    def __init__(self, settings: Settings, action: str) -> None:
        super().__init__()
        self._settings, self._action = settings, action
        self._listening = False

    def handle_intent(self, intent: Intent) -> bool:
        self._listening = intent is Intent.ACCEPT
        return self._listening

    def handle_event(self, event: Event) -> bool:
        if not self._listening:
            return False
        if event.type == pygame.KEYDOWN and event.scancode in KEY_NAMES:
            self._settings.bind(self._action, event.scancode)
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN):
            self._listening = False
        return True

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.draw_background(canvas, focused, ACTIONS[self._action].title)
        x, y = self.rect.right - PADDING, self.rect.centery
        keys = self._settings.keys[self._action]
        if self._listening:
            canvas.text("Press a key", (x, y), theme.CONTROL.coloured(theme.ACCENT), "right")
        elif not keys:
            canvas.text("No key", (x, y), theme.CONTROL.coloured(theme.BAD), "right")
        for key in [] if self._listening else map(key_title, reversed(keys)):
            x -= key_width(canvas, key)
            draw_key(canvas, key, (x, y), theme.MUTED)
            x -= 8


class SettingsScreen(Page):
    overline = "Angels 22"
    heading = "Settings"
    hints = ("Enter", "Change"), ("Tab", "Next"), ("Esc", "Back")
    shade_width = 1400

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        settings = app.settings

        def setter(name: str) -> Callable[[object], None]:
            return partial(setattr, settings, name)

        self._fullscreen = Toggle("Fullscreen", app.window.fullscreen, app.window.set_fullscreen)
        self._general = [
            _heading("Sound"),
            Slider("Volume", settings.volume, setter("volume")),
            _heading("Picture"),
            self._fullscreen,
            Toggle("Lower quality to stay smooth", settings.adapt_quality, setter("adapt_quality")),
            Slider("Shake", settings.shake, setter("shake")),
            Slider("Flashing", settings.flashes, setter("flashes")),
            _heading("Flying"),
            Toggle("Invert pitch", settings.invert_pitch, setter("invert_pitch")),
        ]
        self._keys = [_heading("Keys"), *(KeyBinding(settings, action) for action in ACTIONS)]
        self._buttons = [
            Button("Done", self.back),
            Button("Reset the keys", lambda: settings.keys.update(DEFAULT_BINDINGS)),
        ]
        self.widgets = [*self._general, *self._buttons, *self._keys]

    def leave(self) -> None:
        self.app.save_settings()

    def place(self, frame: FRect) -> None:
        self._fullscreen.value = self.window.fullscreen  # F11 changes it too.
        column(self._general, frame.left, frame.top + HEAD - 30, 720)
        foot = column(self._keys, frame.left + 780, frame.top + HEAD - 30, 560) - GAP
        row(self._buttons, FRect(frame.left, foot - Button.height, 720, Button.height))


def _heading(words: str) -> Widget:
    label = Label(words, theme.LABEL)
    label.height = 46
    return label
