"""A mission, a cut and settings as the first release read and saved them must always open."""

import json

import pytest

from flight.files.cut import Bookmark, CameraKey, Cut
from flight.files.cutfile import load_cut
from flight.missions.mission import load_mission
from replay import open_recording
from tools.portability import GOLDEN
from viewer.controls import SCANCODES
from viewer.settings import SettingsFile

MISSION = GOLDEN / "proving-ground.toml"
FLIGHT = GOLDEN / "proving-ground-r1.a22"


def test_the_mission_still_makes_the_setup_that_it_was_flown_with():
    header = open_recording(FLIGHT).header
    then = json.loads(header.setup)
    now = json.loads(load_mission(MISSION).setup(header.seed, seats=header.seats))
    # The built-in catalogue may be tuned, but not the mission's own part of it.
    jets_then, jets_now = (setup.pop("catalogue")["airplane"] for setup in (then, now))
    assert (jets_now["trainer"], jets_now["wasp"]["health"]) == (jets_then["trainer"], 60)
    assert {key: now[key] for key in then} == then


def test_the_cut_still_reads_whole():
    assert load_cut(FLIGHT) == Cut(
        keys=(
            CameraKey(60, place=(2500.0, 40.5), zoom=2.0, speed=1.0, ease=False),
            CameraKey(900, follow=34, zoom=5.0, speed=0.25, ease=True),
            CameraKey(1110),
        ),
        bookmarks=(Bookmark(180, "Too low"), Bookmark(963)),
        in_tick=30,
        out_tick=2250,
    )


def test_the_settings_still_read_whole():
    settings = SettingsFile(GOLDEN / "settings.toml").load(pytest.fail)
    assert (settings.volume, settings.shake, settings.flashes) == (0.35, 0.5, 0.0)
    assert (settings.invert_pitch, settings.fullscreen, settings.adapt_quality) == (1, 1, 0)
    bound = {
        "up": "i up",
        "down": "k down",
        "faster": "l right",
        "slower": "j left",
        "gun": "lshift space",
        "release": "kp_0 x",
        "next": "f5 z",
        "flare": "semicolon c",
        "gear": "home g",
        "bookmark": "m b",
        "replay": "backspace r",
        "pause": "pause p",
    }
    for action, names in bound.items():
        assert settings.keys[action] == tuple(SCANCODES[name] for name in names.split())
