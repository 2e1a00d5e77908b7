"""Fills the block `Frame` of common.glsl: the camera, the daylight, the haze and the fires."""

from functools import lru_cache

import numpy as np

from viewer.camera.perspective import PerspectiveView
from viewer.gfx.colours import blend, rgb
from viewer.gfx.maths import Array, smoothstep
from viewer.picture.effects.kinds import ParticleShape, has_shape
from viewer.picture.light import Light
from viewer.picture.picture import Picture

MAX_FIRES = 6  # As in common.glsl.

_CLEAR_SIGHT_M, _FOGGY_SIGHT_M = 7000.0, 520.0
_FIRE_CELL_M = 48.0  # The flames in one cell make one light.
_FIRE_POWER = (
    3.0 * has_shape(ParticleShape.TONGUE)
    + 1.0 * has_shape(ParticleShape.FIREBALL)
    + 2.0 * has_shape(ParticleShape.STAR)
)

# The sun's light, the sky's light and the glow round the sun.
_NOON = np.array([[0.66, 0.58, 0.42], [0.5, 0.56, 0.69], [0.07, 0.05, 0.0]])
_DUSK = np.array([[1.0, 0.72, 0.4], [0.52, 0.57, 0.8], [0.2, 0.13, 0.02]])
_NIGHT = np.array([[0.5, 0.54, 0.54], [0.26, 0.33, 0.46], [0.03, 0.04, 0.06]])


@lru_cache(8)
def sun_direction(light: Light, min_height: float = -1.0) -> Array:
    """It is on the flat camera's side of the line of flight, so that side of things is lit."""
    direction = np.array([light.across, max(0.75 * light.height, min_height), 0.45])
    unit: Array = direction / np.sqrt(direction @ direction)
    return unit


@lru_cache(2)
def water_colours(light: Light) -> Array:
    """The shallows and the deep, from 0 to 1. Dusk darkens them, and cloud greys them."""
    surface, middle, _ = light.climate.sea
    colours = np.array([blend(surface, rgb("70f0e0"), 0.25), middle]) / 255
    grey = colours.mean(axis=-1, keepdims=True) * np.array([0.72, 0.95, 1.05])
    colours = blend(colours, grey, 0.6 * light.overcast)
    colours = blend(colours, light.zenith / 255 * np.array([[1.1], [0.75]]), 0.65 * light.dusk)
    lit: Array = colours * light.ambient * (1 - 0.5 * light.night) * (1 - 0.2 * light.dusk)
    return lit


def frame_uniforms(view: PerspectiveView, picture: Picture, fires: Array) -> bytes:
    """`fires` are the rows of `fire_lights`."""
    light, air = picture.light, picture.air
    rows = np.zeros((18 + MAX_FIRES, 4), np.float32)
    rows[:4] = view.projection.T
    rows[4] = *view.pose.eye, picture.seconds
    rows[5:8, :3], rows[5:8, 3] = view.pose.axes, (view.focal_px, light.night, light.fog_level)
    rows[8:17] = _light_rows(light)
    rows[9:12, 3], rows[14, 3] = (air.wind_mps, air.drift_m, air.swell_m), len(fires)
    rows[17, :2] = view.width, view.height
    rows[18 : 18 + len(fires)] = fires
    return rows.tobytes()


@lru_cache(2)
def _light_rows(light: Light) -> Array:
    """The zeros at the ends of rows are for the wind, the drift, the swell and the fires' count."""
    zenith, middle, horizon = (
        np.array([light.zenith, light.middle, light.horizon]) / 255 * light.ambient
    )
    sun, sky, glow = blend(blend(_NOON, _DUSK, light.dusk), _NIGHT, light.night)
    # The sun's light is gone before the moon's takes its place on the other side.
    clear = (1 - 0.8 * light.overcast) * smoothstep(light.height, -0.16, 0.02)
    sky = sky + 0.42 * sun.mean() * (1 - clear)
    sight_m = _CLEAR_SIGHT_M * (_FOGGY_SIGHT_M / _CLEAR_SIGHT_M) ** (light.fog_level**0.8)
    rows = [
        (*sun_direction(light, 0.14), light.overcast),
        (*light.ambient, 0.0),
        (*zenith, 0.0),
        (*middle, 0.0),
        (*horizon, light.dusk),
        (*sun * clear * light.ambient, sight_m),
        (*sky * light.ambient, 0.0),
        (*glow * clear, clear),
        (*water_colours(light)[1], 0.0),
    ]
    return np.array(rows)


def fire_lights(view: PerspectiveView, picture: Picture) -> Array:
    """Rows of x, y, z and reach, for the fires that look brightest from the eye."""
    particles = picture.particles
    power = _FIRE_POWER.take(particles.kind) * particles.alpha
    (burning,) = (power > 0).nonzero()
    if not len(burning):
        return np.empty((0, 4))
    x, y, radius = particles.x[burning], particles.y[burning], particles.radius_m[burning]
    power = power[burning] * radius**2 * (1 - particles.progress[burning]) + 1e-9
    cells = np.floor(x / _FIRE_CELL_M) * 4096 + np.floor(y / (4 * _FIRE_CELL_M))
    cell = np.array(sorted(set(cells.tolist()))).searchsorted(cells)
    total = np.bincount(cell, power)
    x, y = np.bincount(cell, power * x) / total, np.bincount(cell, power * (y + radius)) / total
    reach_m = total**0.4 * (0.7 + 1.5 * max(picture.light.night, 0.5 * picture.light.dusk))

    eye_x, eye_y, eye_z = view.pose.eye
    looks = reach_m / (np.sqrt((x - eye_x) ** 2 + (y - eye_y) ** 2 + eye_z**2) + 100)
    order = (-looks).argsort(kind="stable")
    if len(order) > MAX_FIRES:  # A light fades as the next one overtakes it, so that none pops.
        reach_m *= np.minimum(3 * (looks / looks[order[MAX_FIRES]] - 1), 1)
    brightest: Array = np.array([x, y, np.zeros(len(x)), reach_m]).T[order[:MAX_FIRES]]
    return brightest
