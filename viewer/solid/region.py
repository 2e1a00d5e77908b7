"""The part of the plane of flight that a camera with perspective can see."""

from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from sim.scene import ThingView
from viewer.camera.perspective import PerspectiveView, points_at
from viewer.gfx.maths import Array
from viewer.picture.region import Region
from viewer.picture.things import OVERHANG_M

_SIGHT_M = 4000.0  # Beyond this, things and effects are too small and hazy to see.
_LONGEST_SHADOW = 2.7  # How far the lowest sun's rays go in falling a metre.
_SHADOWLESS_TYPES = ("cannon", "chunk")


@dataclass(frozen=True)
class FrustumRegion(Region):
    view: PerspectiveView = field(kw_only=True)
    culls_things: bool = field(default=True, kw_only=True)

    def sees(self, x: Array, y: Array, reach_m: Array | float) -> Array:
        return self.view.sees(points_at(x, y, 0.0), reach_m)

    def cull(self, things: list[ThingView]) -> list[ThingView]:
        """A thing counts as in view if its shadow, its tether or its piers may be."""
        if not self.culls_things:
            return things
        numbers: list[float] = []
        for thing in things:
            model, y = thing.model, thing.y
            reach_m = 4 * model.length_m + OVERHANG_M
            if model.type not in _SHADOWLESS_TYPES:
                reach_m += _LONGEST_SHADOW * (abs(y) + model.height_m)
            numbers += thing.x, y, 0.0, reach_m
        table = np.array(numbers).reshape(-1, 4)
        return list(compress(things, self.view.sees(table[:, :3], table[:, 3]).tolist()))

    def zoom_at(self, x: Array, y: Array) -> Array | float:
        eye_x, eye_y, eye_z = self.view.pose.eye
        distance_m = np.sqrt((x - eye_x) ** 2 + (y - eye_y) ** 2 + eye_z**2 + 1.0)
        zoom: Array = self.view.focal_px / self.view.unit / distance_m
        return zoom


def region_of(view: PerspectiveView, cull: bool = True) -> Region:
    x, y, z = view.pose.eye
    zoom = view.focal_px / view.unit / max(abs(z), 100.0)
    return FrustumRegion(x, y, _SIGHT_M, _SIGHT_M, zoom, view=view, culls_things=cull)
