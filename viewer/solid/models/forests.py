"""Trees and rocks: those that the rules simulate, their neighbours, and the woods beyond.

Only the first stand on the line of flight. Their neighbours burn and fall with them.
"""

from functools import lru_cache
from math import pi
from typing import NamedTuple

import numpy as np

from sim.setup.models import Model
from viewer.gfx.maths import Array, bilinear, smoothstep
from viewer.gfx.noise import hash32, hashes
from viewer.picture.climates import CLIMATES
from viewer.picture.figure import Figure, Wear
from viewer.picture.land import Land, bumps
from viewer.solid.context import SolidContext
from viewer.solid.models import instances as column
from viewer.solid.models.instances import instance_rows, land_planes
from viewer.solid.models.meshes import MeshLevel, ModelMeshes
from viewer.solid.models.shapes import rotations

# The z of each neighbour of a simulated plant, and its chance. Few stand before the battle.
_NEIGHBOURS = np.array([(0, 1), (-14, 0.6), (-32, 0.7), (-54, 0.7), (26, 0.2), (52, 0.4)])
_WOODS_FROM_M = 70.0

_TILE_M, _TILE_PLOTS, _MAX_TILES = 512.0, 28, 256

# Past the first distance the woods thin out, so that each ring of land costs about the same.
# The trees that remain spread to fill the gaps.
_THINNING_M, _SIGHT_M, _MAX_SPREAD = 900.0, 3000.0, 1.2

# How much of each climate is wooded, as a level of noise to pass, and how densely.
_WOODS = {
    "temperate": (0.35, 0.95),
    "tropical": (0.1, 0.95),
    "arctic": (0.6, 0.8),
    "desert": (0.5, 0.1),
}
_LONE_TREES, _ROCKS, _MAX_SLOPE, _SHORE_M = 0.005, 0.004, 0.75, 3.0

# A plant's height on the screen, in 1080p pixels, below which it is coarse and then a lump.
_LEVEL_PIXELS = np.array([120.0, 40.0])

# A plant has three columns after an instance's. Its MESH is the number of its kind.
_HEIGHT, _REACH, _SIGHT = range(column.COLUMNS, column.COLUMNS + 3)


class _Kind(NamedTuple):
    path: tuple[str, str]
    wear: Wear


class Forests:
    def __init__(self, meshes: ModelMeshes) -> None:
        self._meshes = meshes
        self._kinds: dict[_Kind, int] = {}
        self._kind_meshes = np.zeros((0, len(MeshLevel)), np.float32)
        self._tile = lru_cache(_MAX_TILES)(self._grow)
        self._bare_land: Land | None = None
        self._line: tuple[Land, list[Figure], Array] | None = None

    def rows(self, ctx: SolidContext, plants: list[Figure], shadow_m: Array) -> Array:
        land, view = ctx.picture.land, ctx.view
        if self._line is None or self._line[:2] != (land, plants):
            self._line = land, plants, self._along_line(land, plants)
        thinning = ctx.picture.detail.particles**0.5
        rows = np.concatenate([self._line[2], *self._woods(ctx, thinning)])
        offsets = rows[:, column.POSITION] - np.array(view.pose.eye, np.float32)
        distance_m = np.sqrt(np.einsum("ij,ij->i", offsets, offsets)) + 1
        grown = np.minimum(6 - 6 * distance_m / (rows[:, _SIGHT] * thinning), 1.0)
        reach_m = rows[:, _REACH] * np.abs(shadow_m).sum()
        seen = (grown > 0) & ctx.sees(rows[:, column.POSITION], reach_m)
        rows, grown, distance_m = rows[seen], grown[seen], distance_m[seen]
        wild = np.abs(rows[:, column.POSITION][:, 2]) > _WOODS_FROM_M
        spread = 1 + wild * _MAX_SPREAD * smoothstep(distance_m, _THINNING_M, _SIGHT_M)

        pixels = view.focal_px / view.unit * rows[:, _HEIGHT] / distance_m
        levels = (pixels[:, None] < _LEVEL_PIXELS).sum(axis=1)
        rows[:, column.MESH] = self._kind_meshes[rows[:, column.MESH].astype(np.intp), levels]
        rows[:, column.RECEIVER] *= levels < MeshLevel.STILL
        rows[:, 0:3] *= (grown * spread)[:, None]
        rows[:, 4:7] *= grown[:, None]
        rows[:, 8:11] *= (grown * spread)[:, None]
        instances: Array = rows[:, : column.COLUMNS]
        return instances

    def _kind(self, path: tuple[str, str], wear: Wear) -> int:
        if (kind := _Kind(path, wear)) not in self._kinds:
            self._kinds[kind] = len(self._kinds)
            levels = [self._meshes.mesh(path, level, wear).body for level in MeshLevel]
            self._kind_meshes = np.vstack([self._kind_meshes, levels])
        return self._kinds[kind]

    def _describe(self, model: Model, wear: Wear = Wear.CLEAN) -> tuple[float, ...]:
        """Its kind, its soot, its stretch across and up, its height and its reach."""
        path, (long, tall, _), radius_m = self._meshes.size(model)
        wear = wear if model.type == "tree" else Wear.CLEAN
        return self._kind(path, wear), wear.burnt, long, tall, model.height_m, radius_m

    def _along_line(self, land: Land, plants: list[Figure]) -> Array:
        if not plants:
            return np.zeros((0, _SIGHT + 1), np.float32)
        describe = lru_cache(None)(self._describe)
        table = np.array(
            [
                (
                    *(each.id, each.x, each.y, each.angle - pi * (each.facing < 0)),
                    *(each.size, each.fallen, *describe(each.model, each.wear)),
                )
                for each in plants
            ]
        ).repeat(len(_NEIGHBOURS), axis=0)
        number, x, y, lean, size, fallen = table[:, :6].T
        slot = np.arange(len(table)) % len(_NEIGHBOURS)
        chance, along, across, turn, growth = hashes(number * len(_NEIGHBOURS) + slot, 5)
        off = slot > 0
        turn = np.where(off, turn, np.round(2 * turn) / 2)  # On the line they show their outlines.
        x, z = x + off * (along - 0.5) * 24, _NEIGHBOURS[slot, 0] + off * (across - 0.5) * 14
        planes = land_planes(land, x, z)
        planes[:, 0] = np.where(off, planes[:, 0], y)
        kept = (chance < _NEIGHBOURS[slot, 1]) & (~off | (planes[:, 0] > _SHORE_M))
        rows = _plant_rows(table[:, 6:], x, z, planes, turn, size * (1 + off * (growth - 0.6) / 2))
        rows[:, _SIGHT] = np.where(off, _sight_m(growth), np.inf)

        down = np.flatnonzero(kept & (fallen > 0))
        stumps = instance_rows(np.tile(np.eye(3), (len(down), 1, 1)), rows[down, column.POSITION])
        stumps = np.hstack([stumps, rows[down, column.COLUMNS :]])
        if len(down):
            stumps[:, column.MESH] = self._kind(("parts", "stump"), Wear.CLEAN)
            matrices = rows[down, :12].reshape(-1, 3, 4)
            leaning = rotations(np.outer(lean[down], (0, 1, 0))) @ matrices[..., :3]
            leaning[:, 1] *= 1 - 0.45 * fallen[down, None] ** 4  # Its crown is crushed.
            matrices[..., :3] = leaning
            matrices[:, 1, 3] += 0.6 * fallen[down]
            rows[down, :12] = matrices.reshape(-1, 12)
        return np.concatenate([rows[kept], stumps])

    def _woods(self, ctx: SolidContext, thinning: float) -> list[Array]:
        land, (eye_x, _, eye_z) = ctx.picture.land, ctx.view.pose.eye
        if self._bare_land is None or self._bare_land.countryside is not land.countryside:
            self._bare_land = Land(land.setup, land.setup.terrain, land.relief)
            self._tile.cache_clear()
        steps = np.arange(-(_SIGHT_M // _TILE_M) - 1, _SIGHT_M // _TILE_M + 2)
        tiles = np.stack(np.meshgrid(steps + eye_x // _TILE_M, steps + eye_z // _TILE_M), -1)
        tiles = tiles.reshape(-1, 2)
        middles = (tiles + 0.5) * _TILE_M
        gaps_m = (
            np.hypot(*np.maximum(np.abs(middles - (eye_x, eye_z)) - _TILE_M / 2, 0).T) / thinning
        )
        centres = np.insert(middles, 1, _TILE_M / 2, axis=1)
        seen = (gaps_m < _SIGHT_M) & ctx.sees(centres, 1.2 * _TILE_M)
        woods = []
        for (east, near), gap_m in zip(tiles[seen].tolist(), gaps_m[seen].tolist(), strict=True):
            rows, sights_m = self._tile(self._bare_land, east, near)
            woods.append(rows[sights_m.searchsorted(gap_m) :])
        return woods

    def _grow(self, land: Land, east: float, near: float) -> tuple[Array, Array]:
        """A tile's plants, in the order of how far off each shows, and those distances."""
        setup, plots = land.setup, np.arange(_TILE_PLOTS**2)
        keys = hash32(hash32(east, setup.seed % 65_521) + np.int64(near)) + plots
        along, across, chance, pick, turn, growth, sight = hashes(keys, 7)
        x = (east + (plots % _TILE_PLOTS + along) / _TILE_PLOTS) * _TILE_M
        z = (near + (plots // _TILE_PLOTS + across) / _TILE_PLOTS) * _TILE_M
        sheets, shift = bumps(), setup.seed % 251
        period = len(sheets) - 1
        wooded, stand = bilinear(sheets, (x / 26 + shift) % period, (z / 26 + shift) % period).T
        level, density = _WOODS[setup.climate]
        rocky = chance > 1 - _ROCKS
        likely = _LONE_TREES + density * smoothstep(wooded, level, level + 0.2)
        kept = np.flatnonzero((rocky | (chance < likely)) & (np.abs(z) > _WOODS_FROM_M))
        planes = land_planes(land, x[kept], z[kept])
        tree_line_m = max(CLIMATES[setup.climate].snow_line_m, 260)
        fertile = (planes[:, 0] < tree_line_m) & (np.hypot(*planes[:, 1:].T) < _MAX_SLOPE)
        stands = (planes[:, 0] > _SHORE_M) & (planes[:, 0] < _TILE_M) & (fertile | rocky[kept])
        kept, planes = kept[stands], planes[stands]

        # Stands are mostly of the first and last species. A catalogue may have none for this climate.
        described = np.zeros((len(kept), 6))
        share = (0.09 * stand + 0.5 * (2 * pick - 1) ** 9)[kept] % 1
        for type, chosen in (("tree", ~rocky[kept]), ("rock", rocky[kept])):
            native = [
                self._describe(model)
                for model in setup.catalogue.models
                if model.type == type and setup.climate in (model.climates or [setup.climate])
            ]
            if native:
                described[chosen] = np.array(native)[(share[chosen] * len(native)).astype(int)]
        rows = _plant_rows(described, x[kept], z[kept], planes, turn[kept], 0.7 + growth[kept] / 2)
        rows[:, _SIGHT] = _sight_m(sight[kept])
        rows = rows[(rows[:, _HEIGHT] > 0) & (rows[:, _REACH] < _TILE_M / 8)]
        rows = rows[rows[:, _SIGHT].argsort(kind="stable")]
        return rows, rows[:, _SIGHT].copy()


def _sight_m(share: Array) -> Array:
    sight_m: Array = np.minimum(_THINNING_M / np.sqrt(share + 1e-6), _SIGHT_M)
    return sight_m


def _plant_rows(
    described: Array, x: Array, z: Array, planes: Array, turn: Array, size: Array
) -> Array:
    kind, soot, across, up, height_m, reach_m = described.T
    stretch = np.stack([across, up, across], axis=1) * size[:, None]
    matrices = rotations(np.outer(turn, (2 * pi, 0, 0))) * stretch[:, None]
    rows = instance_rows(matrices, np.stack([x, planes[:, 0], z], axis=1))
    rows[:, column.MESH], rows[:, column.SOOT] = kind, soot
    rows[:, column.FLOOR], rows[:, column.RECEIVER] = planes, column.ON_LAND
    return np.column_stack([rows, height_m * size, reach_m * size, size]).astype(np.float32)
