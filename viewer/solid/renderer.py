"""The 3D renderer, behind the window, the exporter and the editor's preview."""

from collections.abc import Sequence
from dataclasses import replace

import moderngl
import numpy as np
from pygame import Surface

from flight.session.moment import Moment
from viewer.camera.perspective import CameraPose, PerspectiveView
from viewer.gfx.opengl import RenderTarget, opengl_context, opengl_thread
from viewer.picture.detail import FULL, Detail
from viewer.picture.figure import Figure
from viewer.picture.picture import build_picture
from viewer.picture.swings import swings_in
from viewer.solid.air.painter import AirPainter
from viewer.solid.air.uniforms import fire_lights, frame_uniforms, water_colours
from viewer.solid.context import SolidContext
from viewer.solid.land.painter import LandPainter
from viewer.solid.land.textures import LandTextures
from viewer.solid.models.painter import ModelPainter
from viewer.solid.region import region_of


class SolidRenderer:
    """Builds the picture of a moment and paints it. Any thread may use it."""

    def __init__(self) -> None:
        self._thread = opengl_thread()
        self._thread.submit(self._open).result()

    def _open(self) -> None:
        self._gl = gl = opengl_context()
        self._target: RenderTarget | None = None
        self._uniforms = gl.buffer(reserve=1024)
        self._land_textures = LandTextures(gl)
        self._land = LandPainter(gl)
        self._models = ModelPainter(gl)
        self._air = AirPainter(gl)

    def draw(
        self,
        surface: Surface,
        moment: Moment,
        pose: CameraPose,
        *,
        detail: Detail = FULL,
        shake: float = 1.0,
        flashes: float = 1.0,
        ghosts: Sequence[Figure] = (),
        cull: bool = True,
    ) -> PerspectiveView:
        """Covers a 32-bit surface, and returns the view as shaken, for whatever is drawn on top."""
        view = PerspectiveView(pose, *surface.size)
        picture = build_picture(moment, region_of(view, cull), detail, shake, flashes)
        if any(picture.shake_m):
            x, y, z = np.add(pose.eye, picture.shake_m @ pose.axes[:2]).tolist()
            view = replace(view, pose=replace(pose, eye=(x, y, z)))
        swings = picture.ship_swings | swings_in(moment, picture.figures)
        self.paint(surface, SolidContext(self._gl, view, picture, cull, swings=swings), ghosts)
        return view

    def draw_land(
        self, surface: Surface, moment: Moment, pose: CameraPose, fineness: float
    ) -> None:
        """With no things on it, and a mesh that is `fineness` times finer than usual."""
        view = PerspectiveView(pose, *surface.size)
        picture = replace(build_picture(moment, region_of(view)), figures=[], scenery=[])
        self.paint(surface, SolidContext(self._gl, view, picture, land_fineness=fineness))

    def paint(self, surface: Surface, ctx: SolidContext, ghosts: Sequence[Figure] = ()) -> None:
        self._thread.submit(self._paint, surface, replace(ctx, gl=self._gl), ghosts).result()

    def _paint(self, surface: Surface, ctx: SolidContext, ghosts: Sequence[Figure]) -> None:
        self._gl.gc()
        if self._target is None or self._target.size != surface.size:
            self._target = RenderTarget(self._gl, surface.size)
        fires = fire_lights(ctx.view, ctx.picture)
        self._uniforms.write(frame_uniforms(ctx.view, ctx.picture, fires))
        self._uniforms.bind_to_uniform_block(0)
        self._target.framebuffer.use()
        self._target.framebuffer.clear(*water_colours(ctx.picture.light)[1])
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self._land_textures.bind(ctx.picture.land)
        self._land.draw(ctx)
        self._models.draw(ctx)
        self._air.draw_sky_and_sea(ctx, fires)
        self._models.draw_over_sea(ctx)
        if ghosts:
            self._models.draw_ghosts(replace(ctx, swings={}), ghosts)
        self._air.draw_effects(ctx)
        self._target.copy_to(surface)
