"""What the small games share. They run on Python 3.8, with pygame or pygame-ce."""

import hashlib
import os
import sys
import threading

sys.modules.setdefault("numpy", None)  # pygame would import it, which takes most of a test's time.

import pygame  # noqa: E402

SIZE = 32, 16


def start(flags=0):
    pygame.init()
    return pygame.display.set_mode(SIZE, flags)


def show(*values):
    """A frame whose picture depends on every value."""
    screen = pygame.display.get_surface()
    for x, shade in enumerate(hashlib.sha256(repr(values).encode()).digest()):
        screen.fill((shade, x, 0), (x, 0, 1, screen.get_height()))
    pygame.display.flip()


def outside(action):
    """What a person or another program does while the game is captured, and not on replay."""
    if os.environ.get("PLAYER"):
        thread = threading.Thread(target=action)
        thread.start()
        thread.join()


def send(kind, **attributes):
    outside(lambda: pygame.event.post(pygame.event.Event(kind, attributes)))
