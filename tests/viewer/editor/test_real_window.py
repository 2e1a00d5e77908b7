"""`a22 edit` as a person meets it: a real window, real keys and a real mouse."""

import ctypes.util
import json
import struct
import tomllib

import pytest

from flight.session.playback import Playback
from replay import open_recording
from tests.support.command import a22
from tests.support.xvfb import desktop, wait_for

# Pixels of a 640×360 window.
GENERATE, GROUP_FIELD, SCRIPT_TEXT = (525, 191), (560, 103), (520, 200)
ISLAND_ON_THE_STRIP = 170, 333


@pytest.fixture
def screen(tmp_path):
    with desktop(tmp_path, size=(640, 360)) as started:
        yield started


def press_close_button(screen):
    """Sends the window what a window manager would. An older xdotool cannot."""
    x11, window = ctypes.CDLL(ctypes.util.find_library("X11")), int(screen.window)
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(screen.environment["DISPLAY"].encode()))
    kind, ask = (x11.XInternAtom(display, it, 0) for it in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message = struct.pack("iLiPLLil", 33, 0, 0, 0, window, kind, 32, ask).ljust(192, b"\0")
    x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
    x11.XCloseDisplay(display)


def test_a_mission_is_built_saved_flown_and_tweaked_in_flight(screen, tmp_path):
    path = tmp_path / "raid.toml"
    editor = screen.start("edit", path)
    screen.wait_for_title("editing raid.toml")
    screen.click(*GENERATE)
    screen.click(*ISLAND_ON_THE_STRIP)
    screen.press("2")
    for x in (240, 280):
        screen.click(x, 120)
    screen.press("1")
    screen.drag((220, 60), (300, 300))
    screen.click(*GROUP_FIELD)
    screen.xdotool("type", "armour")
    screen.press("Return", "6")
    screen.click(*SCRIPT_TEXT)
    screen.xdotool("type", "when armour destroyed")
    screen.press("ctrl+s")
    wait_for(path.exists, "the saved file")  # By now the field gets signs typed with Shift too.
    screen.xdotool("type", ": win")
    screen.press("ctrl+s")
    wait_for(lambda: ": win" in path.read_text(), "the whole rule")
    assert [each["group"] for each in tomllib.loads(path.read_text())["thing"]] == ["armour"] * 2

    screen.press("F5")
    screen.wait_for_title("flying raid.toml")
    screen.press("3")
    screen.click(300, 200)
    screen.press("2")
    screen.click(400, 200)
    screen.press("F5", "Return")
    screen.wait_for_title("editing raid.toml (unsaved)")
    press_close_button(screen)
    screen.wait_for_title("save the changes?")
    screen.press("Return")
    (flight,) = screen.recordings.glob("*.a22")
    assert screen.finish(editor) == (0, f"{flight}\n", "")

    assert a22("check", path).code == 0
    kept = tomllib.loads(path.read_text())["thing"][2]
    assert a22("verify", flight).code == 0
    recording = open_recording(flight)
    edits = [json.loads(it) for tick in range(recording.ticks) for it in recording.edits_at(tick)]
    assert "ground" in [edit["edit"] for edit in edits]
    assert {"edit": "add", "thing": kept} in edits
    things = Playback(recording).moment(recording.ticks).scene.things
    assert [each.model.type for each in things].count("tank") == 3


def test_unsaved_work_survives_a_kill(screen, tmp_path):
    path = tmp_path / "raid.toml"
    editor = screen.start("edit", path)
    screen.wait_for_title("editing raid.toml")
    screen.press("2")
    screen.click(240, 120)
    wait_for(lambda: list(tmp_path.glob("unsaved/*.json")), "the autosave")
    editor.kill()
    editor.wait()

    editor = screen.start("edit", path)
    screen.wait_for_title("unsaved work was found")
    screen.press("Return", "ctrl+s", "Escape")
    assert screen.finish(editor) == (0, "", "")
    assert "light_tank" in path.read_text()
    assert not list(tmp_path.glob("unsaved/*"))
