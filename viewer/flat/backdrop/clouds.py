"""Clouds at several depths, moved by the wind and coloured by the light."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame
from pygame import Surface

from viewer.flat.backdrop.distance import plane_at
from viewer.flat.context import PaintContext
from viewer.gfx.colours import blend, pack
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import fractal_noise, hashes
from viewer.gfx.pixels import surface_of
from viewer.gfx.scaled import MARGIN, blit_scaled
from viewer.picture.light import Light


@dataclass(frozen=True, eq=False)
class CloudLayer:
    distance: float
    pitch_m: float  # There is room for one cloud in each stretch this long.
    width_m: float
    heights_m: tuple[float, float]
    haze: float


NEAR_CLOUDS = CloudLayer(0.45, pitch_m=520, width_m=450, heights_m=(430, 1350), haze=0.07)
MIDDLE_CLOUDS = CloudLayer(1.7, pitch_m=1000, width_m=1000, heights_m=(680, 1650), haze=0.24)
FAR_CLOUDS = CloudLayer(6.0, pitch_m=2100, width_m=2400, heights_m=(800, 3000), haze=0.5)

_SHAPES = 8
_WIDTH, _HEIGHT = 384, 160
_MIP_STEP = 0.7  # Each copy of a cloud is this much smaller than the last.
_MAX_CLOUDS = 20  # In one layer. Past this they are specks, and fade away.
_TONES = 64
_RANDOM = hashes(np.arange(509), 5).T.tolist()


def draw_clouds(ctx: PaintContext, layer: CloudLayer) -> None:
    view, light = ctx.view, ctx.light
    plane = plane_at(view, layer.distance)
    half_m = view.width / 2 / plane.scale + 1.3 * layer.width_m
    centre_m = view.camera.x - ctx.air.drift_m - 1.5 * ctx.seconds
    sparseness = 1 - smoothstep(2 * half_m / layer.pitch_m, _MAX_CLOUDS, 2 * _MAX_CLOUDS)
    if not sparseness or layer.distance > ctx.detail.cloud_distance:
        return
    first, last = (int((centre_m + way * half_m) // layer.pitch_m) for way in (-1, 1))
    tones = ctx.textures.cached(_tones, ctx.light, layer)

    # As the cover thickens, more clouds form, and each grows.
    cover = max(ctx.air.cloud, light.overcast * (1 - light.fog_level / 2))
    opacity = sparseness * (1 - 0.6 * light.fog_level)
    last_rank, growth, salt = (
        1.35 * cover**0.7,
        0.9 + 1.1 * cover**3,
        ctx.picture.seed + int(layer.pitch_m),
    )
    for cell in range(first, last + 1):
        offset, height, size, shape, rank = _RANDOM[(cell + salt) % len(_RANDOM)]
        if rank >= last_rank:
            continue
        twelfths = math.ceil(12 * opacity * min((last_rank - rank) * 30, 1))
        width = layer.width_m * (0.5 + 0.8 * size**2) * growth * plane.scale
        column = ((cell + offset) * layer.pitch_m - centre_m) * plane.scale + view.width / 2
        low_m, high_m = layer.heights_m
        row = plane.sea_row - (low_m + (high_m - low_m) * height) * plane.scale
        aside = abs(column - view.width / 2) > (view.width + width) / 2 + 2
        if aside or abs(row - view.height / 2) > view.height / 2 + width / 4:
            continue
        mip = max(0, math.ceil(math.log(width / _WIDTH / 1.05, _MIP_STEP)))
        key = (int(shape * _SHAPES), mip, twelfths / 12, tones)
        texture = ctx.textures.get(("cloud", key), partial(_coloured, ctx, *key))
        scale = width / (texture.width - 2 * MARGIN)
        left, top = column - scale * texture.width / 2, row - scale * texture.height / 2
        blit_scaled(ctx.surface, texture, left, top, scale, scale)


def _tones(light: Light, layer: CloudLayer) -> tuple[float, ...]:
    """The shaded and lit colours, rounded so that clouds are not recoloured on every frame."""
    air = blend(light.horizon, light.middle, 0.7)
    colours = blend(np.array([light.cloud_shade, light.cloud_lit]), air, layer.haze)
    return tuple((colours // 2 * 2).ravel().tolist())


def _coloured(
    ctx: PaintContext, shape: int, mip: int, opacity: float, tones: tuple[float, ...]
) -> Surface:
    texels = ctx.textures.cached(_cloud_texels, shape)
    shares = np.linspace(0, 1, _TONES)
    colours = blend(np.array(tones[:3]), np.array(tones[3:]), shares)
    words = pack(colours[:, None], shares * opacity).take(texels)
    size = [max(2, round(side * _MIP_STEP**mip)) for side in texels.shape[::-1]]
    small = pygame.transform.smoothscale(surface_of(words), size)
    return surface_of(np.pad(pygame.surfarray.array2d(small).T.view(np.uint32), MARGIN))


def _cloud_texels(shape: int) -> Array:
    """Round billows heaped on a flat base. Each texel is its tone times _TONES, plus its alpha."""
    x = np.linspace(-1, 1, _WIDTH, dtype=np.float32)
    y = np.linspace(0.7, -0.13, _HEIGHT, dtype=np.float32)
    rough = fractal_noise(x * 9 + 20, y * 11 + 20, shape * 10, 3)
    tall = (1.0, 0.6, 0.85, 0.42)[shape % 4]
    alpha, tone = np.zeros((2, _HEIGHT, _WIDTH), np.float32)
    for across, up, radius, brightness in _billows(shape, tall):
        columns = slice(*x.searchsorted((across - 1.5 * radius, across + 1.5 * radius)))
        rows = slice(*(-y).searchsorted((-up - 1.5 * radius, -up + 1.5 * radius)))
        near = rows, columns
        dx, dy = (x[columns] - across) / radius / 1.18, (y[rows, None] - up) / radius
        inside = (1 - np.sqrt(dx * dx + dy * dy)) * radius + 0.014 * rough[near]
        cover = (inside * 120).clip(0, 1)
        melt = np.maximum(cover * smoothstep(dy, -0.5, 0.7), cover - alpha[near])
        tone[near] += (brightness + 0.42 * dy - 0.14 * dx - tone[near]) * melt
        alpha[near] = np.maximum(alpha[near], cover)

    base = y[:, None] + 0.025 * fractal_noise(x * 3 + 20, y * 30 + 20, shape + 99, 2)
    alpha *= smoothstep(base, -0.05, 0.03)
    tone = np.clip(tone * (0.3 + 0.8 * smoothstep(base, -0.04, 0.16 * tall)), 0, 1)
    tones, alphas = ((each * (_TONES - 1)).astype(np.int16) for each in (tone, alpha))
    filled = np.flatnonzero(alpha.any(axis=1))
    texels: Array = (tones * _TONES + alphas)[filled[0] : filled[-1] + 1]
    return texels


def _billows(shape: int, tall: float) -> Iterator[tuple[float, float, float, float]]:
    """Centre, radius and brightness, in three rows from the towers behind to the skirt in front."""
    lean = math.sin(shape * 2.1 + 1)
    rows = (0.34 + 0.07 * (shape % 4), 1.0), (0.68, 0.62), (0.86, 0.27)
    for row, (reach, lift) in enumerate(rows):
        across, centre = -reach, lean * (0.8 - reach) * (-0.7 if row else 0.8)
        for size, bob in hashes(np.arange(24), 2, shape * 3 + row).T.tolist():
            towers = 0.7 + 0.3 * math.sin(across * (5 + shape % 3 * 2) + 2.4 * shape + 2 * row)
            top = 0.045 + 0.6 * tall * lift * towers * (1 - (across / reach) ** 2 * 0.8)
            radius = min(0.035 + 0.4 * top, 0.17) * (0.65 + 0.5 * size)
            for up in np.arange(top - radius * (1 + 0.4 * bob), -radius, -radius).tolist():
                yield centre + across, up, radius, 0.74 - 0.05 * row - 1.2 * (top - radius - up)
            across += radius * 1.15
            if across > reach:
                break
