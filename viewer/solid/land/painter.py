"""Draws the land in one call: a small grid, repeated for each patch and raised by the shader."""

import moderngl
import numpy as np

from viewer.camera.perspective import points_at
from viewer.gfx.colours import blend
from viewer.gfx.maths import Array
from viewer.picture.climates import SNOW, Climate
from viewer.solid.context import BREEZE_MPS, SolidContext
from viewer.solid.land.bounds import HeightBounds
from viewer.solid.land.patches import (
    CELLS,
    LevelOfDetail,
    choose_patches,
    patch_corners,
    patch_indices,
)
from viewer.solid.land.textures import load_land_program
from viewer.solid.land.woods import WOODS, WOODS_EDGE, WOODS_FROM_M, WOODS_SPACING_M, woods_shift

_HIDDEN_DEPTH_M = 25.0  # The sea is opaque by this depth.

# Clouds shade the land where the bumps, much enlarged, pass a level that falls as they gather.
_CLEAR_SKY_LEVEL = 1.6

# Where the land's height near the eye is measured.
_AROUND_X, _AROUND_Z = np.array([[0, 150, -150, 0, 0], [0, 0, 0, 150, -150]], float)


class LandPainter:
    """The land's textures must be bound."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._patches = gl.buffer(reserve=12, dynamic=True)
        self._corners = gl.buffer(patch_corners())
        self._indices = gl.buffer(patch_indices())
        self._meshes: dict[Climate, moderngl.VertexArray] = {}
        self._bounds: HeightBounds | None = None

    def draw(self, ctx: SolidContext) -> None:
        mesh, count = self._prepare(ctx)
        if count:
            ctx.gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            mesh.render(instances=count)
            ctx.gl.enable_only(moderngl.DEPTH_TEST)

    def triangles(self, ctx: SolidContext) -> Array:
        """What `draw` draws, read back from the vertex shader: (triangle, corner, x or y or z)."""
        mesh, count = self._prepare(ctx)
        output = ctx.gl.buffer(reserve=count * len(patch_indices()) * 16)
        mesh.transform(output, moderngl.TRIANGLES, instances=count)
        offsets = np.frombuffer(output.read(), "f4").reshape(-1, 3, 4)[..., :3]
        corners: Array = offsets + np.array(ctx.view.pose.eye)
        return corners

    def _prepare(self, ctx: SolidContext) -> tuple[moderngl.VertexArray, int]:
        """Uploads the patches in view, and returns the mesh and their number."""
        land = ctx.picture.land
        if self._bounds is None or self._bounds.countryside is not land.countryside:
            self._bounds = HeightBounds(land)
        eye_x, _, eye_z = ctx.view.pose.eye
        around = land.countryside.at(eye_x + _AROUND_X, eye_z + _AROUND_Z)
        scale = ctx.land_fineness * (1.0 if ctx.picture.detail.extras else 0.5)
        lod = LevelOfDetail(ctx.view, max(float(around[:, 0].max()), 0.0), scale)
        patches = choose_patches(lod)
        x, z, cell_m = patches.T
        half_m = cell_m * (CELLS / 2)
        floor_m, ceiling_m = self._bounds.within(land, x, z, 2 * half_m)
        centres = points_at(x + half_m, (floor_m + ceiling_m) / 2, z + half_m)
        radii_m = np.sqrt(2 * half_m**2 + (ceiling_m - floor_m) ** 2 / 4)
        shown = ctx.sees(centres, radii_m) & (ceiling_m > -_HIDDEN_DEPTH_M)
        seen = patches.compress(shown, 0).astype("f4", order="C")
        self._patches.orphan(max(seen.nbytes, 12))
        self._patches.write(seen)
        mesh = self._mesh_for(ctx.gl, ctx.picture.light.climate)
        mesh.program["detail"] = lod.above_m, lod.fineness, lod.line_fineness
        mesh.program["woods_shift"] = woods_shift(land.setup.seed)
        mesh.program["cloud_level"] = _CLEAR_SKY_LEVEL * (1 - 1.3 * ctx.picture.air.cloud)
        return mesh, len(seen)

    def _mesh_for(self, gl: moderngl.Context, climate: Climate) -> moderngl.VertexArray:
        if climate not in self._meshes:
            self._meshes[climate] = gl.vertex_array(
                load_land_program(gl, "land", constants=_constants(climate), outputs=("offset",)),
                [(self._corners, "2f", "corner"), (self._patches, "3f/i", "square")],
                self._indices,
                index_element_size=2,
            )
        return self._meshes[climate]


def _constants(climate: Climate) -> dict[str, float | Array]:
    colours = {
        "SHALLOWS": blend(climate.sand, climate.sea[0], 0.75),
        "SAND": climate.sand,
        # A whole hillside in the colour of the flat view's thin turf would glare.
        "LOW_GRASS": blend(climate.grass[0], climate.beds[4], 0.16),
        "HIGH_GRASS": blend(climate.grass[1], climate.beds[4], 0.1),
        "SCRUB": blend(climate.grass[0], climate.ridge, 0.55),
        "WOODS": 0.7 * blend(climate.grass[0], climate.ridge, 0.65),
        "DARK_ROCK": blend(climate.beds[1], climate.beds[3], 0.5),
        "PALE_ROCK": climate.beds[4],
        "SOIL": climate.soil,
        "SNOW": 0.92 * SNOW,  # Sunlit facets would otherwise all be white.
    }
    woods = WOODS[climate.name]
    return {name: colour / 255 for name, colour in colours.items()} | {
        "BREEZE_MPS": BREEZE_MPS,
        "SNOW_LINE_M": climate.snow_line_m,
        "TREE_LINE_M": woods.tree_line_m,
        "WOODS_LEVEL": woods.level,
        "WOODS_DENSITY": woods.density,
        "WOODS_EDGE": WOODS_EDGE,
        "WOODS_FROM_M": WOODS_FROM_M,
        "WOODS_SPACING_M": WOODS_SPACING_M,
    }
