"""Clears the screen in each frame. With `adds` it only adds to it, and `fills` reads it back."""

import sys

import kit
import pygame

screen = kit.start()
for frame in range(120):
    if "adds" not in sys.argv:
        screen.fill((0, 0, 0))
    while "fills" in sys.argv and screen.get_at((0, 9)).b != frame:
        screen.set_at((0, 9), (0, 0, frame))
    screen.fill((255, frame, 0), (frame % 32, frame // 32, 1, 1))
    pygame.display.flip()
