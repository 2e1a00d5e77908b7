"""The one renderer, behind the window, the exporter and every thumbnail."""

import numpy as np
import pygame
from pygame import Surface

from flight.moment import Moment
from viewer.camera.view import Camera, View
from viewer.draw.backdrop import open_sea
from viewer.draw.backdrop.clouds import CLOUD_LAYERS, draw_clouds
from viewer.draw.backdrop.ridges import RIDGES, draw_ridge
from viewer.draw.backdrop.sky import Moon, draw_sky
from viewer.draw.climates import CLIMATES
from viewer.draw.detail import DETAILS, FULL, Detail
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
        view = View(camera, *surface.size)
        climate = CLIMATES[moment.scene.setup.climate]
        light = light_of(moment.scene.weather, climate, 0.0)
        frame = Frame(surface, view, moment, self.textures, climate, light, detail, flashes)

        moon = draw_sky(frame)
        _draw_distance(frame)
        draw_terrain(frame)
        self.things.draw_inactive(surface, view, moment)
        self.things.draw_active(surface, view, moment)
        draw_sea(frame)
        _apply_light(frame, moon)
        return view


def _draw_distance(frame: Frame) -> None:
    """Clouds and ranges, from the farthest to the nearest."""
    sea_in_sight = open_sea.is_in_sight(frame)
    if sea_in_sight:
        open_sea.draw_glints(frame)
    for depth in reversed(range(len(RIDGES))):
        if depth < frame.detail.cloud_layers:
            draw_clouds(frame, CLOUD_LAYERS[depth])
        if depth < frame.detail.ridges:
            draw_ridge(frame, RIDGES[depth])
    if sea_in_sight:
        open_sea.draw_waves(frame)


def _apply_light(frame: Frame, moon: Moon | None) -> None:
    showing = moon.showing(frame.surface) if moon else None
    ambient = np.rint(frame.light.ambient * 255).astype(int).tolist()
    if min(ambient) < 255:
        frame.surface.fill(ambient, special_flags=pygame.BLEND_RGB_MULT)
    if moon and showing is not None:
        moon.shine(frame.surface, showing)
