"""Keys on other layouts, keys that the system has moved, and the ways of macOS."""

import sys

import pygame
import pytest

from sim.commands import RELEASE, UP
from viewer.controls import DEFAULT_BINDINGS, Controls, key_title
from viewer.ui import sdl
from viewer.ui.keyboard import chord_of, localise_keys
from viewer.ui.widgets import Button, Form, TextField
from viewer.ui.window import Screen

pytestmark = pytest.mark.usefixtures("private_machine")

# What SDL reports at each place, as X11 has these layouts. A space is a dead key.
LAYOUTS = {
    "us": "abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;'`,./",
    "de": "abcdefghijklmnopqrstuvwxzy1234567890ß ü+#öä ,.-",
    "fr": "qbcdefghijkl,noparstuvzxyw1234567890)= $*mù²;:!",
    "ru": "фисвуапршолдьтщзйкыегмцчня1234567890-=хъ\\жэёбю.",  # noqa: RUF001
    "dvorak": "axje.uidchtnmbrl'poygk,qf;1234567890[]/=\\s-`wvz",
}
PLACES = [*range(4, 40), *range(45, 50), *range(51, 57)]


@pytest.fixture
def layout(monkeypatch):
    """Switches layout, and gives a maker of presses by what is printed on the key."""

    def switch(name):
        printed = dict(zip(PLACES, LAYOUTS[name], strict=True))
        codes = {place: 1 << 30 if char == " " else ord(char) for place, char in printed.items()}
        monkeypatch.setattr("viewer.ui.sdl.keycode_at", codes.get)

        def key(char, mod=0):
            place = PLACES[LAYOUTS[name].index(char)]
            return pygame.Event(pygame.KEYDOWN, scancode=place, key=ord(char), mod=mod)

        return key

    return switch


@pytest.fixture
def field(window):
    window.push(form := Form([Button("Go", print), field := TextField("", "one two")]))
    form.focus = field
    return field


@pytest.mark.parametrize(
    ("name", "char", "mod", "chord"),
    [
        ("de", "z", pygame.KMOD_LCTRL, "Ctrl+Z"),
        ("fr", "z", pygame.KMOD_LGUI, "Ctrl+Z"),
        ("fr", "a", pygame.KMOD_LCTRL, "Ctrl+A"),
        ("ru", "м", pygame.KMOD_LCTRL, "Ctrl+V"),
        ("fr", "m", 0, "M"),
        ("fr", "z", 0, "W"),
        ("fr", "1", pygame.KMOD_LSHIFT, "1"),
        ("de", "+", 0, "="),
        ("de", "e", pygame.KMOD_LCTRL | pygame.KMOD_RALT, "Ctrl+Alt+E"),
        *(
            (name, char, pygame.KMOD_LSHIFT, "?")
            for name, char in zip(LAYOUTS, "/ß,7/", strict=True)
        ),
    ],
)
def test_a_press_is_named_by_its_letter(layout, name, char, mod, chord):
    assert chord_of(layout(name)(char, mod)) == chord


@pytest.mark.parametrize("name", ["us", "de", "fr", "dvorak"])
def test_every_shortcut_has_a_key_and_hints_name_that_key(layout, name):
    key = layout(name)
    for shortcut in "ABCDEFGHIJKLMNOPQRSTUVWXYZ[],.":
        assert chord_of(key(localise_keys(shortcut).lower())) == shortcut


@pytest.mark.parametrize(
    ("name", "hint"),
    [("ru", "A pan: W A S D; [ and ] (Ctrl+A)"), ("fr", "A pan: Z Q S D; $ and * (Ctrl+A)")],
)
def test_only_the_keys_in_a_hint_are_rewritten(layout, name, hint):
    layout(name)
    assert localise_keys("A pan: W A S D; [ and ] (Ctrl+A)") == hint


def test_flight_keys_keep_their_place_and_are_named_as_they_are_printed(layout):
    controls = Controls(DEFAULT_BINDINGS)
    controls.handle(layout("fr")("z"))
    assert controls.command() == UP
    assert (key_title(pygame.KSCAN_W), controls.captions(False)["next"]) == ("Z", "W")


def test_keypad_enter_releases_a_store_unless_it_is_bound_itself():
    enter = pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_KP_ENTER, key=0, mod=0)
    assert chord_of(enter) == "Enter"
    (controls := Controls(DEFAULT_BINDINGS)).handle(enter)
    assert controls.command() == RELEASE
    assert Controls({**DEFAULT_BINDINGS, "gun": (enter.scancode,)}).handle(enter) == "gun"


def test_esc_is_wherever_the_system_has_put_it(window, user):
    window.push(Form())
    user.send(pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE, key=pygame.K_CAPSLOCK)
    assert window.screens
    user.send(pygame.KEYDOWN, scancode=pygame.KSCAN_CAPSLOCK, key=pygame.K_ESCAPE)
    assert not window.screens


def test_a_field_selects_cuts_and_pastes_on_russian_keys(user, field, layout):
    key = layout("ru")
    user.press("ctrl+shift+left")
    user.send(pygame.KEYDOWN, **key("ч", pygame.KMOD_LCTRL).dict)
    user.press("home")
    user.send(pygame.KEYDOWN, **key("м", pygame.KMOD_LCTRL).dict)
    assert field.text == "twoone "


def test_text_input_is_on_only_in_a_field(window, user, field):
    active = sdl._SDL.SDL_IsTextInputActive
    assert not active()
    window.frame(0)
    assert active()
    user.press("tab")
    assert not active()


def test_a_letter_typed_before_text_input_is_on_arrives_once(user, field):
    for _ in range(2):
        user.send(pygame.KEYDOWN, scancode=pygame.KSCAN_S, unicode="s")
    assert field.text == "one twos"


def test_macos_has_its_own_full_screen_key_and_names_cmd(window, user, monkeypatch):
    window.push(Screen())
    monkeypatch.setattr(window, "set_fullscreen", (asked := []).append)
    monkeypatch.setattr(sys, "platform", "darwin")
    user.press("gui+f", "ctrl+gui+f")
    assert (asked, localise_keys("Ctrl+Z")) == ([True], "Cmd+Z")
