"""Makes the meshes of a model: fine and coarse, whole and wrecked, moving and at rest."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sim.setup.models import INACTIVE_TYPES, Model, Weapon
from viewer.gfx.maths import Array
from viewer.gfx.noise import hashed
from viewer.picture.figure import Figure, Wear
from viewer.solid.models.library import ModelLibrary
from viewer.solid.models.motions import MOTIONS, JointPose
from viewer.solid.models.palette import group_of
from viewer.solid.models.shapes import Joint, Solid, rotations
from viewer.solid.models.store import MeshStore

# A catalogue may give any size, but a model stretched further than this is unrecognisable.
_MAX_DISTORTION = 3.0

# These must meet the deck or the ground that the rules have, however odd their proportions.
_EXACT_TYPES = ("carrier", "airplane", "bomber", "transport")

# A coarse mesh drops each solid whose area is less than this share of the largest one's.
_MIN_SHARE = 0.012

_SIZES_CACHED = 1024


class MeshLevel(IntEnum):
    FINE = 0
    COARSE = 1
    STILL = 2  # Coarse, with its joints fixed at rest. A plant is a dome on a post.


class ModelSize(NamedTuple):
    path: tuple[str, str]
    stretch: tuple[float, float, float]
    radius_m: float  # Nothing of it reaches further from its origin.


class JointMesh(NamedTuple):
    joint: Joint
    pose: Callable[[Joint, Figure], JointPose | None]
    mesh: int


class ModelMesh(NamedTuple):
    body: int
    joints: list[JointMesh]


class ModelMeshes:
    """Each mesh is made when it is first asked for."""

    def __init__(self) -> None:
        self.library, self.store = ModelLibrary(), MeshStore()
        self.size = lru_cache(_SIZES_CACHED)(self._size)
        self.mesh = cache(self._mesh)
        self._assembly = lru_cache(8)(self.library.assembly)

    def part(self, name: str) -> int:
        return self.mesh(("parts", name), MeshLevel.FINE).body

    def _size(self, model: Model) -> ModelSize:
        path = self.library.path_of(model)
        length_m, height_m = self.library.tables[path[0]][path[1]]["size"]
        long, tall = model.length_m / length_m, model.height_m / height_m
        if isinstance(model, Weapon) or model.type == "bridge":
            tall = long
        elif model.type not in _EXACT_TYPES:
            tall = min(max(tall, long / _MAX_DISTORTION), long * _MAX_DISTORTION)
        stretch = (long, 1.0, 1.0) if model.type == "runway" else (long, tall, long)
        reach_m = 80 if model.type == "tower" else 12  # A lighthouse's beam; a flame or a mast.
        return ModelSize(path, stretch, (max(length_m, height_m) + reach_m) * max(stretch))

    def _mesh(
        self, path: tuple[str, str], level: MeshLevel, wear: Wear = Wear.CLEAN, key: str = "shapes"
    ) -> ModelMesh:
        type = path[0]
        solids, joints = self._assembly(*path, level is not MeshLevel.FINE, key)
        if level is MeshLevel.STILL and type != "runway":
            solids, joints = solids + _at_rest(joints, wear), []
        if wear.burnt:
            solids = _wrecked(solids, wear, *self.library.tables[type][path[1]]["size"])
            joints = [joint for joint in joints if wear is Wear.CHARRED or type == "runway"]
        if level is MeshLevel.STILL and type in INACTIVE_TYPES and not wear.burnt:
            solids = _lump([solid for solid in solids if not solid.layer])

        shadows: list[int | None] = [None] * (1 + len(joints))
        if level is not MeshLevel.FINE:
            largest = max((solid.area for solid in solids), default=0.0)
            solids = [
                solid
                for solid in solids
                if solid.area > _MIN_SHARE * largest / 4**solid.layer
                or group_of(solid.colour) == "glow"
            ]
        elif type != "parts":
            coarse = self.mesh(path, MeshLevel.COARSE, wear, key)
            shadows = [coarse.body, *(each.mesh for each in coarse.joints)]
        moving = [
            JointMesh(joint, MOTIONS[joint.motion], self.store.add(_about_pivot(joint), shadow))
            for joint, shadow in zip(joints, shadows[1:], strict=True)
        ]
        return ModelMesh(self.store.add(solids, shadows[0]), moving)


def _about_pivot(joint: Joint) -> list[Solid]:
    return [solid._replace(triangles=solid.triangles - joint.pivot) for solid in joint.solids]


def _at_rest(joints: list[Joint], wear: Wear) -> list[Solid]:
    figure, solids = Figure(Model(0, "", ""), 0, 0, wear=wear), []
    for joint in joints:
        if pose := MOTIONS[joint.motion](joint, figure):
            matrix = rotations(np.array([pose[:3]]))[0] * pose[3:6]
            offset = np.add(joint.pivot, (pose.ahead_m, pose.up_m, 0.0))
            solids += [solid.moved(matrix, offset) for solid in _about_pivot(joint)]
    return solids


def _wrecked(solids: list[Solid], wear: Wear, length_m: float, height_m: float) -> list[Solid]:
    """What is torn off is crushed into a ragged edge, which keeps each solid closed."""
    remains = []
    for solid in solids:
        if solid.layer or group_of(solid.colour) in ("flammable", "glow"):
            continue
        triangles = solid.triangles.copy()
        x, y, z = triangles.reshape(-1, 3).T
        ragged = hashed(np.rint(x * 7) * 131 + np.rint(z * 7))
        if wear is Wear.BROKEN and x.max() > -0.25 * length_m:
            np.maximum(x, -length_m * (0.18 + 0.12 * ragged), out=x)
            np.clip(z, -0.3 * length_m, 0.15 * length_m, out=z)
        elif wear is Wear.RUINED and y.min() < 0.3 * height_m:
            np.minimum(y, height_m * (0.15 + 0.4 * ragged), out=y)
        elif wear is not Wear.CHARRED:
            continue
        remains.append(solid._replace(triangles=triangles))
    return remains


def _lump(solids: list[Solid]) -> list[Solid]:
    """A plant in one cluster of triangles: a dome of its main colour, on a post of its first."""
    main = max(solids[1:] or solids, key=lambda solid: solid.area)
    points = np.concatenate([solid.triangles for solid in solids]).reshape(-1, 3)
    y, reach = points[:, 1], np.hypot(points[:, 0], points[:, 2])
    top = y.max()
    # A thin crown on a tall trunk would seem to float, so it is deepened.
    foot = min(y[reach > 0.55 * reach.max()].min(), 0.3 * top)
    shoulder = foot + 0.66 * (top - foot)
    skirt_m = 0.85 * reach.max()
    shoulder_m = min(max(reach[y > shoulder].max(), 0.35 * skirt_m), 0.85 * skirt_m)
    skirt, upper = _ring(4, 0.0, foot, skirt_m), _ring(4, 0.5, shoulder, shoulder_m)
    walls = (
        [np.roll(skirt, 1, 0), skirt, np.roll(upper, 1, 0)],
        [skirt, upper, np.roll(upper, 1, 0)],
    )
    crown = np.concatenate([*(np.stack(each, axis=1) for each in walls), _cone(upper, top)])
    trunk = _cone(_ring(3, 0.0, -2.0, 0.07 * top), top)
    return [Solid(main.colour, crown), Solid(solids[0].colour, trunk)]


def _ring(corners: int, twist: float, y: float, radius_m: float) -> Array:
    """Anticlockwise from above. `twist` turns it by that share of a side."""
    turns = (np.arange(corners) + twist) * 2 * np.pi / corners
    return np.column_stack(
        [radius_m * np.sin(turns), np.full(corners, y), radius_m * np.cos(turns)]
    )


def _cone(ring: Array, top: float) -> Array:
    """It has no base."""
    return np.stack([np.roll(ring, 1, 0), ring, np.full_like(ring, (0.0, top, 0.0))], axis=1)
