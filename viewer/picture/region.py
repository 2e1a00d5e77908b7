"""The part of the world that a picture is built for."""

from dataclasses import dataclass

import numpy as np

from sim.scene import ThingView
from viewer.gfx.maths import Array


@dataclass(frozen=True)
class Region:
    """A box of the plane of flight. `zoom` is in 1080p pixels to the metre, and sets the detail.

    A camera with perspective gives the box round all that it sees, and overrides the tests.
    """

    x: float
    y: float
    half_width_m: float
    half_height_m: float
    zoom: float
    scenery_step_m: float = 64.0  # Scenery comes in whole steps, so that a painter can cache each.

    def span(self, margin_m: float) -> tuple[float, float]:
        return self.x - self.half_width_m - margin_m, self.x + self.half_width_m + margin_m

    def sees(self, x: Array, y: Array, reach_m: Array | float) -> Array:
        """Whether anything within `reach_m` of each point may be in view."""
        seen: Array = np.abs(x - self.x) < self.half_width_m + reach_m
        seen &= np.abs(y - self.y) < self.half_height_m + reach_m
        return seen

    def cull(self, things: list[ThingView]) -> list[ThingView]:
        """Of things that are in the box, those that may be in view."""
        return things

    def zoom_at(self, x: Array, y: Array) -> Array | float:
        return self.zoom
