import pygame
import pytest
from pygame import Event

from sim.commands import DOWN, GUN, NEXT, UP, stick_of
from viewer.controls import DEFAULT_BINDINGS, Controls, key_title
from viewer.screens.quality import QUALITY_LEVELS, QualityController

pytestmark = pytest.mark.usefixtures("private_machine")


def keys(controls, *changes):
    """Each change is + or - and a scancode's name."""
    for change in changes:
        kind = pygame.KEYDOWN if change[0] == "+" else pygame.KEYUP
        controls.handle(Event(kind, scancode=getattr(pygame, f"KSCAN_{change[1:]}"), key=0))


def commands(controls, count):
    return [controls.command() for _ in range(count)]


@pytest.fixture
def controls():
    return Controls(DEFAULT_BINDINGS)


def test_a_key_with_several_names_goes_by_its_usual_one():
    keys = pygame.KSCAN_KP_0, pygame.KSCAN_PAUSE, pygame.KSCAN_LGUI
    assert [key_title(key) for key in keys] == ["Pad 0", "Pause", "L Gui"]


def test_a_tap_between_two_ticks_lasts_one_tick(controls):
    keys(controls, "+SPACE", "-SPACE")
    assert commands(controls, 2) == [GUN, 0]


def test_two_taps_between_two_ticks_are_two_presses(controls):
    keys(controls, "+Z", "-Z", "+Z")
    assert commands(controls, 4) == [NEXT, 0, NEXT, NEXT]


def test_a_button_is_held_until_the_last_of_its_keys_is_let_go(controls):
    keys(controls, "+UP", "+W", "-UP")
    assert commands(controls, 2) == [UP, UP]
    keys(controls, "-W")
    assert controls.command() == 0


@pytest.mark.parametrize(("inverted", "sign"), [(False, 1), (True, -1)])
def test_the_stick_is_proportional_past_its_dead_zone(inverted, sign):
    controls, pulls = Controls(DEFAULT_BINDINGS, inverted), []
    for travel in (-3000, -19000, -32768, 32767):
        axis = pygame.CONTROLLER_AXIS_LEFTY
        controls.handle(Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=travel))
        pulls.append(sign * stick_of(controls.command()))
    assert pulls == pytest.approx([0, 0.5, 1, -1], abs=0.04)


def test_a_trigger_is_a_button(controls):
    for travel, command in ((20000, GUN), (30000, GUN), (0, 0)):
        axis = pygame.CONTROLLER_AXIS_TRIGGERRIGHT
        controls.handle(Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=travel))
        assert controls.command() == command


def test_inverted_pitch_swaps_the_keys_and_what_prompts_call_them():
    controls = Controls(DEFAULT_BINDINGS, invert_pitch=True)
    keys(controls, "+UP")
    assert controls.command() == DOWN
    assert controls.captions(gamepad=False)["up"] == "Down"


def rungs(governor, costs_s, frames):
    """The rung on each frame, where `costs_s` is what a frame costs on each rung."""
    history = []
    for _ in range(frames):
        history.append(QUALITY_LEVELS.index(governor.quality))
        governor.observe(costs_s[history[-1]])
    return history


def test_quality_falls_until_the_frames_fit_and_returns_when_they_are_light():
    governor = QualityController()
    assert rungs(governor, [0.04, 0.03, 0.014, 0.009, 0.005], 600)[-500:] == [2] * 500
    assert rungs(governor, [0.005] * 5, 600)[-1] == 0


def test_quality_does_not_flicker_between_two_rungs():
    history = rungs(QualityController(), [0.02, 0.009, 0.005, 0.005, 0.005], 60 * 120)
    assert history.count(0) < 0.05 * len(history)


def test_one_slow_frame_lowers_nothing():
    governor = QualityController()
    for cost_s in [0.01] * 20 + [0.9] + [0.01] * 60:
        governor.observe(cost_s)
    assert governor.quality == QUALITY_LEVELS[0]
