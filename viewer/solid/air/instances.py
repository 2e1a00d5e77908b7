"""Draws a short strip of triangles for each row of a table."""

import moderngl
import numpy as np

from viewer.gfx.maths import Array


class StripBatch:
    """`attributes` gives the name of each of the shader's inputs, and its number of columns."""

    def __init__(self, program: moderngl.Program, **attributes: int) -> None:
        self.program, gl = program, program.ctx
        self._buffer = gl.buffer(reserve=4, dynamic=True)
        layout = " ".join(f"{columns}f" for columns in attributes.values()) + "/i"
        self._quads = gl.vertex_array(self.program, [(self._buffer, layout, *attributes)])

    def draw(self, table: Array, vertices: int = 4) -> None:
        if len(table):
            rows = np.ascontiguousarray(table, np.float32)
            self._buffer.orphan(rows.nbytes)
            self._buffer.write(rows)
            self._quads.render(moderngl.TRIANGLE_STRIP, vertices, instances=len(rows))
