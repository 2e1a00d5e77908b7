"""The sky's gradient, and the sun, moon and stars."""

import moderngl
import numpy as np

from viewer.gfx.maths import Array, smoothstep
from viewer.solid.air.uniforms import sun_direction
from viewer.solid.context import SolidContext, load_program

_STARS = 2600
_SECTORS = 32
_ELEVATIONS_DEG = (-20, 0, 0.7, 1.5, 2.5, 4, 6, 8, 11, 14, 18, 23, 29, 36, 48, 65, 90)


def grid_triangles(rows: int, columns: int) -> Array:
    """The indices of the triangles of a grid of vertices that is stored row by row."""
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    indices: Array = corners + np.array([0, 1, columns, 1, columns + 1, columns])
    return indices.astype(np.int32)


class SkyPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        turn, elevation = np.meshgrid(
            np.arange(_SECTORS + 1) % _SECTORS * 2 * np.pi / _SECTORS, np.radians(_ELEVATIONS_DEG)
        )
        level = np.cos(elevation)
        directions = np.dstack([level * np.cos(turn), np.sin(elevation), level * np.sin(turn)])
        self._dome = gl.vertex_array(
            load_program(gl, "sky"),
            [(gl.buffer(directions.astype(np.float32)), "3f", "direction")],
            gl.buffer(grid_triangles(*turn.shape)),
        )
        self._stars = gl.vertex_array(load_program(gl, "scatter", "stars"), [])

    def draw(self, ctx: SolidContext) -> None:
        light, program = ctx.picture.light, self._stars.program
        self._dome.render()
        opacity = (1 - smoothstep(light.overcast, 0.3, 0.8)) * smoothstep(light.height, -0.16, -0.1)
        program["disc"], program["sun_up"] = (*sun_direction(light), opacity), light.sun_up
        self._stars.render(moderngl.TRIANGLE_STRIP, 4, instances=1 + _STARS * (light.night > 0))
