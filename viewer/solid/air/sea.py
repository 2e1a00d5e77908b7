"""The sea's surface."""

import moderngl
import numpy as np

from viewer.solid.air.sky import grid_triangles
from viewer.solid.air.uniforms import water_colours
from viewer.solid.context import SolidContext
from viewer.solid.land.textures import load_land_program

_SECTORS = 40

# The rings are closest where the swell moves them.
_RINGS_M = np.hstack([np.linspace(0, 160, 22), np.geomspace(200, 26_000, 20)])


class SeaPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        turns = np.arange(_SECTORS + 1) % _SECTORS / _SECTORS
        spokes = _RINGS_M[:, None] * np.exp(2j * np.pi * turns)
        self._disc = gl.vertex_array(
            load_land_program(gl, "sea"),
            [(gl.buffer(spokes.astype(np.complex64)), "2f", "spoke")],
            gl.buffer(grid_triangles(*spokes.shape)),
        )

    def draw(self, ctx: SolidContext) -> None:
        self._disc.program["shallow_water"] = tuple(water_colours(ctx.picture.light)[0])
        self._disc.render()
