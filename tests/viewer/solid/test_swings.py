from dataclasses import replace
from math import pi
from pathlib import Path

import numpy as np
import pytest

from flight.session.history import SAMPLE_TICKS, History
from flight.session.playback import Playback
from replay import open_recording
from tools.bench.gallery._studio import Studio
from viewer.camera.perspective import PerspectiveView, looking_at
from viewer.picture.picture import build_picture
from viewer.picture.swings import swings_in
from viewer.picture.things import figure_of
from viewer.solid.context import SolidContext
from viewer.solid.models.figures import figure_rows
from viewer.solid.models.meshes import ModelMeshes
from viewer.solid.region import region_of

HOMEWARD = Path(__file__).parents[3] / "recordings/golden/homeward-r2.a22"
CARRIER = 1


@pytest.fixture(scope="module")
def playback():
    return Playback(open_recording(HOMEWARD))


def heading(playback, meshes, tick):
    """Of the hull as it is drawn: 0 is east and pi is west."""
    moment = playback.moment(tick)
    ship = figure_of(moment, moment.scene.find(CARRIER))
    view = PerspectiveView(looking_at((ship.x, 100, 400), (ship.x, 0, 0)), 320, 180)
    picture = build_picture(moment, region_of(view))
    ctx = SolidContext(None, view, picture, swings=picture.ship_swings)
    hull = figure_rows(ctx, meshes, [ship], np.zeros(3))[0][0]
    assert hull[[3, 11]] == pytest.approx((ship.x, 0), abs=0.1)
    return abs(np.arctan2(hull[8], hull[0]))


def test_a_carrier_swings_round_on_the_spot_where_the_rules_turn_it_at_once(playback):
    meshes = ModelMeshes()
    headings = [heading(playback, meshes, tick) for tick in range(900, 1440, 12)]
    assert sorted((headings[0], headings[-1])) == pytest.approx((0, pi), abs=0.01)
    assert np.abs(np.diff(headings)).max() < 0.2


def test_a_tank_swings_round_for_a_second_after_it_turns():
    studio, history = Studio(), History()
    tank = studio.thing("battle_tank", facing=-1.0)
    for tick in range(1, 400):
        sample = tick, tank.id, tank.model.index, 0, tank.x, tank.y, pi * (tick >= 300), 0, 1
        history.append([], [] if tick % SAMPLE_TICKS else [sample])

    def yaws(tick):
        moment = replace(studio.moment([tank], tick=tick), history=history)
        return [abs(it.yaw) for it in swings_in(moment, [figure_of(moment, tank)]).values()]

    assert yaws(330) == pytest.approx([pi / 2])
    assert not yaws(365)
