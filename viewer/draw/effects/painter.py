"""Paints particles in two coats: those that the daylight lights, then those that shine."""

import numpy as np

from viewer.draw.effects.forms import VARIANTS
from viewer.draw.effects.looks import LOOKS, Shape
from viewer.draw.effects.particles import Particles
from viewer.draw.effects.puffs import stamp_puffs
from viewer.draw.frame import Frame
from viewer.draw.paint.noise import Array
from viewer.draw.paint.pixels import pack
from viewer.draw.paint.strokes import paint_strokes, polyline

_LOOKS = tuple(LOOKS.values())
_SHINES = np.array([look.shines for look in _LOOKS])
_TONES = np.array([look.tones for look in _LOOKS])
_STREAK, _RING, _GLOW, _STAR = (
    np.array([look.shape is shape for look in _LOOKS])
    for shape in (Shape.STREAK, Shape.RING, Shape.GLOW, Shape.STAR)
)
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 65))

# In 1080p pixels.
_WIDEST_STREAK = 2.8
_WIDEST_RING = 6.0


def paint_particles(frame: Frame, particles: Particles, *, shining: bool) -> None:
    view, look = frame.view, particles.look
    columns, rows = view.to_screen(particles.x, particles.y)
    radii = particles.radius_m * view.scale * np.where(_GLOW, 0.55 + 0.45 * _dark(frame), 1)[look]
    alphas = particles.alpha * _strengths(frame)[look]
    alphas *= np.where(_STREAK[look], 1, np.minimum(radii, 1) ** 2)  # A speck stands for less.
    shown = (_SHINES[look] == shining) & (alphas > 0.015)
    shown &= np.abs(columns - view.width / 2) < view.width / 2 + radii
    shown &= np.abs(rows - view.height / 2) < view.height / 2 + radii
    tones = (particles.progress * _TONES[look]).astype(np.intp)
    places = np.array([columns, rows, radii])

    rings = shown & _RING[look]
    if rings.any():
        _paint_rings(frame, places[:, rings], alphas[rings])

    puffs = np.flatnonzero(shown & ~_STREAK[look] & ~_RING[look])
    puffs = puffs[np.argsort(~_GLOW[look[puffs]], kind="stable")]  # Fire lies over its own glow.
    kinds = np.array([look, tones, particles.variant % VARIANTS])
    stamp_puffs(frame, kinds[:, puffs], places[:, puffs], alphas[puffs])

    streaks = shown & _STREAK[look]
    if streaks.any():
        tails = view.to_screen(particles.tail_x[streaks], particles.tail_y[streaks])
        words = frame.textures.get(("streaks", frame.climate.name), lambda: _streak_words(frame))
        paint_strokes(
            frame.surface,
            [*places[:2, streaks], *tails],
            np.minimum(1.6 * radii[streaks], _WIDEST_STREAK * view.unit),
            words[look[streaks], tones[streaks]],
            alphas[streaks],
        )


def _dark(frame: Frame) -> float:
    return min(1.0, 2.5 * (1 - float(frame.light.ambient.mean())))


def _strengths(frame: Frame) -> Array:
    """For each look. Firelight hardly shows by day, and a person may have asked for less flash."""
    glow = (0.45 + 0.55 * _dark(frame)) * (0.4 + 0.6 * frame.flashes)
    return np.where(_GLOW, glow, np.where(_STAR, 0.3 + 0.7 * frame.flashes, 1.0))


def _streak_words(frame: Frame) -> Array:
    words = np.zeros((len(_LOOKS), _TONES.max() + 1), np.uint32)
    for number in np.flatnonzero(_STREAK):
        for tone in range(words.shape[1]):
            words[number, tone] = pack(_LOOKS[number].colours_at(tone, frame.climate)[0])
    return words


def _paint_rings(frame: Frame, places: Array, alphas: Array) -> None:
    """A shock wave shows in air and water, but not in the ground."""
    columns, rows, radii = places[..., None]
    ends = polyline(columns + radii * _CIRCLE.real, rows + radii * _CIRCLE.imag)
    in_open = ends[1] < frame.ground_rows.take(ends[0].astype(int), mode="clip")
    sides = len(_CIRCLE) - 1
    widths = np.minimum(0.035 * radii, _WIDEST_RING * frame.view.unit).repeat(sides)
    alphas = alphas.repeat(sides)
    paint_strokes(frame.surface, ends[:, in_open], widths[in_open], 0xFFFFFAF0, alphas[in_open])
