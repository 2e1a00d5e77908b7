"""The 3D cameras, and camera keys that hold a pose."""

from math import cos, dist, radians
from pathlib import Path

import numpy as np
import pytest

from flight.files.cut import CameraKey, Cut, KeyPose
from flight.files.cutfile import load_cut
from replay import ReplayError
from sim.events import Kind
from tests.support.cameras import choose_camera
from tests.support.flights import playback_of
from viewer.camera.perspective import PerspectiveView, ViewKind, as_flat
from viewer.camera.solid.clearance import MIN_CLEARANCE_M
from viewer.picture.land import land_of

RECORDINGS = Path(__file__).parents[3] / "recordings"
BOMB_RUN = range(1380, 1700, 2)


@pytest.fixture(scope="module")
def strike():
    return playback_of(RECORDINGS / "golden/first-strike-r1.a22")


def poses(playback, name, times, *keys):
    camera = choose_camera(name, playback, Cut(keys), view=ViewKind.SOLID)
    return [camera.at(playback.moment(time)) for time in times]


def clearance_m(playback, time, pose):
    x, y, z = pose.eye
    ground = land_of(playback.moment(time)).heights_at(np.array([x]), np.array([z]))
    return y - max(ground[0], 0)


def off_centre(pose, thing):
    """0 in the middle of the picture, and 1 at its edge."""
    x, y = PerspectiveView(pose, 1920, 1080).to_screen(thing.x, thing.y)
    return max(abs(x / 960 - 1), abs(y / 540 - 1))


@pytest.mark.parametrize("name", ["follow", "chase", "flyby", "orbit"])
def test_a_camera_keeps_the_jet_in_view_from_above_the_ground_in_any_order(strike, name):
    times = [*BOMB_RUN[::16], 0, 130, 5728]
    forwards = poses(strike, name, times)
    limit = 0.8 if name == "follow" else 0.5  # It shares the picture with what the jet hits.
    for time, pose in zip(times, forwards, strict=True):
        assert off_centre(pose, strike.moment(time).scene.jet(0)) < limit
        assert clearance_m(strike, time, pose) >= MIN_CLEARANCE_M
    assert poses(strike, name, times[::-1]) == forwards[::-1]


def test_the_chase_camera_is_behind_the_jet_and_never_jerks(strike):
    path = poses(strike, "chase", BOMB_RUN)
    for time, pose in zip(BOMB_RUN, path, strict=True):
        jet = strike.moment(time).scene.jet(0)
        assert (jet.x - pose.eye[0]) * jet.facing > 20
    assert np.abs(np.diff([pose.eye for pose in path], 2, axis=0)).max() < 0.3


def test_the_cockpit_camera_sits_in_the_jet_and_looks_along_its_nose(strike):
    for time in range(300, 5400, 400):
        jet, (pose,) = strike.moment(time).scene.jet(0), poses(strike, "cockpit", [time])
        assert dist(pose.eye, (jet.x, jet.y, 0)) < jet.model.length_m / 2
        assert pose.axes[2] @ (np.cos(jet.angle), np.sin(jet.angle), 0) > cos(radians(6))


def test_the_weapon_camera_rides_a_bomb_to_its_crater(strike):
    strike.index_to(BOMB_RUN.stop)
    crater = strike.history.unpack(strike.history.events(0, BOMB_RUN.stop, Kind.CRATER))[0]
    (weapon,), (chase,) = (poses(strike, name, [crater.tick + 45]) for name in ("weapon", "chase"))
    assert off_centre(weapon, crater) < 0.6 < off_centre(chase, crater)


def test_an_orbit_of_a_fuel_tank_stays_outside_its_fireball(strike):
    moment = strike.moment(BOMB_RUN.start)
    tank = next(it for it in moment.scene.things if it.model.name == "fuel_tank")
    pose = choose_camera("orbit", strike, Cut(), follow=tank.id, view=ViewKind.SOLID).at(moment)
    assert dist(pose.eye, (tank.x, tank.y, 0)) > 2 * tank.model.burst_m


def test_the_path_passes_smoothly_through_each_keys_whole_pose(strike):
    held = {
        60: KeyPose((1000.0, 900.0, 300.0), (1200.0, 850.0, 0.0), 0.0, 40.0),
        180: KeyPose((1300.0, 950.0, -200.0), (1200.0, 800.0, 0.0), 25.0, 70.0),
        300: KeyPose((1500.0, 800.0, 100.0), (1900.0, 900.0, 0.0), -10.0, 20.0),
    }
    keys = [CameraKey(tick, pose=pose) for tick, pose in held.items()]
    path = poses(strike, "cut", range(0, 360, 3), *keys)
    for tick, key in held.items():
        pose = path[tick // 3]
        assert (*pose.eye, *pose.target) == pytest.approx((*key.eye, *key.look_at))
        assert (pose.roll, pose.fov_deg) == pytest.approx((radians(key.roll_deg), key.fov_deg))
    assert np.abs(np.diff([pose.eye for pose in path], 2, axis=0)).max() < 3
    assert np.abs(np.diff([pose.axes for pose in path], 2, axis=0)).max() < 0.05


def test_a_path_rises_over_a_hill_and_a_buried_key_comes_up_for_air(strike):
    xs = np.arange(0.0, strike.setup.terrain.length_m, 20.0)
    heights = land_of(strike.moment(0)).heights_at(xs, np.full_like(xs, -900))
    x, top = float(xs[heights.argmax()]), float(heights.max())
    assert top > 100
    keys = [
        CameraKey(tick, pose=KeyPose((x + east_m, y, -900.0), (x, 0.0, 0.0)))
        for tick, east_m, y in ((0, -900, 20.0), (200, 900, 20.0), (300, 0, -50.0))
    ]
    times = range(0, 310, 4)
    for time, pose in zip(times, poses(strike, "cut", times, *keys), strict=True):
        assert clearance_m(strike, time, pose) >= MIN_CLEARANCE_M - 1e-6


def test_a_flat_key_shows_the_same_place_in_3d_and_a_pose_in_the_flat_view(strike):
    (pose,) = poses(strike, "cut", [0], CameraKey(0, (2400.0, 300.0), zoom=2.0))
    flat = as_flat(pose)
    assert (flat.x, flat.y, flat.zoom) == pytest.approx((2400, 300, 2))
    key = CameraKey(0, pose=KeyPose((2000.0, 400.0, 500.0), (2400.0, 300.0, 0.0)))
    flat = choose_camera("cut", strike, Cut((key,))).at(strike.moment(0))
    assert (flat.x, flat.y) == pytest.approx((2400, 300))


def test_the_samples_flat_cut_can_be_filmed_in_3d():
    path = RECORDINGS / "samples/first-strike.a22"
    playback, keys = playback_of(path), load_cut(path).keys
    times = [key.tick + 20 for key in keys]
    for time, pose in zip(times, poses(playback, "cut", times, *keys), strict=True):
        assert clearance_m(playback, time, pose) >= MIN_CLEARANCE_M - 1e-6


def test_the_flat_view_refuses_a_3d_camera(strike):
    with pytest.raises(ReplayError, match="the cockpit camera needs --view 3d"):
        choose_camera("cockpit", strike, Cut())
