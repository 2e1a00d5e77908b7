"""Pixels as numpy sees them: one premultiplied 0xAARRGGBB word each, in rows."""

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Surface

from viewer.gfx.noise import Array

# A wash is made this wide and repeated, which is quicker than making it whole.
_WASH_WIDTH = 128


def rgb(text: str) -> Array:
    """The colour "rrggbb" as three floats from 0 to 255."""
    return np.array(list(bytes.fromhex(text)), np.float32)


def blend(start: Array, end: Array, share: ArrayLike) -> Array:
    """Colours part of the way from `start` to `end`, one for each share."""
    mixed: Array = start + (end - start) * np.asarray(share, np.float32)[..., None]
    return mixed


def gradient(places: ArrayLike, stops: ArrayLike, colours: ArrayLike) -> Array:
    """The colour at each place along a row of stops."""
    at, knots = np.asarray(places), np.asarray(stops)
    return np.stack([np.interp(at, knots, channel) for channel in np.asarray(colours).T], -1)


def pack(colours: Array, alpha: ArrayLike = 1.0) -> Array:
    """Words for colours, whose last axis is red, green and blue, at an opacity from 0 to 1."""
    opacity = np.asarray(alpha, np.float32)
    channels = (np.minimum(np.maximum(colours, 0), 255) * opacity[..., None]).astype(np.uint32)
    top = (opacity * 255).astype(np.uint32) << 24
    words: Array = top | channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2]
    return words


def faded(words: Array, share: Array) -> Array:
    """All four channels times `share` / 256, two channels to a multiplication."""
    even = (words & 0x00FF00FF) * share >> 8 & 0x00FF00FF
    both: Array = even | (words >> 8 & 0x00FF00FF) * share & 0xFF00FF00
    return both


def mixed(start: Array, end: Array, share: Array | int) -> Array:
    """Words `share` / 256 of the way from `start` to `end`."""
    rest = 256 - share
    even = (start & 0x00FF00FF) * rest + (end & 0x00FF00FF) * share
    odd = (start >> 8 & 0x00FF00FF) * rest + (end >> 8 & 0x00FF00FF) * share
    both: Array = even >> 8 & 0x00FF00FF | odd & 0xFF00FF00
    return both


def in_256ths(share: Array) -> Array:
    """Shares from 0 to 1, as `faded` and `mixed` take them."""
    return (share * 256).astype(np.uint32)


def words_of(surface: Surface) -> Array:
    """The surface's own pixels. It is locked, and cannot be blitted, while the array lives."""
    return pygame.surfarray.pixels2d(surface).T


def surface_of(words: Array) -> Surface:
    """A surface over the same memory."""
    return pygame.image.frombuffer(np.ascontiguousarray(words).data, words.shape[::-1], "BGRA")


def lay(surface: Surface, texture: Surface, left: int, top: int) -> None:
    surface.blit(texture, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def wash(surface: Surface, top: int, row_words: Array) -> None:
    """Lays one see-through colour over each row from `top` down."""
    if len(row_words):
        strip = surface_of(np.repeat(row_words[:, None], _WASH_WIDTH, 1))
        places = [(strip, (left, top)) for left in range(0, surface.width, _WASH_WIDTH)]
        surface.fblits(places, pygame.BLEND_PREMULTIPLIED)
