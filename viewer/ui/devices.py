"""Keyboard and gamepad input: menu intents, key repeat and hot-plugging."""

from enum import Enum, auto

import pygame
from pygame import Event
from pygame._sdl2 import controller

# The repeat of a held key, with the fields of its KEYDOWN or CONTROLLERBUTTONDOWN.
REPEAT = pygame.USEREVENT + 1
# The left stick has been pushed one way. `button` is the d-pad button that it stands for.
STICK_PUSH = pygame.USEREVENT + 2

AXIS_RANGE = 32767

_REPEAT_DELAY_S = 0.38
_REPEAT_PERIOD_S = 0.06
_PUSH_FROM, _PUSH_UNTIL = 0.6, 0.4
# People often remap these keys, so they are matched by keycode and not by position.
_REMAPPED = {
    pygame.K_ESCAPE: pygame.KSCAN_ESCAPE,
    pygame.K_CAPSLOCK: pygame.KSCAN_CAPSLOCK,
    pygame.K_BACKSPACE: pygame.KSCAN_BACKSPACE,
    pygame.K_RETURN: pygame.KSCAN_RETURN,
    pygame.K_TAB: pygame.KSCAN_TAB,
}


class Intent(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    NEXT = auto()
    PREVIOUS = auto()
    ACCEPT = auto()
    BACK = auto()


_KEYS = {
    pygame.KSCAN_UP: Intent.UP,
    pygame.KSCAN_DOWN: Intent.DOWN,
    pygame.KSCAN_LEFT: Intent.LEFT,
    pygame.KSCAN_RIGHT: Intent.RIGHT,
    pygame.KSCAN_TAB: Intent.NEXT,
    pygame.KSCAN_RETURN: Intent.ACCEPT,
    pygame.KSCAN_KP_ENTER: Intent.ACCEPT,
    pygame.KSCAN_SPACE: Intent.ACCEPT,
    pygame.KSCAN_ESCAPE: Intent.BACK,
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Intent.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Intent.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Intent.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Intent.RIGHT,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Intent.NEXT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Intent.PREVIOUS,
    pygame.CONTROLLER_BUTTON_A: Intent.ACCEPT,
    pygame.CONTROLLER_BUTTON_B: Intent.BACK,
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (
        pygame.CONTROLLER_BUTTON_DPAD_LEFT,
        pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
    ),
    pygame.CONTROLLER_AXIS_LEFTY: (
        pygame.CONTROLLER_BUTTON_DPAD_UP,
        pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    ),
}


def intent_of(event: Event) -> Intent | None:
    """What a key or a gamepad's button means in a menu. Only movement repeats."""
    if event.type not in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, STICK_PUSH, REPEAT):
        return None
    if hasattr(event, "scancode"):
        intent = _KEYS.get(event.scancode)
        if intent is Intent.NEXT and event.mod & pygame.KMOD_SHIFT:
            intent = Intent.PREVIOUS
    else:
        intent = _BUTTONS.get(event.button)
    return None if event.type == REPEAT and intent in (Intent.ACCEPT, Intent.BACK) else intent


def is_click(event: Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


def wheel_turns(event: Event) -> float:
    """How far a MOUSEWHEEL event turned the wheel up. A touchpad gives fractions."""
    return float(getattr(event, "precise_y", event.y))


class Devices:
    """Opens gamepads as they are plugged in, and adds STICK_PUSH and REPEAT to their events."""

    def __init__(self) -> None:
        self.gamepad_in_use = False  # It was used more recently than the keyboard or the mouse.
        self._gamepads: list[controller.Controller] = []
        self._pushed: dict[int, int] = {}
        self._held: Event | None = None
        self._repeat_at_s = 0.0
        self._down: dict[tuple[str, int], Event] = {}

    def expand(self, events: list[Event], now_s: float) -> list[Event]:
        expanded = []
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                event.scancode = _REMAPPED.get(getattr(event, "key", 0), event.scancode)
            expanded.append(event)
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open(event.device_index)
            elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
                expanded += self._stick_push(event.axis, event.value / AXIS_RANGE)
            self._remember(event)
            self._track(expanded[-1], now_s)
        if self._held is not None and now_s >= self._repeat_at_s:
            self._repeat_at_s = now_s + _REPEAT_PERIOD_S
            expanded.append(Event(REPEAT, dict(self._held.dict)))
        return expanded

    def still_held(self) -> list[Event]:
        """An event for each held key and axis, for a screen that missed the presses."""
        return list(self._down.values())

    def stop_repeating(self) -> None:
        self._held = None

    def _open(self, index: int) -> None:
        self._gamepads = [gamepad for gamepad in self._gamepads if gamepad.attached()]
        if index < controller.get_count() and controller.is_controller(index):
            self._gamepads.append(controller.Controller(index))

    def _stick_push(self, axis: int, deflection: float) -> list[Event]:
        button = _AXES[axis][deflection > 0]
        if abs(deflection) > _PUSH_FROM and self._pushed.get(axis) != button:
            self._pushed[axis] = button
            return [Event(STICK_PUSH, button=button)]
        if abs(deflection) < _PUSH_UNTIL and self._pushed.pop(axis, None) is not None:
            self._held = None
        return []

    def _remember(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._down["key", event.scancode] = event
        elif event.type == pygame.KEYUP:
            self._down.pop(("key", event.scancode), None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._down["axis", event.axis] = event
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self._down.clear()

    def _track(self, event: Event, now_s: float) -> None:
        if event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, STICK_PUSH):
            self._held, self._repeat_at_s = event, now_s + _REPEAT_DELAY_S
            self.gamepad_in_use = event.type != pygame.KEYDOWN
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.gamepad_in_use = False
        elif event.type in (
            pygame.KEYUP,
            pygame.CONTROLLERBUTTONUP,
            pygame.CONTROLLERDEVICEREMOVED,
            pygame.WINDOWFOCUSLOST,
        ):
            self._held = None
