"""Something that makes a sound, and how it reaches a listener at the camera."""

from math import cos, hypot, pi, sin, tanh
from typing import NamedTuple

from viewer.camera.view import Camera

EARSHOT_M = 3000.0

_HALF_PICTURE_PX = 960
_HALF_LEVEL_M = 520.0
_MUFFLED_M = 1500.0
_FURTHEST_BACK_M = 700.0  # Or the overview would be silent.
_WIDEST_PAN = 0.8

# Left and right, of the near and of the far version of a sound.
Gains = tuple[float, float, float, float]


class Source(NamedTuple):
    """`sound` began at `start_tick`. One with no place is heard in the headset, or all around."""

    sound: str
    start_tick: int
    thing: int
    level: float
    place: tuple[float, float] | None = None

    def gains(self, camera: Camera) -> Gains:
        if self.place is None:
            return (self.level * 0.7, self.level * 0.7, 0.0, 0.0)
        half_width_m = _HALF_PICTURE_PX / camera.zoom
        across_m, up_m = self.place[0] - camera.x, self.place[1] - camera.y
        distance_m = hypot(across_m, up_m, min(0.5 * half_width_m, _FURTHEST_BACK_M))
        carry_m = _HALF_LEVEL_M * max(1.0, self.level) ** 0.5  # Great blasts fill a wide shot too.
        level = self.level / (1 + (distance_m / carry_m) ** 2)
        level *= max(0.0, 1 - (across_m / EARSHOT_M) ** 2)
        pan = (1 + _WIDEST_PAN * tanh(across_m / half_width_m)) * pi / 4
        left, right = level * cos(pan), level * sin(pan)
        far = min(1.0, distance_m / _MUFFLED_M)
        return (left * (1 - far), right * (1 - far), left * far, right * far)
