"""A grid of heights as triangles, and the camera that orbits it."""

from dataclasses import dataclass
from math import cos, sin

import numpy as np
from numpy.typing import NDArray

from flight.terrain.landscape import Heights

Floats = NDArray[np.float32]

MAX_SIDE = 128  # A larger image is thinned to this many points along its longer side.

DEEPEST = -0.12  # The level of the open sea, where the highest land is 1.

_SHELF_POINTS = 24
_PLINTH = 0.07
_EYE_DISTANCE = 4.0
_RELIEF = 0.42  # The height of the highest point, where the grid is 2 across.


@dataclass(frozen=True)
class Orbit:
    turn_rad: float = -0.42
    tilt_rad: float = 0.62
    zoom: float = 1.0

    def project(self, points: Floats, size: tuple[int, int]) -> Floats:
        """Each (east, north, up) as a pixel's column and row, and its distance from the eye."""
        east, north, up = np.moveaxis(points, -1, 0)
        right = east * cos(self.turn_rad) - north * sin(self.turn_rad)
        away = east * sin(self.turn_rad) + north * cos(self.turn_rad)
        rise = away * sin(self.tilt_rad) + (up - _RELIEF / 4) * cos(self.tilt_rad)
        depth = _EYE_DISTANCE + away * cos(self.tilt_rad) - up * sin(self.tilt_rad)
        # Seen from above it stands taller, so it is drawn smaller and lower.
        scale = self.zoom * min(size[0] * 1.36, size[1] * 1.6 / (sin(self.tilt_rad) + 0.32)) / depth
        middle = size[1] * (0.33 + 0.14 * sin(self.tilt_rad))
        place = size[0] / 2 + right * scale, middle - rise * scale, depth
        return np.stack(place, -1).astype(np.float32)


class Mesh:
    """A vertex for each height, with its normal, and two triangles for each square between.

    The sea lies level over whatever is below 0.
    """

    def __init__(self, heights_m: Heights, aspect: float, full_m: float) -> None:
        """`aspect` is the image's rows over its columns; `full_m` is drawn at the full height."""
        rows, columns = heights_m.shape
        half_x, half_y = min(1.0, max(1.0 / aspect, 0.1)), min(1.0, max(aspect, 0.1))
        norths, easts = np.linspace(half_y, -half_y, rows), np.linspace(-half_x, half_x, columns)
        self.levels = _shelved(heights_m / full_m).astype(np.float32)
        up = self.levels.clip(0.0) * _RELIEF
        self.points: Floats = np.dstack([*np.meshgrid(easts, norths), up]).astype(np.float32)
        rise_north, rise_east = np.gradient(up, norths, easts)
        normals = np.dstack([-rise_east, -rise_north, np.ones_like(up)])
        self.normals: Floats = normals / np.linalg.norm(normals, axis=2, keepdims=True)
        numbers = np.arange(rows * columns).reshape(rows, columns)
        corners = numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, 1:], numbers[1:, :-1]
        self.squares = np.stack(corners, -1).reshape(-1, 4)

    def triangles(self, squares: NDArray[np.intp] | None = None) -> NDArray[np.intp]:
        squares = self.squares if squares is None else squares
        return squares[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)

    def walls(self) -> Floats:
        """The sides of the block that it is cut from: (wall, corner, east or north or up)."""
        top = self.points
        rim = np.concatenate([top[0], top[1:, -1], top[-1, -2::-1], top[-2::-1, 0]])
        foot = rim.copy()
        foot[:, 2] = -_PLINTH
        return np.stack([rim[1:], rim[:-1], foot[:-1], foot[1:]], 1)

    def squares_in_view(self, projected: Floats, size: tuple[int, int]) -> NDArray[np.intp]:
        """From the farthest to the nearest."""
        corners = projected.reshape(-1, 3)[self.squares]
        low, high = corners.min(axis=1), corners.max(axis=1)
        seen = ((high[:, :2] >= 0) & (low[:, :2] < size)).all(axis=1)
        squares: NDArray[np.intp] = self.squares[seen][np.argsort(-low[seen, 2])]
        return squares


def _shelved(levels: Heights) -> Heights:
    """An image's sea is all at 0. With a bed that falls away, coasts run between the pixels."""
    sea, depth = levels <= 0.0, np.zeros_like(levels)
    offshore = sea.astype(np.float64)
    for _ in range(_SHELF_POINTS):
        wide = np.pad(offshore, 1, "edge")
        offshore = (wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]) / 4
        depth += offshore**4 / _SHELF_POINTS
    return np.where(sea, DEEPEST * (0.06 + 0.94 * depth), levels)
