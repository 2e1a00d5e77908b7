"""What a model's lines are read into: solids, paint and joints, and the ways to move them."""

from dataclasses import dataclass, replace
from math import pi
from typing import NamedTuple

import numpy as np

from viewer.gfx.maths import Array
from viewer.solid.models.primitives import Numbers, area_vectors, point

# For each view that paint is put on from: the axes of its two numbers, and the third.
VIEWS = {"side": (0, 1, 2), "top": (0, 2, 1), "front": (2, 1, 0)}


class Solid(NamedTuple):
    """`layer` is 0, or for a coat of paint, one more than that of whatever it lies on."""

    colour: str
    triangles: Array
    layer: int = 0

    def moved(self, matrix: Array, offset: Array) -> "Solid":
        triangles = self.triangles @ matrix.T + offset
        return self._replace(triangles=triangles[:, ::-1] if _mirrors(matrix) else triangles)

    @property
    def area(self) -> float:
        return float(np.sqrt(area_vectors(self.triangles) ** 2 @ np.ones(3)).sum()) / 2


class Stencil(NamedTuple):
    """A convex outline, through which paint goes onto the solids of the line before."""

    colour: str
    outline: Array
    view: str

    def moved(self, matrix: Array, offset: Array) -> "Stencil":
        return self._replace(outline=self.outline @ matrix.T + offset)


@dataclass(frozen=True, eq=False)
class Joint:
    """Solids that move about a pivot. A mirrored joint has a `hand` of -1."""

    motion: str
    pivot: tuple[float, float, float]
    amount: float = 0.0
    solids: tuple[Solid, ...] = ()
    number: int = 0  # Which weapon, pylon or leg it is.
    hand: float = 1.0

    def moved(self, matrix: Array, offset: Array) -> "Joint":
        x, y, z = (matrix @ self.pivot + offset).tolist()
        solids = tuple(solid.moved(matrix, offset) for solid in self.solids)
        hand = -self.hand if _mirrors(matrix) else self.hand
        return replace(self, pivot=(x, y, z), solids=solids, hand=hand)


def _mirrors(matrix: Array) -> bool:
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()
    return bool(a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g) < 0)


def rotations(angles: Array) -> Array:
    """A matrix for each row of yaw (about y), pitch (about z) and roll (about x, done first)."""
    (cy, cp, cr), (sy, sp, sr) = np.cos(angles).T, np.sin(angles).T
    spcr, spsr = sp * cr, sp * sr
    cells = [
        *(cy * cp, sy * sr - cy * spcr, sy * cr + cy * spsr),
        *(sp, cp * cr, -cp * sr),
        *(-sy * cp, cy * sr + sy * spcr, cy * cr - sy * spsr),
    ]
    return np.array(cells).T.reshape(-1, 3, 3)


def stencil(colour: str, view: str, *points: Numbers) -> Stencil:
    """One `a,b,radius` is a disc, two points are a box, and more are a polygon."""
    if len(points) == 1:
        (a, b, radius), turns = points[0], np.arange(10) * pi / 5
        points = tuple(zip(a + radius * np.cos(turns), b + radius * np.sin(turns), strict=True))
    elif len(points) == 2:
        (a, b), (c, d) = points
        points = (a, b), (c, b), (c, d), (a, d)
    outline = np.array([point(each) for each in points])[:, np.argsort(VIEWS[view])]
    return Stencil(colour, outline, view)


def painted(target: Array, stencils: list[Stencil]) -> list[Solid]:
    """The coats that stencils leave on triangles. From the top, they miss what faces down."""
    coats: list[Solid] = []
    boxes: list[tuple[Array, Array]] = []
    upward = target[area_vectors(target)[:, 1] > 1e-6]
    for each in stencils:
        axes, faces = list(VIEWS[each.view][:2]), upward if each.view == "top" else target
        outline, flat = each.outline[:, axes], faces[:, :, axes]
        near = (flat.max(axis=1) > outline.min(axis=0)) & (flat.min(axis=1) < outline.max(axis=0))
        corners = _clipped(faces[near.all(axis=1)].tolist(), outline, *axes)
        if corners:
            triangles = np.array(corners)
            low, high = triangles.min(axis=(0, 1)) - 1e-6, triangles.max(axis=(0, 1)) + 1e-6
            under = [
                coat.layer
                for coat, (start, end) in zip(coats, boxes, strict=True)
                if (start < high).all() and (low < end).all() and _together(coat, each)
            ]
            coats.append(Solid(each.colour, triangles, max(under, default=0) + 1))
            boxes.append((low, high))
    return coats


def _together(coat: Solid, stencil: Stencil) -> bool:
    """Whether any side wears both."""
    return len({each.colour.rpartition(":")[0] for each in (coat, stencil)} - {""}) < 2


def _clipped(faces: list[list[list[float]]], outline: Array, u: int, v: int) -> list[object]:
    """The parts of faces inside an outline on axes `u` and `v`, as triangles."""
    inward = (np.roll(outline, -1, axis=0) - outline)[:, ::-1] * (-1, 1)
    inward *= np.sign(inward[0] @ (outline.mean(axis=0) - outline[0]))
    edges = np.column_stack([inward, (inward * outline).sum(axis=1)]).tolist()
    triangles: list[object] = []
    for face in faces:
        for a, b, c in edges:
            depths = [a * corner[u] + b * corner[v] - c for corner in face]
            if min(depths) > 0:
                continue
            kept = []
            for n, (corner, depth) in enumerate(zip(face, depths, strict=True)):
                if (depth > 0) != (depths[n - 1] > 0):
                    share, last = depth / (depth - depths[n - 1]), face[n - 1]
                    kept.append([p + (q - p) * share for p, q in zip(corner, last, strict=True)])
                if depth > 0:
                    kept.append(corner)
            if not (face := kept):
                break
        triangles += [(face[0], face[n - 1], face[n]) for n in range(2, len(face))]
    return triangles
