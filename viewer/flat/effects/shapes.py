"""The shapes of particles, each as two square arrays from 0 to 1: opacity and brightness."""

from collections.abc import Callable

import numpy as np

from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import fractal_noise, hashes
from viewer.picture.effects.kinds import ParticleShape

SIZE = 128
VARIANTS = 3

Texels = tuple[Array, Array]

_AXIS = np.linspace(-1, 1, SIZE, dtype=np.float32)
_X, _Y = np.meshgrid(_AXIS, -_AXIS)
_OUT = np.hypot(_X, _Y)


def _rough(variant: int, grain: float) -> Array:
    return fractal_noise(_AXIS * grain + 9, _AXIS * grain + 9, variant * 7, 3)


def _lumps(variant: int, softness: float) -> Texels:
    """A ring of round lumps with one more in front."""
    turn, size = hashes(np.arange(8), 2, variant)
    rough = _rough(variant, 4)
    solid, lit = np.zeros((2, SIZE, SIZE), np.float32)
    for lump in range(8):
        radius = float(0.3 + 0.17 * size[lump]) if lump < 7 else 0.56
        centre = (0.9 - radius) * np.exp(2j * np.pi * (lump * 3 + 0.7 * turn[lump]) / 7)
        centre = complex(centre * (1 if lump < 7 else 0.3))
        dx, dy = (_X - centre.real) / radius, (_Y - centre.imag) / radius
        cover = smoothstep(1 - np.hypot(dx, dy) + 0.14 * rough + 0.08, 0.0, softness / radius)
        lit += (0.5 + 0.36 * dy - 0.16 * dx - lit) * np.maximum(0.8 * cover, cover > solid)
        solid = np.maximum(solid, cover)
    return solid, lit


def _billow(variant: int) -> Texels:
    solid, lit = _lumps(variant, 0.13)
    return solid, 0.75 * lit + 0.3 * _Y - 0.1 * _X + 0.14


def _plume(variant: int) -> Texels:
    """Ragged and evenly lit, so that a row of them reads as one jet."""
    rough = _rough(variant, 2.6)
    solid = smoothstep(0.95 - _OUT + 0.24 * rough, 0.0, 0.6) * smoothstep(_OUT, 1.0, 0.85)
    return solid, 0.55 - 0.25 * _X + 0.2 * _Y + 0.25 * rough


def _fireball(variant: int) -> Texels:
    """Lumps that are white hot within, and cooler at their ragged edge."""
    solid, lit = _lumps(variant, 0.16)
    eddies = _rough(variant + 4, 4.5)
    solid = solid * smoothstep(0.95 - _OUT + 0.3 * eddies, 0.0, 0.2)
    return solid, 1.15 * lit + 0.5 - 1.05 * _OUT + 0.38 * eddies


def _wisp(variant: int) -> Texels:
    rough = _rough(variant, 2.2)
    return smoothstep(_OUT, 1.0, 0.15) * (0.8 + 0.55 * rough), 0.55 + 0.4 * _Y + 0.3 * rough


def _tongue(variant: int) -> Texels:
    """A sheet of flame, which rising eddies tear into wisps towards the top.

    It has no outline of its own, so that many of them merge into one fire.
    """
    up = (_Y + 1) / 2
    sway = 0.5 * up * fractal_noise(_AXIS * 1.2 + 9, _AXIS * 1.7 + 9, variant * 7 + 3, 2)
    streaks = fractal_noise(_AXIS * 5 + 9, _AXIS * 1.7 + 9, variant * 7, 3)
    columns = np.arange(SIZE) + (sway * SIZE / 2).astype(np.intp)
    streaks = np.take_along_axis(streaks, columns % SIZE, axis=1)
    heat = 1.0 - np.hypot((_X + sway) * 1.25, (_Y + 0.45) * np.where(_Y > -0.45, 0.68, 1.8))
    heat = heat + streaks * (0.22 + 0.75 * up) - 0.1
    edge = smoothstep(np.maximum(np.abs(_X), np.abs(_Y)), 1.0, 0.85)
    return smoothstep(heat, 0.02, 0.3) * edge * (1 - 0.3 * up), 1.5 * heat - 0.2


def _glow(_: int) -> Texels:
    near = np.maximum(1 - _OUT, 0)
    return near**2.2, near


def _star(variant: int) -> Texels:
    turn = np.arctan2(_Y, _X)
    rays = np.abs(np.cos(turn * (5, 4.5, 5.5, 4)[variant] + variant)) ** 12
    reach = 0.42 + 0.56 * rays * (0.62 + 0.38 * np.cos(3 * turn + variant))
    near = np.maximum(1 - _OUT / reach, 0)
    return near * 2.2 + 0.8 * np.maximum(1 - _OUT, 0) ** 2, near * 2.2


def _clod(variant: int) -> Texels:
    turns, reaches = hashes(np.arange(5), 2, variant)
    turns = (np.arange(5) + 0.6 * turns) * 2 * np.pi / 5
    sides = _X[..., None] * np.cos(turns) + _Y[..., None] * np.sin(turns) - 0.4 - 0.35 * reaches
    return np.minimum(-sides.max(axis=-1), 1 - _OUT) * 30, 0.2 + 0.6 * (_Y - 0.5 * _X > 0.1)


def _froth(variant: int) -> Texels:
    inside = 1 - np.hypot(_X, _Y * 3.2) + 0.45 * _rough(variant, 5) - 0.15
    return smoothstep(inside, 0.0, 0.3) * smoothstep(_OUT, 1.0, 0.85), 0.7 + 2 * _Y


def _bubble(_: int) -> Texels:
    return smoothstep(_OUT, 0.98, 0.88) * (0.25 + 0.75 * smoothstep(_OUT, 0.5, 0.85)), 0.5 + _Y


SHAPE_MAKERS: dict[ParticleShape, Callable[[int], Texels]] = {
    ParticleShape.BILLOW: _billow,
    ParticleShape.PLUME: _plume,
    ParticleShape.WISP: _wisp,
    ParticleShape.FIREBALL: _fireball,
    ParticleShape.TONGUE: _tongue,
    ParticleShape.GLOW: _glow,
    ParticleShape.STAR: _star,
    ParticleShape.CLOD: _clod,
    ParticleShape.FROTH: _froth,
    ParticleShape.BUBBLE: _bubble,
}
