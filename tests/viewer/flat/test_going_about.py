from pathlib import Path

import numpy as np
import pygame

from tests.support.flights import playback_of
from viewer.camera.view import Camera, View
from viewer.flat.renderer import region_of
from viewer.flat.sprites.figures import draw_aircraft, draw_figures
from viewer.picture.picture import build_picture

HOMEWARD = Path(__file__).parents[3] / "recordings/golden/homeward-r2.a22"
CARRIER, TURNS_AT = 1, 976


def test_a_carrier_narrows_and_opens_again_where_the_rules_turn_it_at_once(staging):
    playback = playback_of(HOMEWARD)

    def silhouette(tick):
        moment, surface = playback.moment(tick), pygame.Surface((480, 120), pygame.SRCALPHA)
        view = View(Camera(moment.scene.find(CARRIER).x, 20, 8.0), *surface.size)
        picture = build_picture(moment, region_of(view))
        canvas = staging.renderer.things.canvas(surface, view, picture.ship_swings)
        draw_figures(canvas, picture.figures)
        draw_aircraft(canvas, picture.figures)
        return pygame.surfarray.array_alpha(surface) > 128

    before, turned, halfway, after = (silhouette(TURNS_AT + n) for n in (-1, -0.5, 190, 400))
    assert (before != before[::-1]).sum() > 0.1 * before.sum()
    assert (turned != before).sum() < 0.005 * before.sum()
    assert 0.1 < np.ptp(halfway.nonzero()[0]) / np.ptp(before.nonzero()[0]) < 0.3
    assert (after != before[::-1]).sum() < 0.03 * before.sum()
