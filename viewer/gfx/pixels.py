"""Surfaces as numpy arrays of packed colours, and back."""

import numpy as np
import pygame
from pygame import Surface

from viewer.gfx.maths import Array

# A tint is made this wide and repeated, which is quicker than making it whole.
_TINT_WIDTH = 128


def words_of(surface: Surface) -> Array:
    """The surface's own pixels. It is locked, and cannot be blitted, while the array lives."""
    return pygame.surfarray.pixels2d(surface).T


def surface_of(words: Array) -> Surface:
    """A surface over the same memory."""
    return pygame.image.frombuffer(np.ascontiguousarray(words).data, words.shape[::-1], "BGRA")


def blit_over(surface: Surface, texture: Surface, left: int, top: int) -> None:
    surface.blit(texture, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def tint_rows(surface: Surface, top: int, row_words: Array) -> None:
    """Blends one translucent colour over each row from `top` down."""
    if len(row_words):
        strip = surface_of(np.repeat(row_words[:, None], _TINT_WIDTH, 1))
        places = [(strip, (left, top)) for left in range(0, surface.width, _TINT_WIDTH)]
        surface.fblits(places, pygame.BLEND_PREMULTIPLIED)
