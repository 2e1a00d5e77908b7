"""The light of an hour and its weather.

The world is painted in daylight colours and then multiplied by `ambient`, so the colours here
are divided by it in advance.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sim.weather import Weather
from viewer.gfx.colours import blend, gradient, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.picture.climates import Climate

# By the sun's height, as they should look in the end: the zenith, the middle of the sky, the
# horizon, a cloud's lit side and its shade, and the ambient light.
_SKIES = {
    -0.40: "080f2a 142552 304c7c 566896 1e2e56 8496c8",
    -0.20: "0e1740 293268 66558a 76648e 2c3060 9896c8",
    -0.06: "1f2c66 71548e e88a6c e8968a 5c4a7c e8a8ac",
    0.06: "35549a b88ea0 ffb873 ffcba0 94749a ffcfb4",
    0.25: "3c74bc 8fb2d4 fadfb8 fff0dc a8aac6 fff0de",
    0.55: "2f74c8 74b2e6 cfe6f2 ffffff aec6e2 ffffff",
}
_SKY_TABLE = np.array([[rgb(word) for word in row.split()] for row in _SKIES.values()])
_OVERCAST = np.array([rgb(word) for word in ("66778c", "93a2b2", "c4cdd4", "d6dce2", "7c8a9c")])
_STORM = np.array([rgb(word) for word in ("252f45", "4e5e78", "9aa9b4", "5e6c86", "1c2436")])

_NIGHT_CLOUD = np.array([0.56, 0.62, 0.76])

_SUNRISE_HOUR = 5.6
_DIALS = ("hour", "cloud", "rain", "snow", "fog", "storm")


@dataclass(frozen=True, eq=False)
class Light:
    climate: Climate
    zenith: Array
    middle: Array
    horizon: Array
    cloud_lit: Array
    cloud_shade: Array
    ambient: Array  # From 0 to 1 for each channel.
    night: float
    dusk: float  # 1 as the sun rises or sets.
    overcast: float  # How far cloud hides the sun, moon and stars.
    fog_level: float  # How far fog, rain and snow hide the distance.
    across: float  # Where the sun, or by night the moon, stands: from -1 (left) to 1.
    height: float  # Its height, from 0 on the horizon to 1.
    sun_up: bool


def light_of(weather: Weather, climate: Climate, flash: float) -> Light:
    """`flash` is the glare of lightning, from 0 to 1."""
    return _light(tuple(round(weather.level(name), 3) for name in _DIALS), climate, flash)


@lru_cache(64)  # The same object for the same weather, so that painters can cache by it.
def _light(levels: tuple[float, ...], climate: Climate, flash: float) -> Light:
    hour, cloud, rain, snow, fog, storm = levels
    turn = _sun_angle(hour)
    sun_height = math.cos(turn)
    colours = gradient(sun_height, list(_SKIES), _SKY_TABLE.reshape(len(_SKIES), -1)).reshape(-1, 3)
    sky, ambient = np.minimum(colours[:5] / colours[5] * 255, 255), colours[5] / 255
    night = 1 - smoothstep(sun_height, -0.3, 0.0)

    sky[2] = blend(sky[2], climate.air, 0.8 * smoothstep(sun_height, 0.15, 0.5))
    sky[1] = blend(sky[1], climate.air, 0.14 * smoothstep(sun_height, 0.15, 0.5))
    overcast = max(
        0.85 * smoothstep(cloud, 0.55, 1.0), min(1.4 * max(rain, 0.8 * snow, storm), 1.0)
    )
    overcast = max(overcast, 0.7 * fog)
    grey = blend(_OVERCAST, _STORM, max(storm, 0.45 * rain))
    sky = blend(sky, grey * blend(np.ones(3), _NIGHT_CLOUD, night), 0.88 * overcast)
    dull = ambient.mean() * np.array([0.94, 0.98, 1.0])
    ambient = blend(ambient, dull, 0.6 * overcast * (1 - night))
    ambient = ambient * (1 - (0.04 * overcast + 0.14 * max(storm, 0.5 * rain)) * (1 - night))

    fog_level = min(1.0, fog + 0.35 * rain + 0.45 * snow)
    sky[:2] = blend(sky[:2], sky[2], (0.5 * fog, 0.85 * fog))

    sun_up = sun_height > -0.16
    if not sun_up:
        turn -= math.copysign(math.pi, turn)
    zenith, middle, horizon, cloud_lit, cloud_shade = blend(sky, rgb("dfe4ff"), 0.45 * flash)
    return Light(
        climate,
        zenith,
        middle,
        horizon,
        cloud_lit,
        cloud_shade,
        ambient=blend(ambient, np.ones(3), 0.7 * flash),
        night=float(night),
        dusk=float(1 - smoothstep(abs(sun_height), 0.05, 0.35)),
        overcast=float(overcast),
        fog_level=fog_level,
        across=math.sin(turn),
        height=sun_height if sun_up else (math.cos(turn) - 0.3) / 0.7,
        sun_up=sun_up,
    )


def _sun_angle(hour: float) -> float:
    """The sun's angle from noon: a quarter turn at sunrise and sunset, a half at midnight."""
    day = 12 - _SUNRISE_HOUR
    return float(np.interp(hour - 12, (-12, -day, day, 12), (-1, -0.5, 0.5, 1))) * math.pi
