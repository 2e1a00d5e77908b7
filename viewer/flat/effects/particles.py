"""Paints particles in passes: first those that daylight lights, then those that shine."""

from enum import IntEnum

import numpy as np

from viewer.flat.context import PaintContext
from viewer.flat.effects.puffs import draw_puffs
from viewer.flat.effects.shapes import VARIANTS
from viewer.gfx.colours import pack
from viewer.gfx.maths import Array, polyline
from viewer.gfx.strokes import paint_strokes
from viewer.picture.climates import Climate
from viewer.picture.effects.kinds import KIND_LIST, ParticleKind, ParticleShape, has_shape

_MIN_ALPHA = 0.04
_RING_SIDES = 64
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, _RING_SIDES + 1))
_MAX_STREAK_WIDTH, _MAX_RING_WIDTH = 2.8, 6.0  # In 1080p pixels.

_Pass = IntEnum("_Pass", "SMOKE SPRAY RINGS GLOWS FIRE SPARKS")


def _pass_of(kind: ParticleKind) -> _Pass:
    if kind.shape is ParticleShape.STREAK:
        return _Pass.SPARKS if kind.shines else _Pass.SPRAY
    special = {ParticleShape.RING: _Pass.RINGS, ParticleShape.GLOW: _Pass.GLOWS}
    return special.get(kind.shape, _Pass.FIRE) if kind.shines else _Pass.SMOKE


_PASSES = np.array([_pass_of(kind) for kind in KIND_LIST])
_TONES = np.array([kind.tones for kind in KIND_LIST])
_STREAK = has_shape(ParticleShape.STREAK)


class ParticlePainter:
    def __init__(self, ctx: PaintContext) -> None:
        view, particles, kind = ctx.view, ctx.picture.particles, ctx.picture.particles.kind
        columns, rows = view.to_screen(particles.x, particles.y)
        radii = particles.radius_m * view.scale
        # One that is smaller than a pixel is drawn fainter instead.
        alphas = particles.alpha * np.where(_STREAK[kind], 1, np.minimum(radii, 1) ** 2)
        shown = (alphas > _MIN_ALPHA) & (np.abs(columns - view.width / 2) < view.width / 2 + radii)
        shown &= np.abs(rows - view.height / 2) < view.height / 2 + radii
        tones = (particles.progress * _TONES[kind]).astype(np.intp)

        self._ctx, self._alphas = ctx, alphas
        self._passes = np.where(shown, _PASSES[kind], 0)
        self._places = np.array([columns, rows, radii])
        self._kinds = np.array([kind, tones, particles.variant % VARIANTS])

    def draw_lit(self) -> None:
        self._draw_puffs(_Pass.SMOKE)
        self._draw_streaks(_Pass.SPRAY)

    def draw_shining(self) -> None:
        self._draw_rings()
        self._draw_puffs(_Pass.GLOWS, _Pass.FIRE)
        self._draw_streaks(_Pass.SPARKS)

    def _draw_puffs(self, *passes: _Pass) -> None:
        puffs = np.concatenate([np.flatnonzero(self._passes == each) for each in passes])
        if len(puffs):
            kinds, places = self._kinds.take(puffs, 1), self._places.take(puffs, 1)
            draw_puffs(self._ctx, kinds, places, self._alphas[puffs])

    def _draw_streaks(self, number: _Pass) -> None:
        ctx, streaks = self._ctx, np.flatnonzero(self._passes == number)
        if len(streaks):
            particles, (columns, rows, radii) = ctx.picture.particles, self._places.take(streaks, 1)
            kind, tones, _ = self._kinds.take(streaks, 1)
            tails = ctx.view.to_screen(particles.tail_x[streaks], particles.tail_y[streaks])
            widths = np.minimum(1.6 * radii, _MAX_STREAK_WIDTH * ctx.view.unit)
            words = ctx.textures.cached(_streak_words, ctx.climate)[kind, tones]
            ends = [columns, rows, *tails]
            paint_strokes(ctx.surface, ends, widths, words, self._alphas[streaks])

    def _draw_rings(self) -> None:
        """A shock wave shows in air and water, but not in the ground."""
        ctx, rings = self._ctx, np.flatnonzero(self._passes == _Pass.RINGS)
        if len(rings):
            columns, rows, radii = self._places[:, rings, None]
            ends = polyline(columns + radii * _CIRCLE.real, rows + radii * _CIRCLE.imag)
            shown = ends[1] < ctx.ground_rows.take(ends[0].astype(int), mode="clip")
            widths = np.minimum(0.035 * radii, _MAX_RING_WIDTH * ctx.view.unit).repeat(_RING_SIDES)
            alphas = self._alphas[rings].repeat(_RING_SIDES)
            paint_strokes(ctx.surface, ends[:, shown], widths[shown], 0xFFFFFAF0, alphas[shown])


def _streak_words(climate: Climate) -> Array:
    words = np.zeros((len(KIND_LIST), _TONES.max() + 1), np.uint32)
    for kind in np.flatnonzero(_STREAK):
        for tone in range(words.shape[1]):
            words[kind, tone] = pack(KIND_LIST[kind].colours_at(tone, climate)[0])
    return words
