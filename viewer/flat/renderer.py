"""The one renderer, behind the window, the exporter and every thumbnail."""

from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Surface

from flight.session.moment import Moment
from viewer.camera.view import Camera, View
from viewer.flat.backdrop.clouds import FAR_CLOUDS, MIDDLE_CLOUDS, NEAR_CLOUDS, draw_clouds
from viewer.flat.backdrop.open_sea import draw_open_sea
from viewer.flat.backdrop.ridges import draw_ridges, outline_ridges
from viewer.flat.backdrop.sky import Disc, draw_sky
from viewer.flat.climates import CLIMATES
from viewer.flat.detail import DETAILS, FULL, Detail
from viewer.flat.effects.emitters import add_emitters
from viewer.flat.effects.impacts import add_impacts
from viewer.flat.effects.legs import Legs, recent_legs
from viewer.flat.effects.lightning import draw_lightning, glare
from viewer.flat.effects.models import Models
from viewer.flat.effects.painter import ParticlePainter
from viewer.flat.effects.particles import Outbursts, Particles
from viewer.flat.effects.puffs import prepare_puffs
from viewer.flat.effects.shake import shaken
from viewer.flat.effects.trails import add_trails, draw_ribbons
from viewer.flat.effects.weather import draw_weather
from viewer.flat.frame import Frame
from viewer.flat.ground.sea import draw_sea
from viewer.flat.ground.terrain import draw_terrain
from viewer.flat.light import light_of
from viewer.flat.sprites import ThingPainter
from viewer.gfx.pixels import blit_over
from viewer.gfx.textures import DEFAULT_BUDGET_BYTES, Textures

__all__ = ["DETAILS", "FULL", "Detail", "Renderer"]

_REHEARSED_STOPS = 20


class Renderer:
    """Draws the world. It keeps nothing from frame to frame but a cache of textures."""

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
        """Covers a 32-bit surface, and returns the view as shaken, for whatever is drawn on top.

        `shake` and `flashes` run from 0 (none) to 1.
        """
        view = View(shaken(camera, moment, shake), *surface.size)
        climate = CLIMATES[moment.scene.setup.climate]
        light = light_of(
            moment.scene.weather, climate, flashes * glare(moment, view), self.textures
        )
        frame = Frame(surface, view, moment, self.textures, climate, light, detail, flashes)
        models = Models.of(frame)
        legs = recent_legs(frame, models)
        particles = ParticlePainter(frame, _particles(frame, models, legs))

        disc = _draw_backdrop(frame)
        self.things.draw_buried(surface, view, moment)
        draw_terrain(frame)
        self.things.draw_inactive(surface, view, moment)
        draw_ribbons(frame, legs)
        self.things.draw_active(surface, view, moment, aircraft=False)
        draw_sea(frame)
        particles.paint_lit()
        self.things.draw_aircraft(surface, view, moment)
        draw_weather(frame)
        _apply_light(frame, disc)
        self.things.draw_lights(surface, view, moment, light.night)
        particles.paint_shining()
        draw_lightning(frame)
        return view

    def rehearse(self, moment: Moment, size: tuple[int, int]) -> Iterator[None]:
        """Looks over the map, a step at a time, so that a flight finds its textures ready."""
        surface, scene = Surface(size, 0, 32), moment.scene
        stops = {(thing.model, thing.side): (thing.x, thing.y) for thing in scene.things}
        along = np.linspace(0, scene.terrain.length_m, _REHEARSED_STOPS).tolist()
        for x, y in (*stops.values(), *((x, scene.terrain.surface(x)) for x in along)):
            self.draw(surface, moment, Camera(x, y + 60))
            yield
        prepare_puffs(self.textures)


def _particles(frame: Frame, models: Models, legs: Legs) -> Particles:
    outbursts = Outbursts(frame)
    add_emitters(frame, models, outbursts)
    add_trails(frame, legs, outbursts)
    add_impacts(frame, models, outbursts)
    return outbursts.particles()


def _draw_backdrop(frame: Frame) -> Disc | None:
    """From the farthest to the nearest."""
    foothills, mountains, land_rows = outline_ridges(frame)
    disc = draw_sky(frame, land_rows)
    draw_open_sea(frame, land_rows)
    draw_clouds(frame, FAR_CLOUDS)
    draw_ridges(frame, mountains)
    draw_clouds(frame, MIDDLE_CLOUDS)
    draw_ridges(frame, foothills)
    draw_clouds(frame, NEAR_CLOUDS)
    return disc


def _apply_light(frame: Frame, disc: Disc | None) -> None:
    showing = (disc.unhidden(frame.surface), *disc.area.topleft) if disc else None
    ambient = np.rint(frame.light.ambient * 255).astype(int).tolist()
    if min(ambient) < 255:
        frame.surface.fill(ambient, special_flags=pygame.BLEND_RGB_MULT)
    if showing:
        blit_over(frame.surface, *showing)
