"""Every explosion in 3D at three ages, in the air, on the ground and on water."""

from collections.abc import Iterator

import numpy as np
from pygame import Surface

from sim.events import IN_AIR
from tools.bench.gallery._coast import CoastScene, after, coast
from tools.bench.gallery._solid import solid_picture
from tools.bench.gallery.explosions import PLACES, explosions_on
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.perspective import looking_at

_AGES_S = (0.15, 0.6, 1.6)
_SIZE = (216, 200)
_EYE = np.array([0.6, 0.22, 0.55])  # From the blast, in heights of the picture.


def sheets() -> Iterator[tuple[str, Surface]]:
    staging = CoastScene()
    empty = staging.studio.moment([], coast, hour=8.5, cloud=0.0)
    for surface in PLACES:
        pictures = []
        for name, event, tall_m in explosions_on(staging, surface):
            target = event.x, event.y + (0.0 if surface == IN_AIR else 0.22 * tall_m), 0.0
            pose = looking_at(tuple(target + _EYE * tall_m), target)
            for age_s in _AGES_S:
                picture = solid_picture(after(empty, event, age_s), pose, _SIZE)
                pictures.append((name if age_s == _AGES_S[0] else f"{age_s} s", picture))
        yield f"solid-explosions-{surface}", contact_sheet(pictures, 3 * len(_AGES_S))
