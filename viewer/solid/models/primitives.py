"""The solids that models are made of. Each is a closed loft, as triangles that face outwards.

Every function takes `coarse`, which asks for fewer sides, and then the numbers of its line.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import pi

import numpy as np

from viewer.gfx.maths import Array
from viewer.gfx.noise import hashed

Numbers = tuple[float, ...]


def point(numbers: Numbers) -> Array:
    """A missing y or z is 0."""
    return np.array([*numbers, 0.0, 0.0][:3])


def triple(numbers: Numbers) -> Array:
    """One number stands for all three, and a missing z is the same as x."""
    return np.array((numbers * 3)[:3])


def area_vectors(triangles: Array) -> Array:
    """Each triangle's normal, twice as long as its area."""
    u, v = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    vectors: Array = u[:, [1, 2, 0]] * v[:, [2, 0, 1]] - u[:, [2, 0, 1]] * v[:, [1, 2, 0]]
    return vectors


def volume(triangles: Array) -> float:
    return float((area_vectors(triangles) * triangles[:, 0]).sum()) / 6


def _loft(sections: Sequence[object] | Array) -> Array:
    """Joins rings of points, and caps each end with a fan from its first point."""
    rings = np.array(sections, float)
    count, sides = rings.shape[:2]
    a = np.arange((count - 1) * sides)
    b = a - a % sides + (a + 1) % sides
    fan = np.array([(0, n + 1, n) for n in range(1, sides - 1)])
    walls = np.array([a, b, b + sides, a, b + sides, a + sides]).T.reshape(-1, 3)
    corners = np.concatenate([walls, fan, fan[:, ::-1] + (count - 1) * sides])
    faces = rings.reshape(-1, 3)[corners]
    triangles: Array = faces[np.abs(area_vectors(faces)).sum(axis=1) > 1e-9]
    return triangles if volume(triangles) > 0 else triangles[:, ::-1]


def _circle(sides: int, coarse: bool) -> Array:
    """It has a flat side at -1 on its first axis, so that a wheel stands on the ground."""
    sides = max(min(sides, 4), sides // 2) if coarse else sides
    turns = (np.arange(sides) + 0.5) * 2 * pi / sides
    circle: Array = np.stack([-np.cos(turns), np.sin(turns)], axis=1) / np.cos(pi / sides)
    return circle


def _box(coarse: bool, low: Numbers, high: Numbers, widths: Numbers) -> Array:
    (left, bottom), (right, top) = low, high
    foot, head, inset = (*widths, 0.0)[:3] if len(widths) > 1 else (*widths, *widths, 0.0)
    levels = ((bottom, left, right, foot / 2), (top, left + inset, right - inset, head / 2))
    return _loft([[(a, y, z), (b, y, z), (b, y, -z), (a, y, -z)] for y, a, b, z in levels])


def _prism(coarse: bool, widths: Numbers, *outline: Numbers) -> Array:
    x, y = np.array(outline).T
    z = np.interp(y, (y.min(), y.max()), (widths[0] / 2, widths[-1] / 2))
    return _loft([np.stack([x, y, side * z], axis=1) for side in (-1, 1)])


def _slab(coarse: bool, heights: Numbers, *outline: Numbers) -> Array:
    return _loft([[(x, y, z) for x, z in outline] for y in heights])


def _hull(coarse: bool, *stations: Numbers) -> Array:
    circle, rings = _circle(8, coarse), []
    for x, y, *radii in stations:
        rings.append([(x, y + up * radii[0], out * radii[-1]) for up, out in circle.tolist()])
    return _loft(rings)


def _boat(coarse: bool, *stations: Numbers) -> Array:
    rings = []
    for x, keel, deck, half_beam, *rest in stations:
        rake = rest[0] if rest else 0.0
        half = [(x + rake * up, keel + (deck - keel) * up, half_beam * out) for up, out in _RIB]
        rings.append(half + [(x, y, -z) for x, y, z in reversed(half)])
    return _loft(rings)


_RIB = ((1.0, 1.0), (0.3, 0.85), (0.0, 0.45))  # Shares of a boat's depth and of its beam.


def _lathe(coarse: bool, sides: Numbers, *profile: Numbers) -> Array:
    circle = _circle(int(sides[0]), coarse).tolist()
    return _loft([[(x * radius, y, z * radius) for z, x in circle] for y, radius in profile])


def _wheel(coarse: bool, centre: Numbers, size: Numbers) -> Array:
    (radius, width), circle = size, _circle(8, coarse).tolist()
    rings = [[(x * radius, y * radius, z) for y, x in circle] for z in (-width / 2, width / 2)]
    wheel: Array = _loft(rings) + point(centre)
    return wheel


def _tube(coarse: bool, radii: Numbers, *path: Numbers) -> Array:
    points = np.array([point(each) for each in path])
    circle = _circle(3 if radii[0] < 0.2 else 4 if radii[0] < 0.3 else 6, coarse)
    circle /= np.hypot(*circle[0]) ** 0.6  # Or a tube of few sides would look too thick.
    along = np.gradient(points, axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    across = np.cross(along, np.eye(3)[np.abs(along).max(axis=0).argmin()])
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    offsets = circle @ np.stack([across, np.cross(along, across)], axis=1)
    sizes = np.linspace(radii[0], radii[-1], len(points))[:, None, None]
    return _loft(points[:, None] + offsets * sizes)


def _wing(coarse: bool, *stations: Numbers) -> Array:
    _, rise, reach = np.subtract(stations[-1][:3], stations[0][:3])
    up = np.array([0.0, reach, -rise]) / np.hypot(rise, reach)
    rings = []
    for x, y, z, chord in stations:
        ridge, half = np.array([x - 0.35 * chord, y, z]), up * (0.05 + 0.028 * chord)
        rings.append([ridge + half, (x, y, z), ridge - half, (x - chord, y, z)])
    return _loft(rings)


def _ball(coarse: bool, centre: Numbers, radii: Numbers) -> Array:
    small = max(radii) < 0.6
    turns = np.linspace(0, pi, 4 if coarse or small else 7 if max(radii) > 4 else 5)
    profile = np.stack([-np.cos(turns), np.sin(turns)], axis=1).round(9).tolist()
    sides = 5 if small else 12 if max(radii) > 4 else 8
    ball: Array = _lathe(coarse, (sides,), *profile) * triple(radii) + point(centre)
    return ball


def _blob(coarse: bool, centre: Numbers, radii: Numbers) -> Array:
    """An uneven ball, for leaves and stones. Its shape follows from its place."""
    levels = (-1.0, -0.4, 0.5, 1.0) if coarse else (-1.0, -0.6, 0.05, 0.68, 1.0)
    sides, seed = 4 if coarse else 6, int(abs(point(centre) @ (31, 57, 91)) + radii[0] * 13)
    y = np.array(levels)[:, None] + np.zeros(sides)
    turns = (np.arange(sides) - 0.5 * np.arange(len(levels))[:, None]) * 2 * pi / sides + seed
    bumps = hashed(np.arange(y.size), seed).reshape(y.shape) - 0.5
    reach = np.sqrt(1 - y * y) * ((1.2 if coarse else 1.08) + 0.3 * bumps)
    rings = np.stack([reach * np.cos(turns), y + 0.2 * bumps * reach, reach * np.sin(turns)], -1)
    return _loft(rings * triple(radii) + point(centre))


def _frond(coarse: bool, width: Numbers, *path: Numbers) -> Array:
    """A long leaf, folded along its rib and pointed at both ends."""
    halves = [0.0, *[width[0] / 2] * (len(path) - 2), 0.0]
    rings = [
        [(x, y, 0), (x - half / 4, y - half / 2, half), (x - half / 4, y - half / 2, -half)]
        for (x, y), half in zip(path, halves, strict=True)
    ]
    return _loft(rings)


def _struts(coarse: bool, radius: Numbers, *path: Numbers) -> Array:
    return np.concatenate([_tube(coarse, radius, *ends) for ends in pairwise(path)])


PRIMITIVES: dict[str, Callable[..., Array]] = {
    each.__name__[1:]: each
    for each in (
        *(_box, _prism, _slab, _hull, _boat, _lathe, _wheel),
        *(_tube, _struts, _wing, _ball, _blob, _frond),
    )
}
