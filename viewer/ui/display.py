"""Finding a display to open a window on, and the size to open it at."""

import os

import pygame
from pygame._sdl2 import controller

from viewer.stderr import stderr_muted
from viewer.ui.sdl import set_hint

_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(Exception):
    """There is nowhere to show a window."""


def open_native_window(title: str, size: tuple[int, int] | None) -> pygame.Window:
    start_video()
    try:
        return pygame.Window(title, size or _default_size(), resizable=True, allow_high_dpi=True)
    except pygame.error as error:  # Windows' driver starts even where there is no desktop.
        pygame.display.quit()
        raise NoDisplayError("there is no display to open a window on") from error


def start_video() -> None:
    set_hint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    set_hint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0")  # A screen may refuse to close.
    try:
        with stderr_muted():
            pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError("there is no display to open a window on") from error
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplayError("there is no display to open a window on")
    if driver == "x11":  # Shared memory is faster here: 30 times faster than software OpenGL.
        set_hint("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.joystick.init()
    controller.init()


def _default_size() -> tuple[int, int]:
    """1280×720, unless the desktop is smaller or very much larger."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(width / 1280, height / 720)
    scale = min(scale, 1.0) if scale < 1.9 else scale * 0.75
    return round(1280 * scale), round(720 * scale)
