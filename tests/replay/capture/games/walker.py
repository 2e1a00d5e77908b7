"""Walks right from frame 10 to frame 19, and takes as many frames as its argument says."""

import random
import sys

import kit
import pygame

SPEED = 2

kit.start()
with open("level.txt") as level:
    x = int(level.read())
step = 0
for frame in range(int(sys.argv[1])):
    if frame == 10:
        kit.send(pygame.KEYDOWN, key=pygame.K_RIGHT)
        kit.send(pygame.MOUSEMOTION, pos=(5, 6), rel=(1, -2), buttons=(0, 0, 0))
    if frame == 20:
        kit.send(pygame.KEYUP, key=pygame.K_RIGHT)
        kit.send(pygame.TEXTINPUT, text="é")
    for event in pygame.event.get():
        step = {pygame.KEYDOWN: SPEED, pygame.KEYUP: 0}.get(event.type, step)
    x += step
    kit.show(x, random.random())
    pygame.time.wait(1)
