"""The camera that stands far back from the pilot."""

from dataclasses import dataclass, replace
from math import hypot

import numpy as np

from flight.session.moment import Moment
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import WIDE, extent, ground_level
from viewer.camera.view import Camera

_LEAST_HEIGHT_M = 620.0
_GROUND_AT, _JET_BELOW = 0.17, 0.85  # Shares of the picture's height, from its bottom.
_GROUND_COLUMNS = np.linspace(-0.4, 0.4, 5)


@dataclass(frozen=True)
class OverviewCamera:
    """Everything from the ground up to a seat's jet. A whole map would be a thin strip."""

    seat: int = 0

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        near = FollowCamera(self.seat).at(moment, aspect)
        least_m = _LEAST_HEIGHT_M * max(WIDE / aspect, 1.0) ** 0.5
        columns = near.x + least_m * aspect * _GROUND_COLUMNS
        ground = float(ground_level(moment.scene.setup.terrain, columns).mean())
        top_m = near.y - ground + extent(near.zoom, aspect)[1] / 4
        height = hypot(least_m**2, (top_m / (_JET_BELOW - _GROUND_AT)) ** 2) ** 0.5
        y = ground + (0.5 - _GROUND_AT) * height
        return replace(near, y=y, zoom=extent(1.0, aspect)[1] / height)
