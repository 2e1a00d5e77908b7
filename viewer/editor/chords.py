"""Names for key presses, such as "ctrl+shift+z"."""

import pygame
from pygame import Event

from viewer.devices import REPEAT

_KEY_NAMES = {
    code: name.removeprefix("KSCAN_").lower()
    for name, code in vars(pygame.constants).items()
    if name.startswith("KSCAN_")
}


def chord_of(event: Event) -> str:
    """A letter goes by its name on the key, and the rest by their place. Other events give ""."""
    if event.type not in (pygame.KEYDOWN, REPEAT) or not hasattr(event, "scancode"):
        return ""
    is_letter = pygame.K_a <= event.key <= pygame.K_z
    name = chr(event.key) if is_letter else _KEY_NAMES.get(event.scancode, "")
    held = {
        "ctrl": pygame.KMOD_CTRL | pygame.KMOD_GUI,
        "alt": pygame.KMOD_ALT,  # Named so that AltGr, which types, is never taken for Ctrl.
        "shift": pygame.KMOD_SHIFT,
    }
    return "+".join([*(word for word, mods in held.items() if event.mod & mods), name])
