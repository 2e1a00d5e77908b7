"""The part of the plane of flight that a camera with perspective can see."""

from dataclasses import dataclass, field

import numpy as np

from viewer.camera.perspective import PerspectiveView
from viewer.gfx.maths import Array
from viewer.picture.region import Region

_SIGHT_M = 4000.0  # Beyond this, things and effects are too small and hazy to see.


@dataclass(frozen=True)
class FrustumRegion(Region):
    view: PerspectiveView = field(kw_only=True)

    def sees(self, x: Array, y: Array, reach_m: Array | float) -> Array:
        return self.view.sees(np.stack([x, y, np.zeros_like(x)], axis=-1), reach_m)

    def zoom_at(self, x: Array, y: Array) -> Array | float:
        eye_x, eye_y, eye_z = self.view.pose.eye
        distance_m = np.sqrt((x - eye_x) ** 2 + (y - eye_y) ** 2 + eye_z**2 + 1.0)
        zoom: Array = self.view.focal_px / self.view.unit / distance_m
        return zoom


def region_of(view: PerspectiveView) -> Region:
    x, y, z = view.pose.eye
    zoom = view.focal_px / view.unit / max(abs(z), 100.0)
    return FrustumRegion(x, y, _SIGHT_M, _SIGHT_M, zoom, view=view)
