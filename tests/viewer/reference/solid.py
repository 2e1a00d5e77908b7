"""The reference frames of the 3D view."""

from functools import partial

import numpy as np
from pygame import Surface

from tests.support.solid import warm_solid_renderer
from tests.viewer.reference.world import playback, staging
from tools.bench.gallery._coast import SHORE_X
from viewer.camera.perspective import looking_at

SIZE = 256, 144


def drawn(moment, eye, target):
    surface = Surface(SIZE, 0, 32)
    warm_solid_renderer().draw(surface, moment, looking_at(tuple(eye), tuple(target)))
    return surface


def replayed(name, time, x, y, eye_offset):
    return drawn(playback(name).moment(time), np.add((x, y, 0), eye_offset), (x, y, 0))


def coast(climate, **weather):
    moment = staging().landscape(climate, **weather)
    return drawn(moment, (SHORE_X - 130, 90, 150), (SHORE_X + 110, 82, -60))


FRAMES = {
    "solid-launch": partial(replayed, "first-strike", 130.5, 2170, 28, (75, 16, 50)),
    "solid-explosions": partial(replayed, "first-strike", 1606.25, 5150, 90, (-110, 50, 210)),
    "solid-craters": partial(replayed, "first-strike", 2100.0, 5150, 70, (-50, 60, 90)),
    "solid-lightning": partial(replayed, "night-raid", 391.5, 2520, 130, (-100, -20, 420)),
    "solid-snow": partial(coast, "arctic", snow=1.0, cloud=0.8, hour=17.0),
}
