"""The camera that shows the whole map."""

from dataclasses import dataclass

from flight.session.moment import Moment
from viewer.camera.framing import WIDE, extent
from viewer.camera.view import Camera

_MARGIN = 1.04
_SKY_M = 1200.0
_SEA_BELOW_CENTRE = 0.3


@dataclass(frozen=True)
class OverviewCamera:
    """The whole map, from end to end."""

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        length_m = moment.scene.terrain.length_m
        width, height = extent(1.0, aspect)
        zoom = min(width / (length_m * _MARGIN), height / (_SKY_M * 1.6))
        return Camera(length_m / 2, max(_SKY_M / 3, _SEA_BELOW_CENTRE * height / zoom), zoom)
