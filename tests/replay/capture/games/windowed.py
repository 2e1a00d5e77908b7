"""Draws through a renderer, rather than on the display's surface."""

import random
import sys

import kit  # noqa: F401
import pygame
from pygame._sdl2.video import Renderer, Window

pygame.init()
renderer = Renderer(Window(size=(32, 16)), accelerated=int(sys.argv[1]))
for _ in range(5):
    renderer.draw_color = (random.randrange(256), 0, 0, 255)
    renderer.clear()
    renderer.present()
