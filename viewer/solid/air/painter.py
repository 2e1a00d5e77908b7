"""Puts the painters of the air in order, and sets the blending and depth state for each."""

from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from viewer.gfx.maths import Array
from viewer.solid.air.clouds import CloudPainter
from viewer.solid.air.lines import LinePainter
from viewer.solid.air.particles import SolidParticlePainter
from viewer.solid.air.rain import RainPainter
from viewer.solid.air.sea import SeaPainter
from viewer.solid.air.sky import SkyPainter
from viewer.solid.context import SolidContext


class AirPainter:
    """Both passes leave only the depth test on."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._sky, self._clouds, self._sea = SkyPainter(gl), CloudPainter(gl), SeaPainter(gl)
        self._effects = LinePainter(gl), SolidParticlePainter(gl), RainPainter(gl)

    def draw_sky_and_sea(self, ctx: SolidContext, fires: Array) -> None:
        """After the land and the things, which show through the water."""
        ctx.gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._clouds.draw(ctx)
        with _blending(ctx.gl, write_depth=False):
            self._sky.draw(ctx)
        with _blending(ctx.gl, write_depth=True):
            self._sea.draw(ctx, fires)

    def draw_effects(self, ctx: SolidContext) -> None:
        """Last of all."""
        with _blending(ctx.gl, write_depth=False):
            for painter in self._effects:
                painter.draw(ctx)


@contextmanager
def _blending(gl: moderngl.Context, write_depth: bool) -> Iterator[None]:
    """For colours that are premultiplied by alpha."""
    gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
    gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
    gl.fbo.depth_mask = write_depth
    try:
        yield
    finally:
        gl.fbo.depth_mask = True
        gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        gl.enable_only(moderngl.DEPTH_TEST)
