import numpy as np
import pygame
import pytest

from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, Studio
from viewer.camera.view import Camera, View
from viewer.flat.renderer import region_of
from viewer.flat.sprites.figures import draw_aircraft, draw_figures, draw_lights
from viewer.flat.sprites.painter import ThingPainter
from viewer.flat.sprites.scenery import draw_scenery
from viewer.flat.sprites.supports import draw_supports
from viewer.gfx.textures import Textures
from viewer.picture.picture import build_picture


@pytest.fixture(scope="session")
def studio():
    return Studio()


@pytest.fixture(scope="session")
def painter():
    return ThingPainter(Textures())


@pytest.fixture(scope="session")
def shoot(painter):
    """Draws a moment's things on a clear 480×270 picture, and returns its RGBA rows.

    At night it draws only what shines.
    """

    def shoot(moment, scale=4.0, east_m=0.0, y=LAND_Y, painter=painter, night=0.0):
        surface = pygame.Surface((480, 270), pygame.SRCALPHA)
        view = View(Camera(MIDDLE_X + east_m, y, scale * 4), *surface.size)
        canvas, picture = painter.canvas(surface, view), build_picture(moment, region_of(view))
        if not night:
            draw_supports(canvas, picture)
            draw_scenery(canvas, picture.scenery)
            draw_figures(canvas, picture.figures)
            draw_aircraft(canvas, picture.figures)
        draw_lights(canvas, picture.figures, night)
        pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
        return pixels.reshape(270, 480, 4).astype(int)

    return shoot
