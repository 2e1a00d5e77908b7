"""The sea's surface: a disc of cells round the eye, less those that lie under dry land."""

import moderngl
import numpy as np

from viewer.camera.perspective import points_at
from viewer.gfx.maths import Array
from viewer.solid.air.sky import grid_triangles
from viewer.solid.air.uniforms import water_colours
from viewer.solid.context import SolidContext
from viewer.solid.land.bounds import HeightBounds
from viewer.solid.land.textures import load_land_program

_SECTORS = 40
_OPEN_DEPTH_M = 20.0  # Deeper water looks the same at any depth.
_FIRE_REACHES = 5.0  # A fire gives no light beyond this many of its reaches.

# The rings are closest where the swell moves them.
_RINGS_M = np.hstack([np.linspace(0, 160, 17), np.geomspace(190, 26_000, 26)])


class SeaPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        turns = np.arange(_SECTORS + 1) % _SECTORS / _SECTORS
        spokes = _RINGS_M[:, None] * np.exp(2j * np.pi * turns)
        self._cells = grid_triangles(*spokes.shape)
        corners = spokes.ravel()[self._cells]
        x, z = corners.real, corners.imag
        self._half_m = np.maximum(np.ptp(x, axis=1), np.ptp(z, axis=1)) / 2
        self._x, self._z = (x.min(1) + x.max(1)) / 2, (z.min(1) + z.max(1)) / 2

        vertices = [(gl.buffer(spokes.astype(np.complex64)), "2f", "spoke")]
        self._indices = gl.buffer(reserve=self._cells.nbytes, dynamic=True)
        self._open, self._detailed = (
            gl.vertex_array(
                load_land_program(gl, "sea", constants={"DETAILED": flag}), vertices, self._indices
            )
            for flag in (0, 1)
        )
        self._bounds: HeightBounds | None = None

    def draw(self, ctx: SolidContext, fires: Array) -> None:
        """`fires` are the rows of `fire_lights`."""
        for disc, cells in zip((self._open, self._detailed), self._choose(ctx, fires), strict=True):
            if len(cells):
                disc.program["shallow_water"] = tuple(water_colours(ctx.picture.light)[0])
                self._indices.orphan()
                self._indices.write(self._cells.take(cells, 0))
                disc.render(vertices=6 * len(cells))

    def _choose(self, ctx: SolidContext, fires: Array) -> tuple[Array, Array]:
        """The cells of open water, and those that may hold a shore or the light of a fire."""
        land, (eye_x, _, eye_z) = ctx.picture.land, ctx.view.pose.eye
        if self._bounds is None or self._bounds.countryside is not land.countryside:
            self._bounds = HeightBounds(land)
        x, z = self._x + eye_x, self._z + eye_z
        reach_m = 1.5 * self._half_m + 2 * ctx.picture.air.swell_m
        (seen,) = ctx.sees(points_at(x, 0.0, z), reach_m).nonzero()
        x, z, half_m = x[seen], z[seen], self._half_m[seen]
        floor_m, ceiling_m = self._bounds.within(land, x - half_m, z - half_m, 2 * half_m)
        fire_x, _, _, reach_m = fires.T[..., None]
        lit = np.maximum(np.abs(x - fire_x), np.abs(z)) < half_m + _FIRE_REACHES * reach_m
        detailed = (ceiling_m > -_OPEN_DEPTH_M) | lit.any(axis=0)
        wet = (floor_m < 0) | (not ctx.cull)
        return seen[wet & ~detailed], seen[wet & detailed]
