"""One 3D renderer for all the sheets."""

from functools import cache

from pygame import Surface

from flight.session.moment import Moment
from viewer.camera.perspective import CameraPose
from viewer.solid.renderer import SolidRenderer

_renderer = cache(SolidRenderer)


def solid_picture(moment: Moment, pose: CameraPose, size: tuple[int, int]) -> Surface:
    surface = Surface(size, 0, 32)
    _renderer().draw(surface, moment, pose, shake=0.0)
    return surface
