"""Clouds at several depths, which the wind carries and the hour colours."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame
from pygame import Surface

from viewer.draw.backdrop.distance import plane_at
from viewer.draw.climates import Climate
from viewer.draw.frame import Frame
from viewer.draw.light import Light
from viewer.draw.paint.noise import Array, chances, fractal, smoothstep
from viewer.draw.paint.pixels import blend, pack, surface_of
from viewer.draw.paint.scaled import MARGIN, lay_scaled


@dataclass(frozen=True)
class CloudLayer:
    distance: float
    pitch_m: float  # There is room for one cloud in each stretch this long.
    width_m: float
    heights_m: tuple[float, float]
    haze: float


# The nearest first.
CLOUD_LAYERS = (
    CloudLayer(distance=0.45, pitch_m=420, width_m=520, heights_m=(430, 1350), haze=0.1),
    CloudLayer(distance=1.7, pitch_m=900, width_m=1050, heights_m=(680, 1650), haze=0.36),
    CloudLayer(distance=6.0, pitch_m=1900, width_m=2500, heights_m=(800, 3000), haze=0.6),
)

_SHAPES = 8
_WIDTH, _HEIGHT = 384, 160
_MIP_STEP = 0.7  # Each copy of a cloud is this much smaller than the last.
_MOST_CLOUDS = 26  # In one layer. Past this they are specks, and fade away.
_TONES = 64
_LUCK = chances(np.arange(509), 5).T.tolist()


def draw_clouds(frame: Frame, layer: CloudLayer) -> None:
    view, light = frame.view, frame.light
    plane = plane_at(view, layer.distance)
    half_m = view.width / 2 / plane.scale + 1.3 * layer.width_m
    centre_m = view.camera.x - frame.drift_m - 1.5 * frame.seconds
    crowd = 1 - smoothstep(_MOST_CLOUDS, 2 * _MOST_CLOUDS, 2 * half_m / layer.pitch_m)
    if not crowd:
        return
    cells = range(
        int((centre_m - half_m) // layer.pitch_m), int((centre_m + half_m) // layer.pitch_m) + 1
    )
    tones = frame.under_this_light(_tones, layer)

    # As the cover thickens, more clouds form, and each grows.
    cover = max(frame.moment.scene.weather.level("cloud"), light.gloom * (1 - light.murk / 2))
    opacity = crowd * (1 - 0.6 * light.murk)
    for cell in cells:
        offset, height, size, shape, rank = _LUCK[
            (cell + frame.seed + int(layer.pitch_m)) % len(_LUCK)
        ]
        twelfths = math.ceil(12 * opacity * min((1.35 * cover**0.7 - rank) * 30, 1))
        width = layer.width_m * (0.5 + 0.8 * size**2) * (0.9 + 1.1 * cover**3) * plane.scale
        column = ((cell + offset) * layer.pitch_m - centre_m) * plane.scale + view.width / 2
        low_m, high_m = layer.heights_m
        row = plane.sea_row - (low_m + (high_m - low_m) * height) * plane.scale
        if twelfths <= 0 or abs(row - view.height / 2) > view.height / 2 + width / 4:
            continue
        mip = max(0, math.ceil(math.log(width / _WIDTH / 1.05, _MIP_STEP)))
        look = (int(shape * _SHAPES), mip, twelfths / 12, tones)
        texture = frame.textures.get(("cloud", look), partial(_coloured, frame, *look))
        lay_scaled(frame.surface, texture, column, row, width / (texture.width - 2 * MARGIN))


def _tones(light: Light, _: Climate, layer: CloudLayer) -> tuple[float, ...]:
    """The shade and the lit side, coarsely, so that a cloud is not coloured anew on every frame."""
    air = blend(light.horizon, light.middle, 0.7)
    colours = blend(np.array([light.cloud_shade, light.cloud_lit]), air, layer.haze)
    return tuple((colours // 2 * 2).ravel().tolist())


def _coloured(
    frame: Frame, shape: int, mip: int, opacity: float, tones: tuple[float, ...]
) -> Surface:
    form = frame.textures.get(("cloud form", shape), partial(_form, shape))
    shares = np.linspace(0, 1, _TONES)
    colours = blend(np.array(tones[:3]), np.array(tones[3:]), shares)
    words = pack(colours[:, None], shares * opacity).take(form)
    size = [max(2, round(texels * _MIP_STEP**mip)) for texels in form.shape[::-1]]
    small = pygame.transform.smoothscale(surface_of(words), size)
    return surface_of(np.pad(pygame.surfarray.array2d(small).T.view(np.uint32), MARGIN))


def _form(shape: int) -> Array:
    """A heap of round billows on a flat base. Each texel is its tone times _TONES, plus its alpha."""
    x = np.linspace(-1, 1, _WIDTH, dtype=np.float32)
    y = np.linspace(0.7, -0.13, _HEIGHT, dtype=np.float32)
    rough = fractal(x * 9 + 20, y * 11 + 20, shape * 10, 3)
    tall = (1.0, 0.6, 0.85, 0.42)[shape % 4]
    place, lift, size = chances(np.arange(46), 3, shape)
    across = ((np.arange(len(place)) + place) / len(place) * 2 - 1) * 0.78
    towers = 0.68 + 0.32 * np.sin(across * (4 + shape % 3 * 1.5) + 2.4 * shape)
    room = tall * (0.06 + 0.56 * towers * (1 - (across / 0.8) ** 2))
    radii = np.minimum((0.05 + 0.3 * room) * (0.6 + 0.6 * size), 0.2)
    ups = np.maximum(room - radii, 0) * (np.arange(len(place)) % 3 + lift) / 3

    alpha, tone = np.zeros((2, _HEIGHT, _WIDTH), np.float32)
    for billow in np.argsort(-ups, kind="stable"):  # The lowest are in front.
        radius = radii[billow]
        near = slice(*np.searchsorted(x, across[billow] + np.array([-1.5, 1.5]) * radius))
        dx, dy = (x[near] - across[billow]) / radius / 1.25, (y[:, None] - ups[billow]) / radius
        inside = 1 - np.hypot(dx, dy) + 0.026 / radius * rough[:, near]
        cover = np.clip(inside * radius * 90, 0, 1)
        melt = np.maximum(cover * smoothstep(-0.7, 0.6, dy), cover - alpha[:, near])
        tone[:, near] += (0.72 + 0.3 * dy - 0.12 * dx - tone[:, near]) * melt
        alpha[:, near] = np.maximum(alpha[:, near], cover)

    base = y[:, None] + 0.025 * fractal(x * 3 + 20, y * 30 + 20, shape + 99, 2)
    alpha *= smoothstep(-0.05, 0.03, base)
    tone = np.clip(tone * (0.25 + 0.85 * smoothstep(-0.04, 0.22 * tall, base)), 0, 1)
    texels = (tone * (_TONES - 1)).astype(np.int16) * _TONES + (alpha * (_TONES - 1)).astype(
        np.int16
    )
    rows = np.flatnonzero(alpha.any(axis=1))
    form: Array = texels[rows[0] : rows[-1] + 1]
    return form
