"""Trees and rocks: those that the rules simulate, their neighbours, and the woods beyond.

Only the first stand on the line of flight. Their neighbours burn and fall with them.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from math import hypot, pi

import numpy as np

from sim.setup.models import Model
from viewer.gfx.maths import Array, smoothstep
from viewer.gfx.noise import hash32, hashes
from viewer.picture.figure import Figure, Wear
from viewer.picture.land import Land
from viewer.solid.context import SolidContext
from viewer.solid.land.woods import WOODS, WOODS_FROM_M
from viewer.solid.models import instances as column
from viewer.solid.models.instances import apparent_scale, instance_rows
from viewer.solid.models.meshes import MeshLevel, ModelMeshes
from viewer.solid.models.shapes import rotations

# The z of each neighbour of a simulated plant, and its chance. Few stand before the battle.
_NEIGHBOURS = np.array([(0, 1), (-17, 0.5), (-36, 0.5), (-56, 0.5), (52, 0.12)])

# A neighbour this near the line is gone once the ground there has moved this much.
_CRATER_REACH_M, _UPROOTING_M = 26.0, 0.8

_TILE_M, _TILE_PLOTS, _MAX_TILES = 512.0, 22, 256

# Past the first distance the woods thin out, so that each ring of land costs about the same.
# The trees that remain spread to fill the gaps.
_THINNING_M, _SIGHT_M, _MAX_SPREAD = 620.0, 2600.0, 1.4

_TILE_STEPS = np.arange(-(_SIGHT_M // _TILE_M) - 1, _SIGHT_M // _TILE_M + 2) + 0.5
_TILE_MIDDLES = np.array([(x, 0.5, z) for x in _TILE_STEPS for z in _TILE_STEPS]) * _TILE_M

# What the rules do not simulate shrinks away between these distances, or it would hide the view.
_CLEARING_M = 22.0, 48.0

_LONE_TREES, _ROCKS, _MAX_SLOPE, _SHORE_M = 0.005, 0.004, 0.75, 3.0

# A plant's height on the screen, in 1080p pixels, below which it is coarse and then a lump.
_LEVEL_PIXELS = np.array([190.0, 76.0])
_SHADOW_PIXELS = 40.0

# A plant has three columns after an instance's. Its MESH is the number of its kind.
_HEIGHT, _REACH, _SIGHT = range(column.COLUMNS, column.COLUMNS + 3)
_NO_PLANTS = np.zeros((0, _SIGHT + 1), np.float32)


class Forests:
    def __init__(self, meshes: ModelMeshes) -> None:
        self._meshes = meshes
        self._kinds: dict[tuple[tuple[str, str], Wear], int] = {}
        self._kind_meshes = np.zeros((0, len(MeshLevel)), np.float32)
        self._tile = lru_cache(_MAX_TILES)(self._grow)
        self._bare_land: Land | None = None
        self._blocks: dict[float, tuple[list[Figure], Array]] = {}
        self._line: tuple[list[Figure], Array] = [], _NO_PLANTS

    def rows(self, ctx: SolidContext, plants: list[Figure], ray: Array) -> tuple[Array, Array]:
        """The instances to draw, and simpler ones for their shadows."""
        land = self._bare_land
        if land is None or land.countryside is not ctx.picture.land.countryside:
            now = ctx.picture.land
            land = self._bare_land = replace(now, terrain=now.setup.terrain)
            self._tile.cache_clear()
            self._blocks, self._line = {}, ([], _NO_PLANTS)
        if plants != self._line[0]:
            self._line = plants, self._along_line(land, plants)
        thinning = ctx.picture.detail.particles**0.5
        rows = np.concatenate([self._line[1], *self._woods(ctx, land, thinning)])

        distance_m, scale = apparent_scale(ctx.view, rows[:, column.POSITION])
        grown = np.minimum(6 - 6 * distance_m / (rows[:, _SIGHT] * thinning), 1.0)
        reach_m = rows[:, _REACH] * hypot(*ray)
        (seen,) = ((grown > 0) & ctx.sees(rows[:, column.POSITION], reach_m)).nonzero()
        rows, grown = rows.take(seen, axis=0), grown[seen]
        distance_m, added = distance_m[seen], rows[:, _SIGHT] < np.inf
        grown *= np.where(added, smoothstep(distance_m, *_CLEARING_M), 1.0)
        spread = grown * (1 + _MAX_SPREAD * added * smoothstep(distance_m, _THINNING_M, _SIGHT_M))
        for cell, factor in ((0, spread), (2, spread), (5, grown), (8, spread), (10, spread)):
            rows[:, cell] *= factor  # Only an upright plant has a factor other than 1.

        pixels, kinds = rows[:, _HEIGHT] * scale[seen], rows[:, column.MESH].astype(np.intp)
        levels = (pixels < _LEVEL_PIXELS[0]) + 1 * (pixels < _LEVEL_PIXELS[1])
        rows[:, column.MESH] = self._kind_meshes[kinds, levels]
        near = np.flatnonzero(pixels > _SHADOW_PIXELS)
        casters = rows[near, : column.COLUMNS]
        casters[:, column.MESH] = self._kind_meshes[kinds[near], 1 + (levels[near] > 0)]
        return rows[:, : column.COLUMNS], casters

    def _kind(self, path: tuple[str, str], wear: Wear) -> int:
        if (kind := (path, wear)) not in self._kinds:
            self._kinds[kind] = len(self._kinds)
            levels = [self._meshes.mesh(path, level, wear).body for level in MeshLevel]
            self._kind_meshes = np.vstack([self._kind_meshes, levels])
        return self._kinds[kind]

    def _describe(self, model: Model, wear: Wear = Wear.CLEAN) -> tuple[float, ...]:
        """Its kind, its soot, its stretch across and up, its height and its reach."""
        path, (long, tall, _), radius_m = self._meshes.size(model)
        wear = wear if model.type == "tree" else Wear.CLEAN
        kind = self._kind(path, Wear.CHARRED if wear.bare else wear)
        return kind, wear.burnt, long, tall, model.height_m, radius_m

    def _along_line(self, land: Land, plants: list[Figure]) -> Array:
        """A falling tree changes only its own block."""
        groups: defaultdict[float, list[Figure]] = defaultdict(list)
        for plant in plants:
            groups[plant.x // _TILE_M].append(plant)
        old, self._blocks = self._blocks, {}
        for key, group in groups.items():
            same = key in old and old[key][0] == group
            self._blocks[key] = old[key] if same else (group, self._with_neighbours(land, group))
        return np.concatenate([_NO_PLANTS, *(rows for _, rows in self._blocks.values())])

    def _with_neighbours(self, land: Land, plants: list[Figure]) -> Array:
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
        cratered = np.abs(y - land.original_ground.heights_at(x)) > _UPROOTING_M
        x, z = x + off * (along - 0.5) * 24, _NEIGHBOURS[slot, 0] + off * (across - 0.5) * 14
        y = np.where(off, land.original_heights_at(x, z), y)
        lost = (y < _SHORE_M) | (cratered & (np.abs(z) < _CRATER_REACH_M))
        kept = (chance < _NEIGHBOURS[slot, 1]) & ~(off & lost)
        rows = _plant_rows(table[:, 6:], x, y, z, turn, size * (1 + off * (growth - 0.6) / 2))
        rows[:, _SIGHT] = np.where(off & (fallen == 0), _sight_m(growth), np.inf)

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

    def _woods(self, ctx: SolidContext, land: Land, thinning: float) -> list[Array]:
        eye_x, _, eye_z = ctx.view.pose.eye
        middles = _TILE_MIDDLES + np.array([eye_x, 0.0, eye_z]) // _TILE_M * _TILE_M
        offsets = np.maximum(np.abs(middles - (eye_x, 0.0, eye_z)) - _TILE_M / 2, 0.0)
        tiles, gaps_m = middles[:, ::2] // _TILE_M, np.hypot(*offsets.T[::2]) / thinning
        seen = (gaps_m < _SIGHT_M) & ctx.sees(middles, 1.2 * _TILE_M)
        woods = []
        for (east, near), gap_m in zip(tiles[seen].tolist(), gaps_m[seen].tolist(), strict=True):
            rows, sights_m = self._tile(land, east, near)
            woods.append(rows[sights_m.searchsorted(gap_m) :])
        return woods

    def _grow(self, land: Land, east: float, near: float) -> tuple[Array, Array]:
        """A tile's plants, in the order of how far off each shows, and those distances."""
        setup, plots = land.setup, np.arange(_TILE_PLOTS**2)
        keys = hash32(hash32(east, setup.seed % 65_521) + np.int64(near)) + plots
        along, across, chance, pick, turn, growth, sight = hashes(keys, 7)
        x = (east + (plots % _TILE_PLOTS + along) / _TILE_PLOTS) * _TILE_M
        z = (near + (plots // _TILE_PLOTS + across) / _TILE_PLOTS) * _TILE_M
        woods = WOODS[setup.climate]
        likely, stand = woods.at(setup.seed, x, z)
        rocky = chance > 1 - _ROCKS
        kept = np.flatnonzero((rocky | (chance < likely + _LONE_TREES)) & (abs(z) > WOODS_FROM_M))
        y, east_y, near_y = land.original_heights_at(
            x[kept] + [[0], [8], [0]], z[kept] + [[0], [0], [8]]
        )
        fertile = (y < woods.tree_line_m) & (np.hypot(east_y - y, near_y - y) < 8 * _MAX_SLOPE)
        stands = (y > _SHORE_M) & (y < _TILE_M) & (fertile | rocky[kept])
        kept, y = kept[stands], y[stands]

        # Stands are mostly of the first and the last species. A climate may have none.
        first, last = woods.main_trees
        models = sorted(setup.catalogue.models, key=lambda it: (it.name == last, it.name != first))
        described = np.zeros((len(kept), 6))
        share = (0.075 * stand + 0.5 * (2 * pick - 1) ** 15)[kept] % 1
        for type, chosen in (("tree", ~rocky[kept]), ("rock", rocky[kept])):
            native = [
                self._describe(model)
                for model in models
                if model.type == type and setup.climate in (model.climates or [setup.climate])
            ]
            if native:
                described[chosen] = np.array(native)[(share[chosen] * len(native)).astype(int)]
        rows = _plant_rows(described, x[kept], y, z[kept], turn[kept], 0.75 + growth[kept] / 2)
        rows[:, _SIGHT] = _sight_m(sight[kept])
        rows = rows[(rows[:, _HEIGHT] > 0) & (rows[:, _REACH] < _TILE_M / 8)]
        rows = rows[rows[:, _SIGHT].argsort(kind="stable")]
        return rows, rows[:, _SIGHT].copy()


def _sight_m(share: Array) -> Array:
    sight_m: Array = np.minimum(_THINNING_M / np.sqrt(share + 1e-6), _SIGHT_M)
    return sight_m


def _plant_rows(described: Array, x: Array, y: Array, z: Array, turn: Array, size: Array) -> Array:
    kind, soot, across, up, height_m, reach_m = described.T
    stretch = np.stack([across, up, across], axis=1) * size[:, None]
    matrices = rotations(np.outer(turn, (2 * pi, 0, 0))) * stretch[:, None]
    rows = instance_rows(matrices, np.stack([x, y, z], axis=1))
    rows[:, column.MESH], rows[:, column.SOOT] = kind, soot
    rows[:, column.FLOOR], rows[:, column.RECEIVER] = y, column.ON_LAND
    return np.column_stack([rows, height_m * size, reach_m * size, size]).astype(np.float32)
