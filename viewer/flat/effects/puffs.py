"""Blits round particles from a cache of ready-made sizes and opacities."""

import math
from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from viewer.flat.context import PaintContext
from viewer.flat.effects.shapes import SHAPE_MAKERS, SIZE, VARIANTS
from viewer.gfx.colours import blend, pack
from viewer.gfx.maths import Array, last_within
from viewer.gfx.pixels import surface_of
from viewer.gfx.scaled import blit_enlarged
from viewer.gfx.stamps import RUN_PIXELS, Stamps
from viewer.gfx.textures import Textures
from viewer.picture.effects.kinds import KIND_LIST, ParticleShape

_SIZES_PER_OCTAVE = 12
_FADES = 15
_OPACITIES = np.rint(255 * np.linspace(0, 1, _FADES + 1) ** 2).astype(int)
_SMALL_PIXELS = 48

# The width at each step in size. Small puffs skip every other step, and each width has one step.
_STEPS = np.arange(256)
_WIDTHS = np.rint(2 ** (_STEPS / _SIZES_PER_OCTAVE)).astype(int)
_KEPT_STEPS = _WIDTHS.searchsorted(_WIDTHS[_STEPS - _STEPS % 2 * (_WIDTHS <= _SMALL_PIXELS)])

# A puff's key packs its kind, tone, variant and size, with this many choices for each.
_KEY_SHAPE = (len(KIND_LIST), 16, VARIANTS, len(_STEPS))

# Smoke that would cover the picture more times over than the first is drawn at a lower resolution.
# Past the second, the puffs at the back are left out.
_MAX_SHARP_OVERDRAW, _MAX_OVERDRAW = 1.3, 4000


def draw_puffs(ctx: PaintContext, kinds: Array, places: Array, alphas: Array) -> None:
    """`kinds` has rows of kind, tone and variant; `places` of column, row and radius in pixels."""
    surface = ctx.surface
    np.minimum(places[2], 8 * min(surface.size), out=places[2])
    covers = 4 * places[2] ** 2 / (surface.width * surface.height)
    if covers.sum() <= _MAX_SHARP_OVERDRAW:
        _blit_puffs(ctx, surface, kinds, places, alphas)
        return

    kept = last_within(covers, _MAX_OVERDRAW)
    columns, rows, radii = places = places[:, kept]
    shrink = max(2, math.ceil(math.sqrt(covers[kept].sum() / _MAX_SHARP_OVERDRAW * 1.5)))
    left, top = (int((middles - radii).min()) // shrink * shrink for middles in (columns, rows))
    area = Rect(left, top, (columns + radii).max() - left + 1, (rows + radii).max() - top + 1)
    area = area.clip(surface.get_rect())
    layer = Surface((area.width // shrink + 2, area.height // shrink + 2), pygame.SRCALPHA)
    places = (places - [[area.left], [area.top], [0]]) / shrink + [[0.5], [0.5], [0]]
    _blit_puffs(ctx, layer, kinds[:, kept], places, alphas[kept])
    blit_enlarged(surface, layer, *area.topleft, shrink)


def prepare_puffs(textures: Textures) -> None:
    """Makes the shapes that the first explosion would otherwise wait for."""
    for shape in SHAPE_MAKERS:
        for variant in range(VARIANTS):
            textures.cached(_texels, shape, variant)


def _blit_puffs(ctx: PaintContext, to: Surface, kinds: Array, places: Array, alphas: Array) -> None:
    exact = np.rint(np.log2(np.maximum(2 * places[2], 2)) * _SIZES_PER_OCTAVE).astype(np.intp)
    steps = _KEPT_STEPS.take(exact, mode="clip")
    widths = _WIDTHS.take(steps)
    small = widths < _SMALL_PIXELS  # These get fewer variants and fades, to save cache misses.
    fades = np.rint(np.sqrt(alphas) * _FADES).astype(int) | small  # Finer steps where it is faint.
    kind, tones, variants = kinds
    variants = np.where(small, variants & (widths > 12), variants)
    keys = np.ravel_multi_index((kind, tones, variants, steps), _KEY_SHAPE, "clip")
    corners = np.rint(places[:2] - widths / 2).astype(int)
    puffs = Stamps(ctx.textures, f"puffs, {ctx.climate.name}", partial(_puff, ctx))
    puffs.paint(to, keys, corners, _OPACITIES.take(fades, mode="clip"))


def _puff(ctx: PaintContext, key: int) -> Surface:
    head, step = divmod(key, len(_STEPS))
    width = int(_WIDTHS[step])
    mips = ctx.textures.get(("puff mips", ctx.climate.name, head), partial(_mips, ctx, head))
    source = next((mip for mip in mips if mip.width >= width), mips[-1])
    puff = Surface((width + -width % RUN_PIXELS, width), pygame.SRCALPHA)
    pygame.transform.smoothscale(source, (width, width), puff.subsurface(0, 0, width, width))
    return puff


def _mips(ctx: PaintContext, key: int) -> list[Surface]:
    """One kind, tone and variant in full colour, from the smallest copy to the largest."""
    number, tone, variant = map(int, np.unravel_index(key, _KEY_SHAPE[:3]))
    kind = KIND_LIST[number]
    texels = ctx.textures.cached(_texels, kind.shape, variant)
    lit, shade = kind.colours_at(tone, ctx.climate)
    words = pack(blend(shade, lit, np.linspace(0, 1, 32))[:, None], np.linspace(0, 1, 128))
    if kind.shape is ParticleShape.GLOW:
        words = words & 0x00FFFFFF | words >> 26 << 24  # Low alpha makes it nearly additive.
    elif kind.shape is ParticleShape.TONGUE:
        words = words & 0x00FFFFFF | (words >> 24) * 7 // 8 << 24  # Flames brighten each other.
    mips = [surface_of(words.take(texels))]
    for width in (SIZE // 2, SIZE // 4, SIZE // 8):
        mips.insert(0, pygame.transform.smoothscale(mips[0], (width, width)))
    return mips


def _texels(shape: ParticleShape, variant: int) -> Array:
    solid, lit = (np.clip(each, 0, 1) for each in SHAPE_MAKERS[shape](variant))
    texels: Array = (np.rint(lit * 31) * 128 + np.rint(solid * 127)).astype(np.int16)
    return texels
