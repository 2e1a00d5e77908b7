import copy
import datetime
import pickle
import time
from time import perf_counter

import kit
import pygame


class Timed:
    now = time.time  # A built-in function does not become a method.


for function in time.time, pygame.time.get_ticks:  # A game may keep one in a state that it saves.
    assert copy.deepcopy(function) is pickle.loads(pickle.dumps(function)) is function
kit.start()
clock = pygame.time.Clock()
font = pygame.font.SysFont("no such font", 12)  # This times a real child process.
for _ in range(14):
    until, turns = pygame.time.get_ticks() + 3, 0
    while pygame.time.get_ticks() < until:
        turns += 1
    before = perf_counter()
    rate = 1 / (perf_counter() - before)
    assert isinstance(datetime.datetime.now(), datetime.datetime)
    assert abs(datetime.datetime.now().timestamp() - time.time()) < 60
    kit.show(
        (turns, rate, clock.tick(200), clock.get_fps(), clock.get_rawtime(), pygame.time.delay(1)),
        (Timed().now(), time.monotonic_ns(), time.strftime("%c"), tuple(time.localtime())),
        (datetime.datetime.now(), datetime.datetime.today(), datetime.date.today()),
    )
