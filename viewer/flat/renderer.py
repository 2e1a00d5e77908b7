"""The one renderer, behind the window, the exporter and every thumbnail."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pygame import Surface

from flight.session.moment import Moment
from viewer.camera.view import Camera, View
from viewer.flat.backdrop.clouds import FAR_CLOUDS, MIDDLE_CLOUDS, NEAR_CLOUDS, draw_clouds
from viewer.flat.backdrop.open_sea import draw_open_sea
from viewer.flat.backdrop.ridges import draw_ridges, outline_ridges
from viewer.flat.backdrop.sky import apply_ambient_light, draw_sky
from viewer.flat.context import PaintContext
from viewer.flat.effects.lines import draw_lightning, draw_ribbons
from viewer.flat.effects.particles import ParticlePainter
from viewer.flat.effects.puffs import prepare_puffs
from viewer.flat.effects.weather import draw_weather
from viewer.flat.ground.sea import draw_sea
from viewer.flat.ground.terrain import draw_terrain
from viewer.flat.sprites.figures import draw_aircraft, draw_figures, draw_lights
from viewer.flat.sprites.painter import ThingPainter
from viewer.flat.sprites.scenery import batch_width_m, draw_scenery
from viewer.flat.sprites.supports import draw_supports
from viewer.gfx.textures import DEFAULT_BUDGET_BYTES, Textures
from viewer.picture.detail import FULL, Detail
from viewer.picture.picture import Picture, build_picture
from viewer.picture.region import Region

_WARM_UP_STOPS = 20


class Renderer:
    """Builds the picture of a moment and paints it. It keeps nothing but a cache of textures."""

    def __init__(self, budget_bytes: int = DEFAULT_BUDGET_BYTES) -> None:
        self.textures = Textures(budget_bytes)
        self.things = ThingPainter(self.textures)

    def draw(
        self,
        surface: Surface,
        moment: Moment,
        camera: Camera,
        *,
        detail: Detail = FULL,
        shake: float = 1.0,
        flashes: float = 1.0,
    ) -> View:
        """Covers a 32-bit surface, and returns the view as shaken, for whatever is drawn on top."""
        region = region_of(View(camera, *surface.size))
        picture = build_picture(moment, region, detail, shake, flashes)
        dx, dy = picture.shake_m
        view = View(replace(camera, x=camera.x + dx, y=camera.y + dy), *surface.size)
        self.paint(surface, view, picture)
        return view

    def paint(self, surface: Surface, view: View, picture: Picture) -> None:
        """From back to front. Until the ambient light is applied, all is in daylight colours."""
        ctx = PaintContext(surface, view, picture, self.textures)
        sprites = self.things.canvas(surface, view, picture.ship_swings)
        particles = ParticlePainter(ctx)
        foothills, mountains, land_rows = outline_ridges(ctx)
        disc = draw_sky(ctx, land_rows)
        draw_open_sea(ctx, land_rows)
        draw_clouds(ctx, FAR_CLOUDS)
        draw_ridges(ctx, mountains)
        draw_clouds(ctx, MIDDLE_CLOUDS)
        draw_ridges(ctx, foothills)
        draw_clouds(ctx, NEAR_CLOUDS)
        draw_supports(sprites, picture)
        draw_terrain(ctx)
        draw_scenery(sprites, picture.scenery)
        draw_ribbons(ctx)
        draw_figures(sprites, picture.figures)
        draw_sea(ctx)
        particles.draw_lit()
        draw_aircraft(sprites, picture.figures)  # After the smoke, so that it never hides one.
        draw_weather(ctx)
        apply_ambient_light(ctx, disc)
        draw_lights(sprites, picture.figures, picture.light.night)
        particles.draw_shining()
        draw_lightning(ctx)

    def warm_cache(self, moment: Moment, size: tuple[int, int]) -> Iterator[None]:
        """Draws places all over the map, one at each step, so that their textures are ready."""
        surface, scene = Surface(size, 0, 32), moment.scene
        stops = {(thing.model, thing.side): (thing.x, thing.y) for thing in scene.things}
        along = np.linspace(0, scene.terrain.length_m, _WARM_UP_STOPS).tolist()
        for x, y in (*stops.values(), *((x, scene.terrain.surface(x)) for x in along)):
            self.draw(surface, moment, Camera(x, y + 60))
            yield
        prepare_puffs(self.textures)


def region_of(view: View) -> Region:
    half_m = view.width / 2 / view.scale, view.height / 2 / view.scale
    return Region(view.camera.x, view.camera.y, *half_m, view.camera.zoom, batch_width_m(view))
