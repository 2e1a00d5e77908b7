from pathlib import Path

import numpy as np
import pytest

from flight.files.cut import CameraKey, Cut
from flight.files.cutfile import load_cut
from replay import ReplayError
from sim.events import Kind
from tests.support.cameras import choose_camera
from tests.support.flights import playback_of
from tests.support.scripted import Actor, Scripted
from viewer.camera.director import Director
from viewer.camera.follow import FollowCamera
from viewer.camera.view import Camera, View


@pytest.fixture
def flight():
    return Scripted(10, [Actor(1, "kestrel", lambda t: (150 * t, 200), seat=0)])


def cameras(flight, keys, times):
    keyed = choose_camera(None, flight, Cut(tuple(keys)))
    return [keyed.at(flight.moment(time)) for time in times]


def test_the_path_runs_through_the_keys_without_stopping_or_overshooting(flight):
    places = {60: 0.0, 120: 100.0, 300: 1000.0, 360: 1000.0}
    keys = [CameraKey(tick, (x, 50.0)) for tick, x in places.items()]
    xs = np.array([camera.x for camera in cameras(flight, keys, range(420))])
    assert xs[list(places)].tolist() == list(places.values())
    assert (xs[0], xs[-1], xs.max()) == (0, 1000, 1000)
    assert xs[121] - xs[119] > 2
    assert abs(np.diff(xs, 2)).max() < 0.2


def test_a_cut_holds_the_key_before_until_its_own_tick(flight):
    keys = [CameraKey(0, (0.0, 0.0), zoom=1.0), CameraKey(100, (900.0, 0.0), zoom=8.0, ease=False)]
    assert cameras(flight, keys, [99.9, 100]) == [Camera(0, 0, 1), Camera(900, 0, 8)]


def test_a_key_can_follow_a_thing_or_hand_over_to_the_director(flight):
    keys = [CameraKey(100, follow=1, zoom=5.0), CameraKey(200)]
    early, late = cameras(flight, keys, [50, 400])
    assert early == FollowCamera(thing=1, zoom=5.0).at(flight.moment(50))
    assert late == Director(flight).at(flight.moment(400))


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)])
def test_the_overview_fills_the_frame_from_the_ground_to_the_jet(flight, size):
    camera = choose_camera("overview", flight, Cut()).at(flight.moment(300), size[0] / size[1])
    view = View(camera, *size)
    (column, row), ground_row = view.to_screen(750, 200), view.to_screen(750, 0)[1]
    assert 0.2 < column / view.width < 0.8 and 0.75 < ground_row / view.height < 0.9
    assert 0.15 < (ground_row - row) / view.height < 0.7
    assert camera.zoom < FollowCamera().at(flight.moment(300)).zoom * 0.7


@pytest.mark.parametrize(("name", "follow"), [("cut", None), ("overview", 1), ("drone", None)])
def test_a_camera_that_cannot_be_had_is_refused(flight, name, follow):
    with pytest.raises(ReplayError, match="camera"):
        choose_camera(name, flight, Cut(), follow=follow)


def test_the_samples_cut_still_fits_its_flight():
    sample = Path(__file__).parents[3] / "recordings/samples/first-strike.a22"
    playback, cut = playback_of(sample), load_cut(sample)
    keyed = choose_camera("cut", playback, cut)
    assert all(playback.moment(key.tick).scene.find(key.follow) for key in cut.keys if key.follow)
    playback.index_to(playback.ticks)
    events = playback.history.events(0, cut.out_tick, Kind.KILL, Kind.TRAP)
    assert len(events) > 5
    for tick, x, y in events[["tick", "x", "y"]].tolist():
        place = View(keyed.at(playback.moment(tick)), 1920, 1080).to_screen(x, y)
        assert place == (pytest.approx(960, abs=860), pytest.approx(540, abs=440))
