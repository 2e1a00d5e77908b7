"""Clouds at several depths, which the wind carries and the hour colours."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame
from pygame import Surface

from viewer.draw.backdrop.distance import plane_at
from viewer.draw.frame import Frame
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
    CloudLayer(distance=0.45, pitch_m=330, width_m=430, heights_m=(380, 1350), haze=0.08),
    CloudLayer(distance=1.7, pitch_m=560, width_m=860, heights_m=(620, 1650), haze=0.28),
    CloudLayer(distance=6.0, pitch_m=1150, width_m=2100, heights_m=(1150, 3400), haze=0.5),
)

_SHAPES = 8
_WIDTH, _HEIGHT = 384, 160
_MIP_STEP = 0.7  # Each copy of a cloud is this much smaller than the last.
_MOST_CLOUDS = 26  # In one layer. Past this they are specks, and fade away.
_TONES = 64


def draw_clouds(frame: Frame, layer: CloudLayer) -> None:
    view, light = frame.view, frame.light
    plane = plane_at(view, layer.distance)
    half_m = view.width / 2 / plane.scale + layer.width_m
    centre_m = view.camera.x - frame.drift_m - 1.5 * frame.seconds
    crowd = 1 - smoothstep(_MOST_CLOUDS, 2 * _MOST_CLOUDS, 2 * half_m / layer.pitch_m)
    if not crowd:
        return
    cells = np.arange(
        (centre_m - half_m) // layer.pitch_m, (centre_m + half_m) // layer.pitch_m + 1
    )
    salt = frame.seed + round(layer.distance * 100)
    offset, height, size, shape, rank = chances(cells, 5, salt)

    # As the cover thickens, more clouds form, and each grows.
    cover = max(frame.moment.scene.weather.level("cloud"), light.gloom * (1 - light.murk / 2))
    formed = np.clip((1.35 * cover**0.7 - rank) * 8, 0, 1) * crowd * (1 - 0.6 * light.murk)
    widths = layer.width_m * (0.55 + 0.6 * size) * (0.85 + 0.6 * cover**2) * plane.scale
    columns = ((cells + offset) * layer.pitch_m - centre_m) * plane.scale + view.width / 2
    rows = plane.sea_row - np.interp(height, (0, 1), layer.heights_m) * plane.scale
    shown = (formed > 0.03) & (np.abs(rows - view.height / 2) < view.height / 2 + widths / 4)

    air = blend(light.horizon, light.middle, 0.7)
    colours = blend(np.array([light.cloud_shade, light.cloud_lit]), air, layer.haze)
    tones = tuple((colours // 3 * 3).ravel().tolist())
    clouds = np.array([columns, rows, widths, shape * _SHAPES // 1, np.ceil(formed * 12)])
    for column, row, width, number, twelfths in clouds[:, shown].T.tolist():
        mip = max(0, int(np.ceil(np.log(width / _WIDTH / 1.05) / np.log(_MIP_STEP))))
        look = (int(number), mip, twelfths / 12, tones)
        texture = frame.textures.get(("cloud", look), partial(_coloured, frame, *look))
        lay_scaled(frame.surface, texture, column, row, width / (texture.width - 2 * MARGIN))


def _coloured(
    frame: Frame, shape: int, mip: int, opacity: float, tones: tuple[float, ...]
) -> Surface:
    form = frame.textures.get(("cloud form", shape), partial(_form, shape))
    shares = np.linspace(0, 1, _TONES)
    colours = blend(np.array(tones[:3]), np.array(tones[3:]), shares)
    words = pack(colours[:, None], shares * opacity).take(form)
    size = max(2, round(_WIDTH * _MIP_STEP**mip)), max(2, round(_HEIGHT * _MIP_STEP**mip))
    small = pygame.transform.smoothscale(surface_of(words), size)
    return surface_of(np.pad(pygame.surfarray.array2d(small).T.view(np.uint32), MARGIN))


def _form(shape: int) -> Array:
    """A heap of round billows on a flat base. Each texel is its tone times _TONES, plus its alpha."""
    x = np.linspace(-1, 1, _WIDTH, dtype=np.float32)
    y = np.linspace(0.7, -0.13, _HEIGHT, dtype=np.float32)
    rough = fractal(x * 9 + 20, y * 11 + 20, shape * 10, 3)
    tall = (1.0, 0.55, 0.85, 0.4)[shape % 4]
    place, lift, size = chances(np.arange(30), 3, shape)
    across = (2 * place - 1) * 0.78
    room = tall * (0.08 + 0.5 * (1 - np.abs(across + 0.1 * np.sin(shape)) / 0.9) ** 1.4)
    radii = np.minimum((0.05 + 0.3 * room) * (0.6 + 0.6 * size), 0.2)
    ups = np.maximum(room - radii, 0) * lift

    alpha, tone = np.zeros((2, _HEIGHT, _WIDTH), np.float32)
    for billow in np.argsort(-ups, kind="stable"):  # The lowest are in front.
        radius = radii[billow]
        near = slice(*np.searchsorted(x, across[billow] + np.array([-1.5, 1.5]) * radius))
        dx, dy = (x[near] - across[billow]) / radius / 1.25, (y[:, None] - ups[billow]) / radius
        inside = 1 - np.hypot(dx, dy) + 0.02 / radius * rough[:, near]
        cover = np.clip(inside * radius * 70, 0, 1)
        melt = np.maximum(cover * smoothstep(-0.7, 0.6, dy), cover - alpha[:, near])
        tone[:, near] += (0.72 + 0.3 * dy - 0.12 * dx - tone[:, near]) * melt
        alpha[:, near] = np.maximum(alpha[:, near], cover)

    base = y[:, None] + 0.025 * fractal(x * 3 + 20, y * 30 + 20, shape + 99, 2)
    alpha *= smoothstep(-0.05, 0.03, base)
    tone = np.clip(tone * (0.25 + 0.85 * smoothstep(-0.04, 0.22 * tall, base)), 0, 1)
    return ((tone * (_TONES - 1)).astype(np.int16) * _TONES + alpha * (_TONES - 1)).astype(np.int16)
