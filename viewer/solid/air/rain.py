"""Rain and snow, which the vertex shader places."""

import moderngl

from viewer.solid.context import SolidContext, load_program

_MAX_DROPS = 7000


class RainPainter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._drops = gl.vertex_array(load_program(gl, "scatter", "rain"), [])

    def draw(self, ctx: SolidContext) -> None:
        air = ctx.picture.air
        for snow, level in ((False, air.rain), (True, air.snow)):
            if count := int(_MAX_DROPS * level * ctx.picture.detail.particles):
                self._drops.program["snow"] = snow
                self._drops.render(moderngl.TRIANGLE_STRIP, 4, instances=count)
