"""Compares a frame with its reference image, loosely enough for any processor."""

from pathlib import Path

import numpy as np
import pygame

IMAGES = Path(__file__).parent / "images"

# Scalers and vector units round differently, which moves colours by a few levels and an edge
# by a pixel here and there. So pixels are compared in blocks, and a few blocks may be off.
BLOCK_PIXELS = 2
MAX_LEVELS = 10
MAX_BLOCKS_OFF = 6
MAX_MEAN_LEVELS = 1.5

# OpenGL leaves it to the driver where samples lie and how textures are filtered, so 3D has more.
SOLID_BLOCK_PIXELS = 4


def difference(name, surface, side=BLOCK_PIXELS):
    """How the surface differs from the reference image of that name, or "" if it does not."""
    reference = pygame.image.load(IMAGES / f"{name}.png")
    if surface.size != reference.size:
        return f"its size is {surface.size}, not {reference.size}"
    side = SOLID_BLOCK_PIXELS if name.startswith("solid-") else side
    levels = np.abs(_blocks(surface, side) - _blocks(reference, side))
    off = int((levels.max(axis=-1) > MAX_LEVELS).sum())
    if off > MAX_BLOCKS_OFF or levels.mean() > MAX_MEAN_LEVELS:
        return f"{off} blocks differ, and the mean difference is {levels.mean():.2f} levels"
    return ""


def _blocks(surface, side):
    across, down = surface.width // side, surface.height // side
    pixels = pygame.surfarray.array3d(surface)[: across * side, : down * side]
    return pixels.reshape(across, side, down, side, 3).mean(axis=(1, 3))
