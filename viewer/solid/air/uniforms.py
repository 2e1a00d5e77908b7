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


def frame_uniforms(view: PerspectiveView, picture: Picture) -> bytes:
    light, air = picture.light, picture.air
    right, up, forward = view.pose.axes
    zenith, middle, horizon = (
        np.array([light.zenith, light.middle, light.horizon]) / 255 * light.ambient
    )
    sun, sky, glow = blend(blend(_NOON, _DUSK, light.dusk), _NIGHT, light.night)
    # The sun's light is gone before the moon's takes its place on the other side.
    clear = (1 - 0.8 * light.overcast) * smoothstep(light.height, -0.16, 0.02)
    sky = sky + 0.42 * sun.mean() * (1 - clear)
    sight_m = _CLEAR_SIGHT_M * (_FOGGY_SIGHT_M / _CLEAR_SIGHT_M) ** (light.fog_level**0.8)
    fires = fire_lights(view, picture)
    rows = np.zeros((18 + MAX_FIRES, 4), np.float32)
    rows[:18] = [
        *view.projection.T,
        (*view.pose.eye, picture.seconds),
        (*right, view.focal_px),
        (*up, light.night),
        (*forward, light.fog_level),
        (*sun_direction(light, 0.14), light.overcast),
        (*light.ambient, air.wind_mps),
        (*zenith, air.drift_m),
        (*middle, air.swell_m),
        (*horizon, light.dusk),
        (*sun * clear * light.ambient, sight_m),
        (*sky * light.ambient, len(fires)),
        (*glow * clear, clear),
        (*water_colours(light)[1], 0.0),
        (view.width, view.height, 0.0, 0.0),
    ]
    rows[18 : 18 + len(fires)] = fires
    return rows.tobytes()


def fire_lights(view: PerspectiveView, picture: Picture) -> Array:
    """Rows of x, y, z and reach, for the fires that look brightest from the eye."""
    particles = picture.particles
    burning = np.flatnonzero(_FIRE_POWER[particles.kind] * particles.alpha)
    if not len(burning):
        return np.empty((0, 4))
    x, y, radius = particles.x[burning], particles.y[burning], particles.radius_m[burning]
    power = _FIRE_POWER[particles.kind[burning]] * particles.alpha[burning] * radius**2
    power = power * (1 - particles.progress[burning]) + 1e-9
    _, cell = np.unique(x // _FIRE_CELL_M * 4096 + y // (4 * _FIRE_CELL_M), return_inverse=True)
    total = np.bincount(cell, power)
    x, y = (np.bincount(cell, power * each) / total for each in (x, y + radius))
    reach_m = total**0.4 * (0.7 + 1.5 * max(picture.light.night, 0.5 * picture.light.dusk))
    lights = np.stack([x, y, np.zeros_like(x), reach_m], axis=1)

    looks = reach_m / (np.linalg.norm(lights[:, :3] - view.pose.eye, axis=1) + 100)
    order = np.argsort(-looks, kind="stable")
    if len(order) > MAX_FIRES:  # A light fades as the next one overtakes it, so that none pops.
        lights[:, 3] *= np.clip(3 * (looks / looks[order[MAX_FIRES]] - 1), 0, 1)
    brightest: Array = lights[order[:MAX_FIRES]]
    return brightest
