"""The one texture that gives smoke, fire and foam their shapes."""

import numpy as np

from viewer.gfx.maths import Array
from viewer.gfx.noise import hashes

SIZE = 256


def billow_texels() -> Array:
    """It tiles, and holds a heap of balls' slope in x and y, its height, and smooth noise."""
    large, small = _balls(7), _balls(17)
    heap = 0.76 * large + 0.24 * small
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(SIZE, 1 / SIZE)] * 2))
    phases = np.exp(2j * np.pi * hashes(np.arange(SIZE), SIZE))
    noise = np.fft.ifft2(phases * (waves > 3) * np.exp(-waves / 22) / (waves + 1) ** 1.5).real
    channels = np.dstack([*(0.5 + 0.6 * heap[:2]), heap[2], 0.5 + 0.17 * noise / noise.std()])
    texels: Array = (channels.clip(0, 1) * 255).astype(np.uint8)
    return texels


def _balls(cells: int) -> Array:
    """With a ball in each cell: the offset in x and y from the nearest, and the height on it."""
    axis = (np.arange(SIZE, dtype=np.float32) + 0.5) * cells / SIZE
    place = np.array(np.meshgrid(axis, axis))
    centres = hashes(np.arange(cells * cells), 2, cells).astype(np.float32).reshape(2, cells, cells)
    offset, total = np.zeros_like(place), np.zeros_like(place[0])
    for step in np.ndindex(3, 3):
        cell = place.astype(np.int16) + np.array(step, np.int16)[:, None, None] - 1
        away = place - cell - 0.1 - 0.8 * centres[:, cell[0] % cells, cell[1] % cells]
        weight = np.exp(-22 * (away**2).sum(axis=0))  # A soft minimum, which rounds the creases.
        offset, total = offset + away * weight, total + weight
    return np.array([*offset / total, 1 + 1.7 * np.log(total) / 22])
