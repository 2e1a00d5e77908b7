"""Clears the screen in each frame, or with an argument only adds to it."""

import sys

import kit
import pygame

screen = kit.start()
for frame in range(120):
    if not sys.argv[1:]:
        screen.fill((0, 0, 0))
    screen.fill((255, frame, 0), (frame % 32, frame // 32, 1, 1))
    pygame.display.flip()
