"""Starts pygame for a game that a command loads, whose own `main` would have done that."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Without the last, SDL would swallow `kill`.
_NO_DEVICES = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


@contextmanager
def no_devices() -> Iterator[None]:
    """Whatever part of pygame is started meanwhile has no window and makes no sound."""
    before = {name: os.environ[name] for name in _NO_DEVICES if name in os.environ}
    os.environ.update(_NO_DEVICES)
    try:
        yield
    finally:
        for name in _NO_DEVICES:
            os.environ.pop(name, None)
        os.environ.update(before)


def start_pygame() -> bool:
    """Makes `convert`, fonts and sounds work, if pygame is imported. True if that was needed."""
    pygame = sys.modules.get("pygame")
    if pygame is None:
        return False
    needed = False
    for name in ("display", "font", "mixer"):
        with suppress(pygame.error, NotImplementedError):  # A build may lack a module.
            module = getattr(pygame, name)
            if not module.get_init():
                module.init()
                needed = True
    if pygame.display.get_init() and pygame.display.get_surface() is None:
        pygame.display.set_mode((1, 1), pygame.HIDDEN)
        needed = True
    return needed
