"""Names for key presses, such as "Ctrl+Shift+Z", and which key each name is on any layout.

A letter or a sign is the key that types it. The keys in the place of W A S D keep those names,
since they steer, and a name that is left without a key takes a free one.
"""

import re
import sys
from functools import cache
from string import ascii_uppercase

import pygame
from pygame import Event

from viewer.ui import sdl
from viewer.ui.devices import REPEAT

CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # Cmd serves for Ctrl.

_US = {
    **dict(enumerate(ascii_uppercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
_US_PLACES = {name: place for place, name in _US.items()}
_PINNED = "WASD1234567890"
_MOVABLE = [name for name in ascii_uppercase + "-=[],." if name not in _PINNED]
_SAME_KEY = {"+": "=", "−": "-"}
_KEYS, _BUTTONS = (
    {
        code: name.removeprefix(prefix).title()
        for name, code in vars(pygame.constants).items()
        if name.startswith(prefix)
    }
    for prefix in ("KSCAN_", "CONTROLLER_BUTTON_")
)
_KEYS |= {pygame.KSCAN_RETURN: "Enter", pygame.KSCAN_KP_ENTER: "Enter", pygame.KSCAN_ESCAPE: "Esc"}
# Alt is named so that AltGr, which Windows reports as Ctrl+Alt, is never taken for Ctrl.
_MODIFIERS = {"Ctrl": CTRL, "Alt": pygame.KMOD_ALT, "Shift": pygame.KMOD_SHIFT}
# A chord with Ctrl, or one character standing alone. The "A" that starts a sentence is no key.
_KEY_IN_TEXT = re.compile(
    r"Ctrl(?:[+ ](?:Shift|[A-Z])\b)*|(?<![^ (])(?!A [a-z])[A-Z\[\],.+−](?![^ );])"
)


class KeyboardLayout:
    def __init__(self, keycodes: tuple[int, ...]) -> None:
        # A dead key has no character. Keyboards for other scripts bear the US letters too.
        typed = {at: chr(code) for at, code in zip(_US, keycodes, strict=True) if code < 0x10000}
        latin = "a" in typed.values()
        self.labels = {at: _capital(char) for at, char in typed.items()} if latin else _US
        typing = {_SAME_KEY.get(label, label): at for at, label in self.labels.items()}
        self.names = {_US_PLACES[name]: name for name in _PINNED}
        for name in _MOVABLE:
            if name in typing:
                self.names.setdefault(typing[name], name)
        for name in [name for name in _MOVABLE if name not in self.names.values()]:
            free = [at for at in self.labels if at not in self.names]
            if free:
                self.names[next((at for at in free if at >= _US_PLACES[name]), free[0])] = name
        # SDL does not say what Shift types, so these are the places where layouts have "?".
        beside_zero = self.labels.get(pygame.KSCAN_MINUS) in ("ß", "+", "'")
        usual = typing.get("/", pygame.KSCAN_MINUS if beside_zero else typing.get(","))
        self.question_marks = {usual} if latin else {usual, pygame.KSCAN_7}

    def label_of(self, name: str) -> str:
        plain = _SAME_KEY.get(name, name)
        label = next((self.labels.get(at) for at, it in self.names.items() if it == plain), None)
        return name if label is None or label == plain else label


class TextInput:
    """SDL's text input, which is on only while a screen is typing."""

    def __init__(self) -> None:
        self.active = False
        pygame.key.stop_text_input()

    def switch(self, active: bool) -> None:
        if active != self.active:
            self.active = active
            (pygame.key.start_text_input if active else pygame.key.stop_text_input)()

    def missed(self, event: Event) -> Event | None:
        """The text of a key pressed in the very frame in which its field got the focus."""
        if self.active or event.type != pygame.KEYDOWN or event.mod & (CTRL | pygame.KMOD_ALT):
            return None
        text = getattr(event, "unicode", "")
        known = text.isalpha() or not event.mod & pygame.KMOD_SHIFT  # It ignores Shift on signs.
        return Event(pygame.TEXTINPUT, text=text) if text and text.isprintable() and known else None


def chord_of(event: Event) -> str:
    """The name of a press or its repeat; a gamepad's are like "Pad_A". Other events give ""."""
    if event.type not in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, REPEAT):
        return ""
    if not hasattr(event, "scancode"):
        return f"Pad_{_BUTTONS.get(event.button)}"
    held, layout = [word for word, mods in _MODIFIERS.items() if event.mod & mods], _layout()
    name = layout.names.get(event.scancode, "") if event.scancode in _US else None
    if "Ctrl" in held and pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif held == ["Shift"] and event.scancode in layout.question_marks:
        return "?"
    elif held == ["Shift"] and name and name.isdigit():  # French keys type digits with Shift.
        return name
    return "+".join([*held, _KEYS.get(event.scancode, "") if name is None else name])


def is_press(event: Event, name: str) -> bool:
    """Whether that key has just gone down, with any modifiers."""
    return event.type == pygame.KEYDOWN and chord_of(event).rpartition("+")[2] == name


def toggles_fullscreen(event: Event) -> bool:
    """F11, which macOS keeps for itself, or that system's Ctrl+Cmd+F."""
    both = is_press(event, "F") and event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI
    return is_press(event, "F11") or bool(both and sys.platform == "darwin")


def is_typing_key(scancode: int) -> bool:
    return scancode in _US or scancode in (pygame.KSCAN_SPACE, pygame.KSCAN_NONUSBACKSLASH)


def local_label(scancode: int) -> str | None:
    """What is printed on a key, if that is not what a US keyboard has in its place."""
    label = _layout().labels.get(scancode)
    return None if label == _US.get(scancode) else label


def localise_keys(text: str) -> str:
    """Rewrites the keys that a hint names as they are on this keyboard."""
    text = _KEY_IN_TEXT.sub(lambda key: _layout().label_of(key[0]), text)
    if sys.platform == "darwin":
        text = text.replace("Ctrl", "Cmd").replace("F11", "Ctrl Cmd F")
    return text


def _capital(char: str) -> str:
    return char if char == "ß" else char.upper()


_layout_of = cache(KeyboardLayout)


def _layout() -> KeyboardLayout:
    """SDL is asked each time, since the layout can be switched at any moment."""
    return _layout_of(tuple(map(sdl.keycode_at, _US)))
