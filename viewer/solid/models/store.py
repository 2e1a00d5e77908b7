"""Keeps every mesh in one texture, so that a single draw call can show any mix of them.

A mesh is cut into clusters of triangles, and each cluster is drawn as one instance.
"""

from collections.abc import Sequence
from enum import IntEnum

import moderngl
import numpy as np

from viewer.gfx.maths import Array, expand_ranges
from viewer.solid.models.palette import colours_of, group_of
from viewer.solid.models.primitives import area_vectors
from viewer.solid.models.shapes import Solid

CLUSTER_VERTICES, ROW_CLUSTERS = 48, 32  # As in model_vertex.glsl.
MAX_COLOURS, MAX_LAYER = 1024, 7
_FIRST_ROWS = 64


class MeshPass(IntEnum):
    OPAQUE = 0
    GLOW = 1
    SHADOW = 2


class MeshStore:
    """It only grows, but no further than the models' files, whatever the catalogue holds."""

    def __init__(self) -> None:
        self._vertices = np.zeros((_FIRST_ROWS * ROW_CLUSTERS, CLUSTER_VERTICES, 4), np.uint32)
        self._used = self._uploaded = 0
        self._colours: dict[str, int] = {}
        self._ranges: list[list[tuple[int, int]]] = []
        self._table = np.zeros((0, len(MeshPass), 2), np.intp)
        self._textures: tuple[moderngl.Texture, moderngl.Texture] | None = None

    def add(self, solids: Sequence[Solid], casts_like: int | None = None) -> int:
        """Returns the mesh's number. It may borrow the shadow of a coarser one."""
        glows = [solid for solid in solids if group_of(solid.colour) == "glow"]
        opaque = [solid for solid in solids if group_of(solid.colour) != "glow"]
        first, count = self._append(sorted(opaque, key=lambda solid: solid.layer))
        bare = sum(3 * len(solid.triangles) for solid in opaque if not solid.layer)
        shadow = first, -(-bare // CLUSTER_VERTICES)
        if casts_like is not None:
            shadow = self._ranges[casts_like][MeshPass.SHADOW]
        self._ranges.append([(first, count), self._append(glows), shadow])
        return len(self._ranges) - 1

    def clusters(self, meshes: Array, mesh_pass: MeshPass) -> tuple[Array, Array]:
        """The clusters of these meshes: for each, its place in `meshes`, and its own number."""
        if len(self._table) != len(self._ranges):
            self._table = np.array(self._ranges)
        first, count = self._table[:, mesh_pass].take(meshes, 0).T
        return expand_ranges(first, count)

    def bind(self, gl: moderngl.Context, units: tuple[int, int]) -> None:
        width, rows = ROW_CLUSTERS * CLUSTER_VERTICES, len(self._vertices) // ROW_CLUSTERS
        if self._textures is None or self._textures[0].height != rows:
            vertices = gl.texture((width, rows), 4, dtype="u4")
            self._textures = vertices, gl.texture((3, MAX_COLOURS), 4, dtype="f4")
            self._uploaded = 0
            for texture in self._textures:
                texture.filter = moderngl.NEAREST, moderngl.NEAREST
        if self._uploaded < self._used:
            top, end = self._uploaded // ROW_CLUSTERS, -(-self._used // ROW_CLUSTERS)
            fresh = self._vertices[top * ROW_CLUSTERS : end * ROW_CLUSTERS]
            self._textures[0].write(fresh.tobytes(), (0, top, width, end - top))
            palette = np.array([colours_of(colour) for colour in self._colours], np.float32)
            self._textures[1].write(palette.tobytes(), (0, 0, 3, len(palette)))
            self._uploaded = self._used
        for texture, unit in zip(self._textures, units, strict=True):
            texture.use(unit)

    def _append(self, solids: Sequence[Solid]) -> tuple[int, int]:
        """A vertex is its position, and a word with its normal, its colour and its layer."""
        if not solids:
            return 0, 0
        triangles = np.concatenate([solid.triangles for solid in solids])
        normals = area_vectors(triangles)
        normals /= np.abs(normals).max(axis=1, keepdims=True) + 1e-12
        paints = [
            self._colours.setdefault(solid.colour, len(self._colours))
            + MAX_COLOURS * min(solid.layer, MAX_LAYER)
            for solid in solids
        ]
        words = np.repeat(paints, [len(solid.triangles) for solid in solids]) << 18
        words += np.rint(normals * 31 + 31).astype(int) @ (1, 1 << 6, 1 << 12)

        first, count = self._used, -(-3 * len(triangles) // CLUSTER_VERTICES)
        self._used += count
        while self._used > len(self._vertices):
            self._vertices = np.concatenate([self._vertices, np.zeros_like(self._vertices)])
        vertices = self._vertices[first:].reshape(-1, 4)[: 3 * len(triangles)]
        vertices[:, :3] = triangles.reshape(-1, 3).astype(np.float32).view(np.uint32)
        vertices[:, 3] = np.repeat(words, 3)
        return first, count
