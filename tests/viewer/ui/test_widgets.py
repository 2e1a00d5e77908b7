import pygame
import pytest
from pygame import Event

from viewer.ui.devices import REPEAT, Devices, Intent, intent_of
from viewer.ui.widgets import Button, Choice, Dialog, Label, ListBox, Slider, TextField, Toggle
from viewer.ui.window import Screen

pytestmark = pytest.mark.usefixtures("private_machine")


@pytest.fixture
def show(window):
    def show(*widgets, buttons=(("OK", None), ("Cancel", None))):
        window.push(Screen())
        window.push(dialog := Dialog("Title", "Words", buttons, widgets))
        window.frame(0)
        return dialog

    return show


def pad(user, *names):
    for name in names:
        button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        user.send(pygame.CONTROLLERBUTTONDOWN, button=button)
        user.send(pygame.CONTROLLERBUTTONUP, button=button)


def test_arrows_move_the_focus_by_place_and_pass_over_what_is_disabled(show, user):
    first, off, last = Toggle("a", False), Toggle("b", False), Toggle("c", False)
    off.enabled = False
    dialog = show(Label("words"), first, off, last)
    visited = []
    for key in ("down", "down", "right", "right", "down", "up", "shift+tab"):
        user.press(key)
        visited.append(dialog.focus)
    ok, cancel = dialog.buttons
    assert visited == [last, ok, cancel, cancel, first, ok, last]


@pytest.mark.parametrize("device", ["keyboard", "gamepad", "mouse"])
def test_each_device_works_every_widget(show, user, window, device):
    done = []
    choice = Choice("Shape", [("Wide", 1), ("Tall", 2), ("Square", 3)], 1, done.append)
    slider, toggle = Slider("Volume", 0.5, done.append, step=0.5), Toggle("HUD", False, done.append)
    rows = ListBox(["x", "y"], on_open=done.append)
    dialog = show(choice, slider, toggle, rows, buttons=[("Go", lambda: done.append("go"))])
    if device == "keyboard":
        user.press("right", "down", "right", "down", "space")
        user.press("down", "down", "return", "down", "return")
    elif device == "gamepad":
        pad(user, "DPAD_RIGHT", "DPAD_DOWN", "DPAD_RIGHT", "DPAD_DOWN", "A")
        pad(user, "DPAD_DOWN", "DPAD_DOWN", "A", "DPAD_DOWN", "A")
    else:
        user.click(choice.rect.move(-30, 0).midright)
        user.drag(slider.rect.move(60, 0).center, (9000, 0))
        user.click(toggle.rect.center)
        for point in [rows.rect.move(0, 90).midtop] * 2 + [dialog.buttons[0].rect.center]:
            user.click(point)
    assert done == [2, 1.0, True, "y", "go"]
    assert dialog not in window.screens


def test_escape_closes_a_dialog_with_no_action(show, user, window):
    dialog = show(buttons=[("Delete", pytest.fail)])
    user.press("escape")
    assert dialog not in window.screens


def test_a_text_field_edits_at_its_caret_and_keeps_to_its_rules(show, user):
    field = TextField("Name", "ab", limit=5, allow=str.isalpha)
    show(field)
    user.press("left")
    user.type("é1ßxyz")
    assert field.text == "aéßxb"
    user.press("backspace", "home", "delete", "space")
    assert field.text == "éßb"


def test_a_gamepad_can_write_a_number(show, user):
    field = TextField("Seed", allow=str.isdigit)
    show(field)
    pad(user, "X", "DPAD_RIGHT", "DPAD_RIGHT", "X", "DPAD_LEFT", "X", "Y")
    assert field.text == "29"


def test_a_long_list_scrolls_to_its_selection_and_under_the_wheel(show, user):
    rows = ListBox(range(1000))
    show(rows)
    user.press("end")
    user.wheel(rows.rect.center, 10)
    user.click(rows.rect.move(0, -10).midbottom)
    assert rows.selected == 989
    rows.set_items([5, 989])
    assert rows.selected == 989


def test_an_empty_list_is_harmless(show, user):
    rows = ListBox([], on_open=pytest.fail, on_select=pytest.fail)
    show(rows, Button("a", pytest.fail))
    user.press("return", "end")
    user.click(rows.rect.move(0, 10).midtop)
    assert rows.selected is None


def test_a_held_stick_nudges_once_and_then_repeats_until_it_is_let_go():
    def meanings(now_s, *travels):
        axis = pygame.CONTROLLER_AXIS_LEFTY
        events = [Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=each) for each in travels]
        return list(filter(None, map(intent_of, devices.expand(events, now_s))))

    devices = Devices()
    assert meanings(0.0, 9000, 25000, 30000) == [Intent.DOWN]
    assert meanings(0.2) == []
    assert meanings(0.5) == [Intent.DOWN]
    assert meanings(1.0, 0) == []


def test_a_held_enter_key_does_not_press_again():
    assert intent_of(Event(REPEAT, scancode=pygame.KSCAN_RETURN, mod=0)) is None
