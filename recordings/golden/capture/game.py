"""The game of the golden captures. Each picture depends on every answer that it has been given.

Space beeps, Escape quits and F1 fails. Never change it: the captures stand for every user's.
"""

import hashlib
import os
import random
import time
from datetime import datetime
from pathlib import Path

import pygame


class Coin:
    def __init__(self, number):
        self.number = number


pygame.mixer.pre_init(22050, -16, 1, allowedchanges=0)
pygame.init()
screen = pygame.display.set_mode((64, 48))
clock = pygame.time.Clock()
beep = pygame.mixer.Sound(buffer=b"\0\x10" * 2000)
pygame.time.set_timer(pygame.USEREVENT, 100)
save = Path("best.txt")
best = int(save.read_text("ascii")) if save.exists() else 0
coins = {Coin(number) for number in range(9)}
seen = hashlib.sha256(repr((best, os.urandom(4), [coin.number for coin in coins])).encode())

playing = True
while playing:
    for event in pygame.event.get():
        key = getattr(event, "key", None)
        details = [getattr(event, name, None) for name in ("text", "pos", "rel", "button")]
        seen.update(repr((pygame.event.event_name(event.type), key, details)).encode())
        if event.type == pygame.KEYDOWN and key == pygame.K_SPACE:
            beep.play()
        if key == pygame.K_F1:
            raise RuntimeError("asked to fail")
        playing = playing and key != pygame.K_ESCAPE
    held = bool(pygame.key.get_pressed()[pygame.K_RIGHT]), bool(pygame.mouse.get_pressed()[0])
    times = clock.tick(30), pygame.time.get_ticks(), time.time(), datetime.now().isoformat()
    chance = random.random(), bool(pygame.mixer.get_busy())
    seen.update(repr((held, pygame.mouse.get_pos(), times, chance)).encode())
    for x, shade in enumerate(seen.digest()):
        screen.fill((shade, 8 * x, 90), (2 * x, 0, 2, 48))
    pygame.display.flip()
save.write_text(str(best + 1), "ascii")
