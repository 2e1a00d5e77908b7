"""The theatre in 3D, worked by its keys and the mouse."""

from math import dist

import pygame
import pytest

from flight.files.cutfile import load_cut
from viewer.camera.perspective import CameraPose, ViewKind
from viewer.camera.rig import CameraMode

MIDDLE = 900, 300


@pytest.fixture
def theatre(shared_solid_renderer, watch, battle):
    return watch(battle, 9.0)


def settled(theatre, driver):
    driver.run(1.0, frames=1)
    return theatre.rig.camera


def test_one_key_switches_views_at_the_same_moment_and_another_takes_each_camera(theatre, driver):
    flat, time = settled(theatre, driver), theatre.moment().time
    driver.press("y")
    assert isinstance(settled(theatre, driver), CameraPose)
    driver.press("y")
    assert (settled(theatre, driver), theatre.moment().time) == (flat, time)
    modes = []
    for _ in range(5):
        theatre.next_solid_camera()
        modes.append(theatre.rig.mode.camera)
    assert modes == ["chase", "cockpit", "flyby", "weapon", "orbit"]


def test_the_wait_for_the_first_3d_frame_is_announced_once(theatre, driver, monkeypatch):
    notices = []
    monkeypatch.setattr("viewer.ui.window.draw_notice", lambda _, words: notices.append(words))
    driver.press("y")
    settled(theatre, driver)
    assert notices == ["Preparing the 3D view…"]


def test_a_drag_orbits_the_jet_and_the_keys_fly_off_to_set_a_pose(theatre, driver, battle):
    driver.press("z")
    before, jet = settled(theatre, driver), theatre.moment().scene.jet(0)
    driver.drag(MIDDLE, (1200, 300))
    after = settled(theatre, driver)
    assert theatre.rig.mode is CameraMode.ORBIT
    assert 1.4 < after.yaw - before.yaw < 2  # The panels' share of the window changes it a little.
    assert dist(after.target, (jet.x, jet.y, 0)) < 5

    driver.send(pygame.KEYDOWN, scancode=pygame.KSCAN_W)
    driver.run(0.2, frames=1)
    driver.send(pygame.KEYUP, scancode=pygame.KSCAN_W)
    driver.press("n")
    free, (key,) = theatre.rig.camera, load_cut(battle).keys
    assert theatre.rig.mode is CameraMode.FREE
    assert after.axes[2] @ free.eye - after.axes[2] @ after.eye > 10
    assert key.pose.eye == pytest.approx(free.eye, abs=0.01)


@pytest.mark.parametrize("key", ["y", "z"])
def test_with_no_opengl_the_key_says_what_to_install(no_opengl, watch, driver, battle, app, key):
    theatre, warnings = watch(battle), []
    app.warn = warnings.append
    driver.press(key)
    assert theatre.rig.kind is ViewKind.FLAT
    assert "OpenGL 3.3: install" in warnings[0]
