"""Perspective for what lies behind the action, which gives it its parallax."""

import math
from dataclasses import dataclass

from viewer.camera.view import View


@dataclass(frozen=True)
class ParallaxPlane:
    """An upright sheet of scenery: its pixels to the metre, and the row of its sea level."""

    scale: float
    sea_row: float


def horizon_row(view: View) -> float:
    """A little above the near sea, but sinking ever more slowly as the camera climbs."""
    sea_row = view.to_screen(0.0, 0.0)[1]
    lifted = sea_row - 95 * view.unit * view.camera.zoom / (view.camera.zoom + 1.2)
    knee, room = 0.6 * view.height, 0.3 * view.height
    if lifted <= knee:
        return lifted
    return knee + room * (1 - 1 / math.sqrt(1 + 2 * (lifted - knee) / room))


def plane_at(view: View, distance: float) -> ParallaxPlane:
    """`distance` is behind the action, in metres to the pixel: the camera stands at 1 / zoom."""
    nearness = 1 / (1 + distance * view.camera.zoom)
    horizon = horizon_row(view)
    return ParallaxPlane(
        view.scale * nearness, horizon + (view.to_screen(0.0, 0.0)[1] - horizon) * nearness
    )
