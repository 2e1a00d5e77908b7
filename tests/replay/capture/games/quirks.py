"""Asks what games seldom ask, fails in ways that it expects, and uses pygame after quitting."""

import copy
import pickle
import tempfile
from pathlib import Path

import kit
import pygame


def failure(action, *arguments):
    try:
        action(*arguments)
    except Exception as error:
        return type(error).__name__


kit.start(pygame.RESIZABLE)
assert pygame.display.Info().current_w > 0
font = pygame.font.SysFont("no such font", 12)
assert isinstance(font, pygame.font.Font)
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "note").write_text("kept")
    note = Path(folder, "note").read_text()
keys = pygame.key.get_pressed()
assert not copy.deepcopy(keys)[pygame.K_a]
assert not pickle.loads(pickle.dumps(keys))[pygame.K_a]
pygame.mixer.Channel(0).play(Sound=pygame.mixer.Sound(buffer=bytes(64)))
kit.show(
    (note, pygame.display.Info().current_w, pygame.display.get_surface().get_flags()),
    [failure(load, "missing") for load in (pygame.image.load, pygame.mixer.music.load, open)],
    (failure(pygame.joystick.Joystick, 99), pygame.display.get_driver()),
)
pygame.quit()
kit.start()
kit.show(pygame.mixer.get_init())
pygame.quit()
pygame.font.Font(None, 12)
