"""Stamps particles from a cache of ready-made sizes and fades."""

import math
from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from viewer.flat.effects.forms import SHAPES, SIZE, VARIANTS, make_form
from viewer.flat.effects.looks import LOOKS, Shape
from viewer.flat.frame import Frame
from viewer.gfx.colours import blend, pack
from viewer.gfx.maths import Array, last_within
from viewer.gfx.pixels import blit_over, surface_of
from viewer.gfx.textures import Textures

_SIZES_PER_OCTAVE = 12
_FADES = 15
_SMALL_PIXELS = 48
_LOOKS = tuple(LOOKS.values())

# The width at each step in size. Small puffs skip every other step, and each width has one step.
_STEPS = np.arange(256)
_WIDTHS = np.rint(2 ** (_STEPS / _SIZES_PER_OCTAVE)).astype(int)
_KEPT_STEPS = _WIDTHS.searchsorted(_WIDTHS[_STEPS - _STEPS % 2 * (_WIDTHS <= _SMALL_PIXELS)])

# A puff's key packs its look, tone, variant, size and fade, with this many choices for each.
_KEY_SHAPE = (len(_LOOKS), 16, VARIANTS, len(_STEPS), _FADES + 1)

# Smoke that would cover the picture more often than this is drawn at a lower resolution.
_MAX_COATS = 1.3

# Beyond this many times over, the puffs at the back are left out, as they could not be seen.
_MAX_OVERDRAW = 4000


def stamp_puffs(frame: Frame, kinds: Array, places: Array, alphas: Array) -> None:
    """`kinds` has rows of look, tone and variant; `places` of column, row and radius in pixels."""
    if not len(alphas):
        return
    surface = frame.surface
    columns, rows, radii = places
    coats = 4 * float((radii * radii).sum()) / (surface.width * surface.height)
    if coats <= _MAX_COATS:
        _stamp(frame, surface, kinds, places, alphas)
        return

    if coats > _MAX_OVERDRAW:
        radii = np.minimum(radii, 8 * min(surface.size))
        areas = 4 * radii * radii / (surface.width * surface.height)
        kept = last_within(areas, _MAX_OVERDRAW)
        places = np.array([columns, rows, radii])
        stamp_puffs(frame, kinds[:, kept], places[:, kept], alphas[kept])
        return

    shrink = max(2, math.ceil(math.sqrt(coats / _MAX_COATS * 1.5)))
    left, top = (int((middles - radii).min()) // shrink * shrink for middles in (columns, rows))
    area = Rect(left, top, (columns + radii).max() - left + 1, (rows + radii).max() - top + 1)
    area = area.clip(surface.get_rect())
    layer = Surface((area.width // shrink + 2, area.height // shrink + 2), pygame.SRCALPHA)
    _stamp(
        frame,
        layer,
        kinds,
        (places - [[area.left], [area.top], [0]]) / shrink + [[0.5], [0.5], [0]],
        alphas,
    )
    size = (layer.width - 1) * shrink, (layer.height - 1) * shrink
    blit_over(surface, pygame.transform.smoothscale(layer, size), *area.topleft)


def prepare_puffs(textures: Textures) -> None:
    """Makes now the forms that the first explosion would otherwise wait for."""
    for shape in SHAPES:
        for variant in range(VARIANTS):
            _form(textures, shape, variant)


def _stamp(frame: Frame, surface: Surface, kinds: Array, places: Array, alphas: Array) -> None:
    exact = np.rint(np.log2(np.maximum(2 * places[2], 2)) * _SIZES_PER_OCTAVE).astype(np.intp)
    steps = _KEPT_STEPS.take(exact, mode="clip")
    widths = _WIDTHS.take(steps)
    small = widths < _SMALL_PIXELS  # Fewer kinds of these make for fewer misses.
    fades = np.rint(np.sqrt(alphas) * _FADES).astype(int) | small  # Finer steps where it is faint.
    looks, tones, variants = kinds
    variants = np.where(small, variants & (widths > 12), variants)
    keys, which = np.unique(
        np.ravel_multi_index((looks, tones, variants, steps, fades), _KEY_SHAPE, "clip"),
        return_inverse=True,
    )
    puffs = _puffs(frame, keys.tolist())
    corners = zip(*np.rint(places[:2] - widths / 2).astype(int).tolist(), strict=True)
    stamps = zip(map(puffs.__getitem__, which.tolist()), corners, strict=True)
    surface.fblits(stamps, pygame.BLEND_PREMULTIPLIED)


def _puffs(frame: Frame, keys: list[int]) -> list[Surface]:
    return frame.textures.get_each(f"puffs, {frame.climate.name}", keys, partial(_puff, frame))


def _puff(frame: Frame, key: int) -> Surface:
    rest, fade = divmod(key, _FADES + 1)
    if fade < _FADES:
        puff = _puffs(frame, [key - fade + _FADES])[0].copy()
        puff.fill([round(255 * (fade / _FADES) ** 2)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return puff
    kind, step = divmod(rest, len(_STEPS))
    width = int(_WIDTHS[step])
    mips = frame.textures.get(("puff mips", frame.climate.name, kind), partial(_mips, frame, kind))
    source = next((mip for mip in mips if mip.width >= width), mips[-1])
    return pygame.transform.smoothscale(source, (width, width))


def _mips(frame: Frame, kind: int) -> list[Surface]:
    """One look, tone and variant in full colour, from the smallest copy to the largest."""
    number, tone, variant = map(int, np.unravel_index(kind, _KEY_SHAPE[:3]))
    look = _LOOKS[number]
    texels = _form(frame.textures, look.shape, variant)
    lit, shade = look.colours_at(tone, frame.climate)
    words = pack(blend(shade, lit, np.linspace(0, 1, 32))[:, None], np.linspace(0, 1, 128))
    if look.shape is Shape.GLOW:
        words = words & 0x00FFFFFF | words >> 26 << 24  # It hides little of what it lights.
    mips = [surface_of(words.take(texels))]
    for width in (SIZE // 2, SIZE // 4, SIZE // 8):
        mips.insert(0, pygame.transform.smoothscale(mips[0], (width, width)))
    return mips


def _form(textures: Textures, shape: Shape, variant: int) -> Array:
    return textures.get(("form", shape, variant), partial(_texels, shape, variant))


def _texels(shape: Shape, variant: int) -> Array:
    solid, lit = make_form(shape, variant)
    texels: Array = (np.rint(lit * 31) * 128 + np.rint(solid * 127)).astype(np.int16)
    return texels
