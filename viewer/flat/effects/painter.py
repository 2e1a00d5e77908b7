"""Paints particles in coats: those that the daylight lights, and then those that shine."""

from enum import IntEnum

import numpy as np

from viewer.flat.effects.forms import VARIANTS
from viewer.flat.effects.looks import LOOKS, Look, Shape
from viewer.flat.effects.particles import Particles
from viewer.flat.effects.puffs import stamp_puffs
from viewer.flat.frame import Frame
from viewer.gfx.colours import pack
from viewer.gfx.maths import Array
from viewer.gfx.strokes import paint_strokes, polyline


class _Coat(IntEnum):
    SMOKE = 0
    SPRAY = 1
    RINGS = 2
    GLOWS = 3
    FIRE = 4
    SPARKS = 5

    @staticmethod
    def of(look: Look) -> "_Coat":
        if not look.shines:
            return _Coat.SPRAY if look.shape is Shape.STREAK else _Coat.SMOKE
        special = {Shape.STREAK: _Coat.SPARKS, Shape.RING: _Coat.RINGS, Shape.GLOW: _Coat.GLOWS}
        return special.get(look.shape, _Coat.FIRE)


_LOOKS = tuple(LOOKS.values())
_COATS = np.array([_Coat.of(look) for look in _LOOKS])
_TONES = np.array([look.tones for look in _LOOKS])
_NOCTURNAL = np.array([look.nocturnal for look in _LOOKS])
_STREAK, _GLOW, _STAR = (
    np.array([look.shape is shape for look in _LOOKS])
    for shape in (Shape.STREAK, Shape.GLOW, Shape.STAR)
)
_FAINTEST = 0.04
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 65))

# In 1080p pixels.
_WIDEST_STREAK = 2.8
_WIDEST_RING = 6.0


class ParticlePainter:
    def __init__(self, frame: Frame, particles: Particles) -> None:
        view, look, dark = frame.view, particles.look, _dark(frame)
        columns, rows = view.to_screen(particles.x, particles.y)
        radii = particles.radius_m * view.scale * np.where(_GLOW, 0.55 + 0.45 * dark, 1)[look]
        alphas = particles.alpha * _strengths(frame, dark)[look]
        alphas *= np.where(_STREAK[look], 1, np.minimum(radii, 1) ** 2)  # A speck stands for less.
        shown = (alphas > _FAINTEST) & (np.abs(columns - view.width / 2) < view.width / 2 + radii)
        shown &= np.abs(rows - view.height / 2) < view.height / 2 + radii
        tones = (particles.progress * _TONES[look]).astype(np.intp)

        self._frame, self._particles, self._alphas = frame, particles, alphas
        self._coats = np.where(shown, _COATS[look], -1)
        self._places = np.array([columns, rows, radii])
        self._kinds = np.array([look, tones, particles.variant % VARIANTS])

    def paint_lit(self) -> None:
        """Before the ambient light is applied."""
        self._stamp(_Coat.SMOKE)
        self._streak(_Coat.SPRAY)

    def paint_shining(self) -> None:
        """After it."""
        rings = np.flatnonzero(self._coats == _Coat.RINGS)
        if len(rings):
            _paint_rings(self._frame, self._places[:, rings], self._alphas[rings])
        self._stamp(_Coat.GLOWS, _Coat.FIRE)
        self._streak(_Coat.SPARKS)

    def _stamp(self, *coats: _Coat) -> None:
        puffs = np.concatenate([np.flatnonzero(self._coats == coat) for coat in coats])
        kinds, places = self._kinds.take(puffs, 1), self._places.take(puffs, 1)
        stamp_puffs(self._frame, kinds, places, self._alphas[puffs])

    def _streak(self, coat: _Coat) -> None:
        frame, streaks = self._frame, np.flatnonzero(self._coats == coat)
        if not len(streaks):
            return
        columns, rows, radii = self._places.take(streaks, 1)
        look, tones, _ = self._kinds.take(streaks, 1)
        tails = self._particles.tail_x[streaks], self._particles.tail_y[streaks]
        words = frame.textures.get(("streaks", frame.climate.name), lambda: _streak_words(frame))
        paint_strokes(
            frame.surface,
            [columns, rows, *frame.view.to_screen(*tails)],
            np.minimum(1.6 * radii, _WIDEST_STREAK * frame.view.unit),
            words[look, tones],
            self._alphas[streaks],
        )


def _dark(frame: Frame) -> float:
    return min(1.0, 2.5 * (1 - float(frame.light.ambient.mean())))


def _strengths(frame: Frame, dark: float) -> Array:
    """For each look. Firelight hardly shows by day, and a person may have asked for less flash."""
    glow = np.where(_NOCTURNAL, dark, 0.45 + 0.55 * dark) * (0.4 + 0.6 * frame.flashes)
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
