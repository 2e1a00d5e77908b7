"""A mesh as a picture: tinted by height, lit by a low sun, and standing on a block."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Surface

from viewer.editor.relief.mesh import DEEPEST, Mesh, Orbit
from viewer.editor.relief.raster import rasterise

BACKGROUND = (15, 23, 36)

_SUN = np.array([-0.62, -0.25, 0.74], np.float32)
_SHADES, _LEVELS = 64, 1024
_TINTS = (  # By the share of the full height.
    (DEEPEST, (26, 84, 134)),
    (DEEPEST / 2, (40, 126, 168)),
    (-0.01, (92, 186, 198)),
    (0.0, (168, 220, 214)),
    (0.004, (226, 208, 154)),
    (0.02, (196, 198, 126)),
    (0.05, (116, 172, 84)),
    (0.3, (72, 130, 74)),
    (0.55, (160, 138, 96)),
    (0.78, (136, 122, 116)),
    (0.9, (240, 244, 248)),
)
_SHADED_WALL, _LIT_WALL = Color(44, 38, 42), Color(122, 96, 74)


def paint(mesh: Mesh, orbit: Orbit, size: tuple[int, int]) -> Surface:
    projected = orbit.project(mesh.points, size)
    triangles = mesh.triangles(mesh.squares_in_view(projected, size))
    levels = (mesh.levels - DEEPEST) / (1 - DEEPEST) * _LEVELS
    values = np.dstack([levels, (mesh.normals @ _SUN).clip(0) * _SHADES]).astype(np.float32)
    corners = projected.reshape(-1, 3)[triangles, :2]
    pixels, blended = rasterise(corners, values.reshape(-1, 2)[triangles], size)
    level = blended[:, 0].clip(0, _LEVELS - 1).astype(np.intp)
    shade = blended[:, 1].clip(0, _SHADES - 1).astype(np.intp)
    words = np.full(size[0] * size[1], int.from_bytes(bytes(BACKGROUND), "little"), "<u4")
    words[pixels] = _colours()[level * _SHADES + shade]
    picture = pygame.image.frombytes(words.tobytes(), size, "RGBX")
    _paint_walls(picture, mesh, orbit)
    return picture


def _paint_walls(picture: Surface, mesh: Mesh, orbit: Orbit) -> None:
    """Only those that face the eye, which nothing can hide."""
    walls = mesh.walls()
    corners = orbit.project(walls, picture.size)[..., :2]
    along, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    facing = along[:, 0] * down[:, 1] > along[:, 1] * down[:, 0]
    east, north, _ = (walls[:, 1] - walls[:, 0]).T
    light = 0.5 + 0.6 * (north * _SUN[0] - east * _SUN[1]) / np.hypot(east, north)
    for wall, share in zip(corners[facing].tolist(), light[facing].tolist(), strict=True):
        pygame.draw.polygon(picture, _SHADED_WALL.lerp(_LIT_WALL, share), wall)


@cache
def _colours() -> NDArray[np.uint32]:
    """A packed pixel for each level and shade. Shadows are blue, as the sky lights them."""
    shares, tints = zip(*_TINTS, strict=True)
    levels = np.linspace(DEEPEST, 1, _LEVELS)
    tint = np.stack([np.interp(levels, shares, part) for part in np.transpose(tints)], -1)
    light = (0.26, 0.31, 0.44) + np.linspace(0, 1, _SHADES)[:, None] * (0.92, 0.84, 0.64)
    parts = (tint[:, None] * light).clip(0, 255).astype(np.uint32).reshape(-1, 3)
    packed: NDArray[np.uint32] = parts @ np.array([1, 1 << 8, 1 << 16], np.uint32)
    return packed
