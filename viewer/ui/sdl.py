"""The SDL calls that pygame does not offer, made on the copy of SDL that it has loaded."""

import ctypes
import sys

import pygame.base

# Windows finds a loaded library by its name. Other systems search what a module links to.
_SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


def keycode_at(scancode: int) -> int:
    """The keycode that the current layout has at a key's position."""
    return int(_SDL.SDL_GetKeyFromScancode(scancode))


def set_hint(name: str, value: str) -> None:
    """Unlike an environment variable, which overrides it, no child process inherits it."""
    _SDL.SDL_SetHint(name.encode(), value.encode())


def pump_events() -> None:
    """Unlike `pygame.event.pump`, it lets other threads run while the system holds this one."""
    _SDL.SDL_PumpEvents()
