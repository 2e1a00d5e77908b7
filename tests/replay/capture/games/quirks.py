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
pygame.mixer.set_num_channels(2)
hum = pygame.mixer.Sound(buffer=bytes(6400))
assert pygame.mixer.Sound(buffer=b"").play() is None
pygame.mixer.Channel(1).play(Sound=hum, loops=-1)
pygame.time.wait(5)
assert hum.play(-1).id == 0
assert pygame.mixer.find_channel(True).id == 1  # It has played for longest.
pygame.mixer.stop()
drone = pygame.mixer.Sound(buffer=bytes(4_000_000))
pygame.mixer.Channel(0).queue(drone)  # For pygame a copy is queued, which the sound must keep.
drone.stop()
assert not pygame.mixer.get_busy()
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
