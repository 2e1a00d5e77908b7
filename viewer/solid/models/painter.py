"""Draws things, with their shadows, in a few calls."""

from collections.abc import Sequence
from functools import lru_cache

import moderngl
import numpy as np

from sim.setup.models import INACTIVE_TYPES
from viewer.gfx.maths import Array
from viewer.picture.figure import Figure
from viewer.picture.light import Light
from viewer.solid.air.uniforms import sun_direction
from viewer.solid.context import SolidContext, load_program
from viewer.solid.land.textures import load_land_program
from viewer.solid.models import instances as column
from viewer.solid.models.debris import DEBRIS_TYPES, debris_rows
from viewer.solid.models.figures import figure_rows
from viewer.solid.models.forests import Forests
from viewer.solid.models.meshes import ModelMeshes
from viewer.solid.models.shadows import shadow_floors
from viewer.solid.models.store import CLUSTER_VERTICES, MeshPass, MeshStore

_TEXTURE_UNITS = 4, 5
_MIN_SUN_HEIGHT = 0.45  # A lower sun would throw shadows too long to follow the land.
_SHADOW_DARKNESS = 0.34
_FLOOR_TYPES = ("carrier", "runway", "bridge")

_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

# A shadow is drawn twice, so that its overlapping triangles darken a pixel only once. The first
# time leaves its darkness in the alpha channel, and the second applies that and wipes it.
_MARK = moderngl.ZERO, moderngl.ONE, moderngl.ONE, moderngl.ZERO
_APPLY = moderngl.ONE_MINUS_DST_ALPHA, moderngl.DST_ALPHA, moderngl.ONE, moderngl.ZERO


class ModelPainter:
    """Call `draw` after the land, and then `draw_over_sea`."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._meshes = ModelMeshes()
        self._forests = Forests(self._meshes)
        surfaces = load_program(gl, "model_vertex", "models")
        shadows = load_land_program(gl, "model_vertex", "model_shadows")
        self._surfaces = _Batch(gl, self._meshes.store, surfaces, "8x")
        self._shadows = _Batch(gl, self._meshes.store, shadows, "2f", "receiver")
        self._rows = np.zeros((0, column.COLUMNS), np.float32)
        self._scenery: tuple[list[Figure], list[Figure], list[Figure]] = [], [], []

    def draw(self, ctx: SolidContext) -> None:
        picture, ray = ctx.picture, _sun_ray(ctx.picture.light)
        debris = [each for each in picture.figures if each.model.type in DEBRIS_TYPES]
        figures = [each for each in picture.figures if each.model.type not in DEBRIS_TYPES]
        plants, wrecks = self._sorted_scenery(picture.scenery)
        figures += wrecks
        rows, owners = figure_rows(ctx, self._meshes, figures, ray)
        rows[:, column.FLOOR :] = shadow_floors(picture.ground, figures, ray)[owners]
        floors = np.array([each.model.type in _FLOOR_TYPES for each in figures], bool)[owners]
        specks = debris_rows(ctx, self._meshes, debris)
        forest, casters = self._forests.rows(ctx, plants, ray)
        self._rows = np.concatenate([rows, specks])

        # Shadows are lifted clear of the ground, so what stands in them is drawn afterwards.
        self._draw_surfaces(ctx, rows[floors], MeshPass.OPAQUE)
        ashore = rows[rows[:, column.RECEIVER] > column.ON_SEA]
        self._draw_shadows(ctx, np.concatenate([ashore, casters]))
        self._draw_surfaces(ctx, np.concatenate([rows[~floors], specks, forest]), MeshPass.OPAQUE)

    def draw_over_sea(self, ctx: SolidContext) -> None:
        """Shadows on the water, and whatever glows."""
        self._draw_shadows(ctx, self._rows[self._rows[:, column.RECEIVER] == column.ON_SEA])
        self._draw_surfaces(ctx, self._rows, MeshPass.GLOW)

    def draw_ghosts(self, ctx: SolidContext, ghosts: Sequence[Figure]) -> None:
        """A first pass leaves only depth, so that a ghost's inside does not show through it."""
        rows, _ = figure_rows(ctx, self._meshes, ghosts, np.zeros(3))
        for opacity in (0.0, 0.55):
            self._draw_surfaces(ctx, rows, MeshPass.OPAQUE, opacity)

    def _sorted_scenery(self, scenery: list[Figure]) -> tuple[list[Figure], list[Figure]]:
        """The plants and the wrecks, which are mostly the same as on the last frame."""
        if scenery != self._scenery[0]:
            plants = [each for each in scenery if each.model.type in INACTIVE_TYPES]
            wrecks = [each for each in scenery if each.model.type not in INACTIVE_TYPES]
            self._scenery = scenery, plants, wrecks
        return self._scenery[1:]

    def _draw_surfaces(
        self, ctx: SolidContext, rows: Array, mesh_pass: MeshPass, opacity: float = 1.0
    ) -> None:
        if self._surfaces.load(ctx.gl, rows, mesh_pass):
            self._surfaces.program["opacity"] = opacity
            glows = mesh_pass is MeshPass.GLOW
            self._surfaces.render(ctx.gl, _OVER if glows or opacity < 1 else None, not glows)

    def _draw_shadows(self, ctx: SolidContext, rows: Array) -> None:
        light = ctx.picture.light
        darkness = _SHADOW_DARKNESS * (1 - 0.65 * light.overcast) * (1 - 0.4 * light.dusk)
        if self._shadows.load(ctx.gl, rows, MeshPass.SHADOW):
            self._shadows.program["ray"] = tuple(_sun_ray(light).tolist())
            for blend, strength in ((_MARK, darkness), (_APPLY, 0.0)):
                self._shadows.program["darkness"] = strength
                self._shadows.render(ctx.gl, blend, False)


@lru_cache(2)
def _sun_ray(light: Light) -> Array:
    """The way that sunlight goes in falling one metre."""
    to_sun = sun_direction(light, _MIN_SUN_HEIGHT)
    ray: Array = -to_sun / to_sun[1]
    return ray


class _Batch:
    """A program, and the buffer of instances that it draws."""

    def __init__(
        self, gl: moderngl.Context, store: MeshStore, program: moderngl.Program, *last: str
    ) -> None:
        """`last` is the format of the shadow's two columns, and their name if they are read."""
        self.program, self._store, self._count = program, store, 0
        program["vertices"], program["palette"] = _TEXTURE_UNITS
        self._buffer = gl.buffer(reserve=4 * column.COLUMNS, dynamic=True)
        layout = f"4f 4f 4f 4f {last[0]}/i", "row_x", "row_y", "row_z", "paint", *last[1:]
        self._array = gl.vertex_array(program, [(self._buffer, *layout)])

    def load(self, gl: moderngl.Context, rows: Array, mesh_pass: MeshPass) -> bool:
        """Returns whether there is anything to draw."""
        if not len(rows):
            return False
        owners, clusters = self._store.clusters(rows[:, column.MESH].astype(np.intp), mesh_pass)
        self._count = len(owners)
        if self._count:
            instances = rows.take(owners, axis=0)
            instances[:, column.MESH] = clusters
            self._buffer.orphan(instances.nbytes)
            self._buffer.write(instances)
            self._store.bind(gl, _TEXTURE_UNITS)
        return self._count > 0

    def render(self, gl: moderngl.Context, blend: tuple[int, ...] | None, depth: bool) -> None:
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | (moderngl.BLEND if blend else 0))
        gl.blend_func = blend or _OVER  # type: ignore[assignment]  # It takes four as well.
        gl.depth_func, gl.fbo.depth_mask = "<=", depth
        self._array.render(vertices=CLUSTER_VERTICES, instances=self._count)
        gl.enable_only(moderngl.DEPTH_TEST)
        gl.depth_func, gl.fbo.depth_mask = "<", True
