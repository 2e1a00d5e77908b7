"""Turns keys and a gamepad into commands. Keys are bound by position, on any layout."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pygame
from pygame import Event

from sim import commands
from viewer.ui.devices import AXIS_RANGE
from viewer.ui.keyboard import local_label

Bindings = Mapping[str, tuple[int, ...]]

# Every key that can be bound, by its name on a US keyboard. Escape and F11 are the window's.
SCANCODES: Mapping[str, int] = {
    name.removeprefix("KSCAN_").lower().replace("return", "enter"): code
    for name, code in vars(pygame.constants).items()
    if name.startswith("KSCAN_") and name not in ("KSCAN_UNKNOWN", "KSCAN_ESCAPE", "KSCAN_F11")
}
# Of several names for one key, the first is SDL's own.
KEY_NAMES: Mapping[int, str] = {code: name for name, code in reversed([*SCANCODES.items()])}


class InputAction(NamedTuple):
    title: str
    keys: str
    gamepad: str


# An action with the name of one of sim.commands.BUTTONS presses that button.
ACTIONS = {
    "up": InputAction("Nose up", "up w", "Stick up"),
    "down": InputAction("Nose down", "down s", "Stick down"),
    "faster": InputAction("Throttle up", "right d", "RB"),
    "slower": InputAction("Throttle down", "left a", "LB"),
    "gun": InputAction("Gun", "space", "RT"),
    "release": InputAction("Release store", "x enter", "A"),
    "next": InputAction("Next store", "z tab", "X"),
    "flare": InputAction("Flare", "c f", "B"),
    "gear": InputAction("Gear and hook", "g", "Y"),
    "bookmark": InputAction("Bookmark", "b", "R3"),
    "replay": InputAction("Instant replay", "r", "Back"),
    "rewind": InputAction("Rewind a crash", "backspace", "L3"),
    "pause": InputAction("Pause", "p", "Start"),
}
DEFAULT_BINDINGS: Bindings = {
    name: tuple(SCANCODES[key] for key in action.keys.split()) for name, action in ACTIONS.items()
}

_GAMEPAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "faster",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "slower",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "faster",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "slower",
    pygame.CONTROLLER_BUTTON_A: "release",
    pygame.CONTROLLER_BUTTON_B: "flare",
    pygame.CONTROLLER_BUTTON_X: "next",
    pygame.CONTROLLER_BUTTON_Y: "gear",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "bookmark",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "rewind",
    pygame.CONTROLLER_BUTTON_BACK: "replay",
    pygame.CONTROLLER_BUTTON_START: "pause",
}
_TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "gun",
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "release",
}
_INVERTED = {"up": "down", "down": "up"}
_STEERING = commands.UP | commands.DOWN | commands.FASTER | commands.SLOWER
_DEAD_ZONE = 0.15
_TRIGGER_POINT = 0.3


def key_title(scancode: int) -> str:
    if label := local_label(scancode):
        return label
    name = KEY_NAMES[scancode]
    if name[1:] in ("shift", "ctrl", "alt", "gui"):
        name = f"{name[0]} {name[1:]}"
    return name.replace("kp_", "pad ").replace("_", " ").title()


class Controls:
    """Collects events between ticks, so that even the shortest press reaches a command."""

    def __init__(self, bindings: Bindings, invert_pitch: bool = False) -> None:
        self._bindings = bindings
        self._swaps = _INVERTED if invert_pitch else {}
        self._actions = {key: name for name, keys in bindings.items() for key in keys}
        self._actions[pygame.KSCAN_ESCAPE] = "pause"
        if enter := self._actions.get(pygame.KSCAN_RETURN):
            self._actions.setdefault(pygame.KSCAN_KP_ENTER, enter)
        self._held: dict[tuple[str, int], int] = {}
        self._presses: list[int] = []
        self._last = 0
        self._stick = 0.0

    def handle(self, event: Event) -> str | None:
        """Returns the action that the event begins, if any."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            action = self._actions.get(event.scancode)
            return self._set(("key", event.scancode), action, event.type == pygame.KEYDOWN)
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            return self._set(("button", event.button), _GAMEPAD_BUTTONS.get(event.button), down)
        if event.type == pygame.CONTROLLERAXISMOTION:
            travel = event.value / AXIS_RANGE
            if event.axis == pygame.CONTROLLER_AXIS_LEFTY:
                reach = max(0.0, abs(travel) - _DEAD_ZONE) / (1 - _DEAD_ZONE)
                self._stick = reach if (travel < 0) != bool(self._swaps) else -reach
            action = _TRIGGERS.get(event.axis)
            return self._set(("axis", event.axis), action, travel > _TRIGGER_POINT)
        return None

    def command(self) -> int:
        """The command for the next tick. Two presses of a button have a tick between them."""
        buttons = waiting = 0
        for button in self._held.values():
            buttons |= button
        presses, self._presses, fresh = self._presses, [], 0
        for button in presses:
            if button & (self._last | fresh):
                self._presses.append(button)
                waiting |= button
            else:
                fresh |= button
        self._last = buttons & ~waiting | fresh
        return self._last | commands.stick(self._stick)

    def restore_held(self, held: Iterable[Event]) -> None:
        """Restores the steering and throttle keys that are held, but not the weapon keys."""
        for event in held:
            self.handle(event)
        self._held = {source: button & _STEERING for source, button in self._held.items()}
        self._presses.clear()

    def let_go(self) -> None:
        """Releases every input, because the key-up events will go to another screen."""
        self._held.clear()
        self._presses.clear()
        self._stick = 0.0

    def captions(self, gamepad: bool) -> dict[str, str]:
        """What to press for each action, as the HUD's prompts name it."""
        return {
            self._swaps.get(name, name): (
                ACTIONS[name].gamepad if gamepad else key_title(keys[0]) if keys else "Unbound"
            )
            for name, keys in self._bindings.items()
        }

    def _set(self, source: tuple[str, int], action: str | None, down: bool) -> str | None:
        if action is None or not down:
            self._held.pop(source, None)
            return None
        if source in self._held:
            return None
        action = self._swaps.get(action, action)
        button = commands.BUTTONS.get(action, 0)
        if button and button not in self._held.values():
            self._presses.append(button)
        self._held[source] = button
        return action
