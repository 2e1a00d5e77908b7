"""The one renderer, behind the window, the exporter and every thumbnail."""

from functools import partial

import numpy as np
import pygame
from pygame import Surface

from flight.moment import Moment
from viewer.camera.view import Camera, View
from viewer.draw.backdrop.clouds import CLOUD_LAYERS, draw_clouds
from viewer.draw.backdrop.open_sea import draw_open_sea
from viewer.draw.backdrop.ridges import draw_ridge, outline_ridges
from viewer.draw.backdrop.sky import Disc, draw_sky
from viewer.draw.climates import CLIMATES
from viewer.draw.detail import DETAILS, FULL, Detail
from viewer.draw.effects.emitters import add_emitters
from viewer.draw.effects.impacts import add_impacts
from viewer.draw.effects.lightning import draw_lightning, glare
from viewer.draw.effects.models import Models
from viewer.draw.effects.painter import paint_particles
from viewer.draw.effects.particles import Outbursts, Particles
from viewer.draw.effects.shake import shaken
from viewer.draw.effects.trails import Legs, add_trails, draw_ribbons, recent_legs
from viewer.draw.effects.weather import draw_weather
from viewer.draw.frame import Frame
from viewer.draw.ground.sea import draw_sea
from viewer.draw.ground.terrain import draw_terrain
from viewer.draw.light import light_of
from viewer.draw.sprites import ThingPainter
from viewer.draw.textures import DEFAULT_BUDGET_BYTES, Textures

__all__ = ["DETAILS", "FULL", "Detail", "Renderer"]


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
        models, legs = Models.of(frame), recent_legs(frame)
        particles = _particles(frame, models, legs)

        disc = draw_sky(frame)
        _draw_distance(frame)
        self.things.draw_buried(surface, view, moment)
        draw_terrain(frame)
        self.things.draw_inactive(surface, view, moment)
        draw_ribbons(frame, models, legs)
        self.things.draw_active(surface, view, moment)
        draw_sea(frame)
        paint_particles(frame, particles, shining=False)
        draw_weather(frame)
        _apply_light(frame, disc)
        self.things.draw_lights(surface, view, moment, light.night)
        paint_particles(frame, particles, shining=True)
        draw_lightning(frame)
        return view


def _particles(frame: Frame, models: Models, legs: Legs) -> Particles:
    outbursts = Outbursts(frame)
    add_emitters(frame, models, outbursts)
    add_trails(frame, models, legs, outbursts)
    add_impacts(frame, models, outbursts)
    return outbursts.particles()


def _draw_distance(frame: Frame) -> None:
    """The open sea, then clouds and ranges from the farthest to the nearest."""
    outlines, land_rows = outline_ridges(frame)
    draw_open_sea(frame, land_rows)
    layers = CLOUD_LAYERS[: frame.detail.cloud_layers]
    sheets = [(layer.distance, partial(draw_clouds, frame, layer)) for layer in layers]
    sheets += [(each.ridge.distance, partial(draw_ridge, frame, each)) for each in outlines]
    for _, draw in sorted(sheets, key=lambda sheet: -sheet[0]):
        draw()


def _apply_light(frame: Frame, disc: Disc | None) -> None:
    showing = disc.showing(frame.surface) if disc else None
    ambient = np.rint(frame.light.ambient * 255).astype(int).tolist()
    if min(ambient) < 255:
        frame.surface.fill(ambient, special_flags=pygame.BLEND_RGB_MULT)
    if disc and showing is not None:
        disc.shine(frame.surface, showing)
