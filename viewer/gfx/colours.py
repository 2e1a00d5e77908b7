"""Colours as arrays: three floats from 0 to 255, or packed in a premultiplied 0xAARRGGBB word."""

import numpy as np
from numpy.typing import ArrayLike

from viewer.gfx.maths import Array


def rgb(text: str) -> Array:
    """The colour "rrggbb" as three floats."""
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
