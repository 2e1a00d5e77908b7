"""The game's screens in a window with no display, where the test hands out the time."""

import pygame
import pytest

from flight.files.cutfile import load_cut
from flight.files.folders import list_recordings
from flight.missions.difficulty import difficulty_of
from flight.missions.mission import load_mission
from flight.session.live import Flight
from replay import open_recording
from sim import commands
from sim.phases import Phase
from tests.support.disk import Disk
from tests.support.driving import Driver
from viewer.launch import open_app
from viewer.screens.backdrop import DemoBattle
from viewer.screens.debriefing import Debriefing
from viewer.screens.flight_options import FlightOptions
from viewer.screens.missions import MissionSelect
from viewer.screens.pause import PauseMenu
from viewer.screens.play import PlayScreen, fly
from viewer.screens.theatre import Theatre
from viewer.screens.title import Title
from viewer.settings import Settings, SettingsFile, settings_path
from viewer.ui.widgets import Dialog

pytestmark = pytest.mark.usefixtures("private_machine")

WON_AT_ONCE = """
terrain = { length_m = 4000 }
seat = { model = "kestrel", x = 600, y = 300 }
script = 'when time >= 0: win "At once."'
"""


@pytest.fixture
def app():
    with open_app(size=(480, 270)) as app:
        yield app


@pytest.fixture
def user(app):
    return Driver(app.window)


def start(app, mission="free-flight"):
    fly(app, FlightOptions(load_mission(mission), seed=3))
    return app.window.screens[-1]


def top(app):
    return type(app.window.screens[-1])


def test_neither_frame_rate_nor_settings_change_a_flight(app, user):
    for frames, settings in ((4, Settings()), (31, Settings(volume=0, shake=0, flashes=0))):
        app.settings = settings
        start(app)
        user.press("space")
        user.run(0.99, frames)
        app.window.quit()
    first, second = map(open_recording, list_recordings())
    assert (first.ticks, first.digest) == (60, second.digest)
    assert [first.commands_at(tick)[0] for tick in (0, 1)] == [commands.GUN, 0]


def test_losing_focus_pauses_and_lets_go_of_the_keys(app, user):
    flight = start(app).flight
    user.send(pygame.KEYDOWN, scancode=pygame.KSCAN_UP, mod=0)
    user.run(0.1)
    user.send(pygame.WINDOWFOCUSLOST)
    paused_at = flight.tick
    assert top(app) is PauseMenu
    assert not app.window.frame(1.0)
    user.press("escape")
    user.run(0.1)
    assert flight.tick - paused_at == pytest.approx(6, abs=1)
    assert flight.scene().seats[0].command == 0


def test_a_key_held_as_the_flight_resumes_steers_but_never_fires(app, user):
    flight = start(app).flight
    user.press("escape")
    for key in (pygame.KSCAN_W, pygame.KSCAN_SPACE):  # Space chooses Resume.
        user.send(pygame.KEYDOWN, scancode=key, mod=0)
    user.run(0.01)
    assert flight.scene().seats[0].command == commands.UP


def test_closing_the_window_from_the_pause_menu_finishes_the_recording(app, user):
    start(app)
    user.run(0.2)
    user.press("p")
    user.send(pygame.QUIT)
    assert open_recording(*list_recordings()).complete


def test_a_bookmark_is_saved_beside_the_recording(app, user):
    flight = start(app).flight
    user.run(0.3)
    user.press("b")
    assert [mark.tick for mark in load_cut(*list_recordings()).bookmarks] == [flight.tick]


def test_an_instant_replay_leaves_the_flight_paused_where_it_was(app, user):
    flight = start(app).flight
    user.run(0.5)
    tick = flight.tick
    user.press("r")
    user.run(0.2)
    assert top(app) is Theatre
    user.press("escape")
    assert (top(app), flight.tick) == (PauseMenu, tick)


@pytest.mark.parametrize(("mission", "pours"), [("free-flight", True), ("first-strike", False)])
def test_the_mouse_pours_chunks_only_in_a_sandbox(app, user, mission, pours):
    flight = start(app, mission).flight
    user.run(0.1)
    tick = flight.tick
    user.click((900, 200))
    user.run(0.1)
    assert any(thing.model.type == "chunk" for thing in flight.scene().things) == pours
    assert bool(flight.recorder.recording.edits_at(tick)) == pours


def test_the_hangars_choices_reach_the_rules_as_commands(app, user, landed):
    app.window.push(PlayScreen(app, landed))
    user.run(0.05)
    before = [mount.weapon for mount in landed.scene().jet(0).airplane.pylons]
    user.press("right", "return")
    user.run(0.1)
    user.press("down", "right", "right", "left")
    user.run(0.2)
    jet = landed.scene().jet(0)
    before[1] = jet.model.stores[jet.model.stores.index(before[1]) + 1]
    assert [mount.weapon for mount in jet.airplane.pylons] == before
    user.press("up", "up", "return")
    user.run(0.1)
    assert landed.scene().jet(0).airplane.phase not in (Phase.DIALOG, Phase.LOADOUT)


def test_the_menus_lead_to_a_flight_as_it_was_set_up_and_to_flying_it_again(app, user):
    app.window.push(Title(app))
    user.press("return", "tab", "right", "down")
    user.press("right", "right", "down", "down", "right", "right", "down", "down")
    user.type("4x2")
    user.press("down", "return", "right", "return", "right", "escape", "left", "return")
    scene = app.window.screens[-1].flight.scene()
    jet = scene.jet(0)
    assert (scene.setup.seed, scene.setup.climate, jet.model.name) == (42, "desert", "shrike")
    assert jet.airplane.pylons[0].weapon is not jet.model.loadout[0]

    user.press("escape", "up", "up", "return")
    assert top(app) is Debriefing
    user.press("right", "right", "return")
    assert top(app) is PlayScreen
    first, second = (open_recording(path).header for path in list_recordings())
    assert (first.seed, first.setup) == (second.seed, second.setup)
    assert difficulty_of(first.setup) == app.settings.difficulty == "hard"


def test_winning_leads_to_the_debriefing_and_ticks_the_mission_off(app, user, tmp_path):
    app.window.push(MissionSelect(app, DemoBattle(app)))
    unticked = user.picture()
    (path := tmp_path / "first-strike.toml").write_text(WON_AT_ONCE)
    start(app, path)
    user.run(5, frames=5)
    assert app.window.screens[-1].heading == "Mission complete"
    assert open_recording(*list_recordings()).summary["outcome"] == "won"
    user.press("escape")
    assert top(app) is MissionSelect
    assert user.picture() != unticked


def test_only_a_won_campaign_mission_offers_the_next(app, user, tmp_path):
    path = tmp_path / "carrier-lesson.toml"
    for title, last in (("My own", None), ("Carrier Lesson", "First Strike")):
        path.write_text(f'title = "{title}"{WON_AT_ONCE}')
        start(app, path)
        user.run(5, frames=5)
        user.press("right", "right", "right", "return")
        assert (app.window.screens[-1].heading if app.window.screens else None) == last


def test_the_autopilot_flies_the_other_seats(app, user, tmp_path):
    flight = Flight(load_mission("free-flight"), 1, tmp_path / "two.a22", seats=2)
    app.window.push(PlayScreen(app, flight, seat=1))
    user.run(3, frames=2)
    given = [flight.recorder.recording.commands_at(tick) for tick in range(flight.tick)]
    assert [any(commands) for commands in zip(*given, strict=True)] == [True, False]


def test_a_key_bound_in_flight_works_at_once_and_is_saved(app, user):
    flight = start(app).flight
    user.press("escape", "down", "down", "return", "left", *["shift+tab"] * 9, "return", "k")
    user.press("escape", "escape", "k")
    user.run(0.01)
    assert flight.scene().seats[0].command == commands.GUN
    saved = SettingsFile(settings_path()).load(pytest.fail)
    assert (saved.volume, saved.keys["gun"][0]) == (0.75, pygame.KSCAN_K)


def test_a_dropped_file_opens_in_the_theatre_or_is_refused_in_a_dialog(app, user, tmp_path):
    start(app)
    user.run(0.2)
    user.send(pygame.DROPFILE, file=str(tmp_path / "missing.a22"))
    assert [type(screen) for screen in app.window.screens] == [PlayScreen, PauseMenu, Dialog]
    user.press("escape")
    user.send(pygame.DROPFILE, file=str(*list_recordings()))
    assert top(app) is Theatre


def test_a_folder_that_cannot_hold_recordings_gets_a_dialog(app, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path / "file" / "folder"))
    assert "cannot keep recordings" in start(app).message


@pytest.mark.parametrize("keys", [("up", "up", "return"), ("up", "return")], ids=["end", "quit"])
def test_a_flight_that_can_be_saved_nowhere_waits_until_there_is_room(
    app, user, tmp_path, monkeypatch, keys
):
    disk, flight = Disk(tmp_path, monkeypatch), start(app).flight
    disk.spare_folder.rmdir()
    disk.full = True
    user.run(0.2)
    user.press("escape", *keys, "escape")
    assert app.window.screens[-1].title == "The recording is not saved"
    disk.full = False
    user.press("return")
    assert [*map(type, app.window.screens)] in ([Debriefing], [])
    assert open_recording(flight.recorder.path).complete


def test_the_debriefing_finds_a_relocated_recording_with_its_bookmark(
    app, user, tmp_path, monkeypatch
):
    disk, flight = Disk(tmp_path, monkeypatch), start(app).flight
    disk.full = True
    user.run(0.2)
    user.press("b", "escape", "up", "up", "return", "return")
    assert flight.recorder.path.parent == disk.spare_folder
    assert app.window.screens[-1].playback.ticks == flight.tick
    assert [mark.tick for mark in load_cut(flight.recorder.path).bookmarks] == [flight.tick]
