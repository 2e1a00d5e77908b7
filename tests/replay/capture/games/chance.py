import os
import random
import secrets
import uuid
from dataclasses import dataclass
from typing import Protocol

try:
    import numpy
except ImportError:
    numpy = None

import kit
import pygame


class Thing(pygame.sprite.Sprite):
    def __init__(self, number):
        super().__init__()
        self.number = number


class Slotted:
    __slots__ = ("number",)

    def __init__(self, number):
        self.number = number


class Registered(type):
    pass


class Drawable(Protocol):
    pass


class Tree(Drawable):
    def __init__(self, number):
        self.number = number


class Scene(metaclass=Registered):
    __init__ = Tree.__init__


class Cached:
    __module__ = "library"


class Mixin:
    pass


class Point(Mixin, tuple):
    pass


@dataclass(frozen=True)
class Cell:
    x: int


assert hash(Cell(1)) == hash(Cell(1)) != hash(Cell(2))
assert hash(Point((1, 2))) == hash((1, 2))
kit.outside(lambda: {Cached() for _ in range(37)})
kit.start()
for _ in range(5):
    random.seed()
    things = {kind(number) for number in range(50) for kind in (Thing, Slotted, Tree, Scene)}
    kit.show(
        (random.random(), random.Random().random(), random.SystemRandom().random()),
        (os.urandom(4), secrets.token_hex(4), uuid.uuid4(), os.getpid()),
        numpy and (numpy.random.rand(), numpy.random.default_rng().random()),
        (list(set("the order of a set of words".split())), [each.number for each in things]),
    )
