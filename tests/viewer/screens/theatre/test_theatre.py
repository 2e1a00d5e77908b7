"""The theatre in a window with no display, worked by its keys and the mouse."""

import shutil
import tomllib
from pathlib import Path

import pygame
import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flight.files.cutfile import add_bookmark, cut_path, load_cut
from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from replay import open_recording, verify
from sim.events import Kind
from tests.support.disk import Disk, hold_open
from tests.support.flights import playback_of, record
from tests.support.xvfb import wait_for
from viewer.camera.follow import FollowCamera
from viewer.camera.rig import CameraMode
from viewer.camera.view import Camera
from viewer.film.footage import Footage
from viewer.film.recording_export import RecordingExport
from viewer.hud.places import middle_of
from viewer.screens.play import PlayScreen
from viewer.screens.theatre import Theatre, instant_replay, open_theatre, theatre_for
from viewer.screens.theatre.statistics import StatisticsPage
from viewer.ui.widgets import Dialog

MIDDLE = 900, 300


def on_ruler(theatre, tick, below=0):
    return theatre.bar.ruler.x_of(tick), theatre.bar.ruler.track_y + below


def world(theatre, driver):
    """The digests of the state that is shown, and the picture above the bar."""
    picture = driver.picture()
    theatre.playhead.seek(theatre.moment().scene.tick)
    return list(theatre.playhead.game.digests()), picture[: len(picture) // 2]


MOVES = [
    "j",
    "l",
    "k",
    "comma",
    "period",
    "left",
    "shift+right",
    "up",
    "down",
    "home",
    "end",
    "3",
    "8",
]


@settings(derandomize=True, max_examples=6, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    moves=st.lists(st.tuples(st.sampled_from(MOVES), st.floats(0, 0.25)), min_size=3, max_size=8)
)
def test_any_series_of_moves_ends_as_playing_straight_there_does(watch, driver, battle, moves):
    wanderer = watch(battle)
    for key, seconds in moves:
        driver.press(key)
        driver.run(seconds, frames=1)
    driver.press("k")
    wandered = world(wanderer, driver)

    straight = watch(battle)
    for _ in range(wanderer.transport.tick):
        straight.playhead.step()
    straight.transport.seek(wanderer.time)
    assert world(straight, driver) == wandered


def test_a_recording_looks_the_same_after_another_has_been_open(watch, driver, battle, sortie):
    seen = [world(watch(path, at_s=4.5), driver) for path in (battle, sortie, battle)]
    assert seen[0] == seen[2]
    assert seen[0][0] != seen[1][0] and seen[0][1] != seen[1][1]


def test_the_free_camera_drags_and_zooms_at_the_pointer_while_paused(watch, driver, battle):
    rig, unit = watch(battle, at_s=2).rig, driver.window.unit
    grabbed = rig.view.to_world(MIDDLE[0] * unit, MIDDLE[1] * unit)
    zoom = rig.view.camera.zoom
    driver.drag(MIDDLE, (700, 400), (300, 600))
    driver.wheel((300, 600), 3)
    driver.run(1)
    assert rig.mode is CameraMode.FREE
    assert rig.view.camera.zoom == pytest.approx(zoom * 1.22**3)
    assert rig.view.to_world(300 * unit, 600 * unit) == pytest.approx(grabbed, abs=0.01)


def test_a_click_follows_any_thing_even_a_missile(watch, driver, battle):
    theatre = watch(battle)
    models = theatre.playback.setup.catalogue.models
    shots = theatre.playback.history.events(0, theatre.playback.ticks, Kind.SHOT)
    fired = next(shot for shot in shots if models[shot["model"]].guided)
    theatre.transport.seek(fired["tick"] + 20)
    moment = theatre.moment()
    missile = moment.scene.find(int(fired["thing"]))
    theatre.rig.place(Camera(missile.x + 30, missile.y, 8.0))
    driver.picture()
    driver.click(middle_of(driver.window.canvas, theatre.rig.view, moment, missile))
    assert (theatre.rig.mode, theatre.rig.thing) == (CameraMode.FOLLOW, missile.id)


def test_every_seat_can_be_followed_and_exported(app, driver, folder, monkeypatch):
    orders = []
    monkeypatch.setattr(
        "viewer.screens.export.dialog.ExportProgress", lambda it: orders.append(it) or Dialog("")
    )
    open_theatre(app, record(folder / "three.a22", "dogfight", seconds=1, seats=3), seat=1)
    [theatre] = app.window.screens
    driver.press("k", "f")
    for seat, key in ((1, "g"), (2, "f"), (0, "c")):
        driver.run(0.5, frames=1)
        view = theatre.rig.view
        assert view.camera == FollowCamera(seat).at(theatre.moment(), view.width / view.height)
        driver.press(key)
    driver.press("g", "ctrl+e", "return", "escape")
    jet = theatre.moment().scene.seats[2].jet
    theatre.rig.follow(jet)
    driver.press("ctrl+e", "return")
    exported = [(it.seat, it.camera, it.follow) for it in orders]
    assert exported == [(1, "director", None), (1, "follow", jet)]


def test_ctrl_e_exports_the_free_camera_and_the_hud_as_they_are(watch, driver, sortie, monkeypatch):
    orders = []
    monkeypatch.setattr(
        "viewer.screens.export.dialog.ExportProgress", lambda it: orders.append(it) or Dialog("")
    )
    theatre = watch(sortie, at_s=2)
    theatre.rig.place(Camera(2500.0, 300.0, 1.5))
    driver.press("ctrl+e", "return", "escape", "h", "f2", "ctrl+e", "return")
    footage = Footage()
    bare, dressed = (RecordingExport(it, footage, None, None).clip() for it in orders)
    assert (bare.hud, bare.overlays, dressed.hud, dressed.overlays) == (
        False,
        (),
        True,
        ("trails",),
    )
    assert [(key.place, key.zoom) for key in bare.cut.keys] == [((2500.0, 300.0), 1.5)]


def test_an_edit_of_a_long_cut_parses_only_what_it_changes(watch, driver, sortie, monkeypatch):
    keys = "".join(f"[[key]]  # {at}\nat = {at + 10}\n" for at in range(300))
    cut_path(sortie).write_text(keys)
    theatre, parsed = watch(sortie, at_s=2), []
    for module, name in ((tomllib, "loads"), (tomlkit, "parse")):
        parse = getattr(module, name)
        monkeypatch.setattr(module, name, lambda it, parse=parse: parsed.append(it) or parse(it))
    theatre.set_key()
    theatre.cut_editor.toggle_bookmark()
    assert parsed
    assert sum(map(len, parsed)) < 100
    assert cut_path(sortie).read_text().startswith(keys)
    assert len(load_cut(sortie).keys) == 301


def test_camera_keys_are_saved_dragged_and_undone(watch, driver, battle):
    theatre = watch(battle, at_s=2)
    driver.drag(MIDDLE, (500, 300))
    place = theatre.rig.view.camera.x, theatre.rig.view.camera.y
    driver.press("down", "n", "6", "f", "shift+n", "b")
    first, second = load_cut(battle).keys
    assert (first.tick, first.place, first.speed) == (120, pytest.approx(place, abs=0.1), 0.5)
    assert (second.follow, second.ease) == (theatre.moment().scene.seats[0].jet, False)

    driver.drag(on_ruler(theatre, 120, below=20), on_ruler(theatre, 200, below=20))
    assert load_cut(battle).keys[0].tick == pytest.approx(200, abs=1)
    driver.press("delete")
    assert load_cut(battle).keys == (second,)
    driver.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert (load_cut(battle).keys, load_cut(battle).bookmarks) == ((first, second), ())
    driver.press("ctrl+y")
    assert len(load_cut(battle).bookmarks) == 1


def test_a_cut_with_keys_plays_by_them_at_their_speed(watch, driver, battle):
    cut_path(battle).write_text("[[key]]\nat = 0\nx = 500\ny = 80\nspeed = 0.25")
    theatre = watch(battle)
    driver.press("l")
    driver.run(1, frames=2)
    assert (theatre.time, theatre.rig.view.camera.x) == (15, 500)


def test_a_mistyped_cut_is_told_kept_and_taken_up_once_mended(watch, driver, battle):
    cut_path(battle).write_text("[[bookmark]]\nat = 1\nnmae = 'mine'\n")
    theatre = watch(battle)
    driver.press("n", "i")
    assert "did you mean 'name'" in theatre.troubles()[0]
    assert cut_path(battle).read_text() == "[[bookmark]]\nat = 1\nnmae = 'mine'\n"
    cut_path(battle).write_text("[[bookmark]]\nat = 1\nname = 'mended'\n")
    driver.run(0.6)
    assert theatre.troubles() == []
    assert [mark.text for mark in theatre.cut_editor.bookmark_marks()] == ["mended"]


def test_the_event_list_jumps_to_the_moment_and_frames_the_thing(watch, driver, battle):
    theatre = watch(battle)
    driver.press("e")
    rows = theatre.events.rows
    index, entry = next((at, entry) for at, entry in enumerate(rows.items) if entry.thing)
    driver.click((rows.rect.centerx, rows.rect.top + (index + 0.5) * rows.row_height))
    assert (theatre.time, theatre.rig.mode, theatre.rig.thing) == (
        entry.mark.tick,
        CameraMode.FOLLOW,
        entry.thing,
    )


@pytest.mark.parametrize("key", ["f2", "f3", "f4", "f5", "f6", "m", "h"])
def test_each_overlay_toggles(watch, driver, battle, key):
    theatre = watch(battle, at_s=6)
    jet = theatre.moment().scene.jet(0)
    theatre.rig.place(Camera(jet.x, jet.y, 0.2))
    plain = driver.picture()
    driver.press(key)
    assert driver.picture() != plain
    driver.press(key)
    assert driver.picture() == plain


def test_a_row_of_the_debrief_page_goes_to_its_moment(watch, driver, battle):
    theatre = watch(battle)
    driver.press("p")
    page = driver.window.screens[-1]
    assert isinstance(page, StatisticsPage)
    driver.press("tab", "right", "tab", "home", "return")
    assert driver.window.screens == [theatre]
    assert theatre.time == page.stats.duels[0].tick + 1


def test_the_debrief_page_times_the_decision_and_not_the_recording(watch, driver, folder):
    golden = Path(__file__).parents[4] / "recordings/golden/lost-r2.a22"  # It is 0:23 long.
    watch(shutil.copy(golden, folder / golden.name))
    driver.press("p")
    driver.picture()
    assert driver.window.screens[-1].verdict == "Mission lost in 0:19"


def test_a_branch_stands_alone_and_matches_its_parent_up_to_the_fork(watch, driver, battle):
    watch(battle, at_s=3.5)
    driver.press("t")
    driver.run(2.2, frames=2)
    flying = driver.window.screens[-1]
    assert isinstance(flying, PlayScreen)
    driver.send(pygame.KEYDOWN, scancode=pygame.KSCAN_UP, mod=0, key=0)
    driver.run(1, frames=4)
    driver.window.pop()

    path = flying.flight.recorder.path
    assert len(theatre_for(flying.app, playback_of(path)).ghosts) == 1
    parent = playback_of(battle).playhead
    battle.unlink()
    assert verify(path, Angels22()).status == "ok"
    branch = playback_of(path).playhead
    assert branch.recording.header.parent == (parent.recording.header.id, battle.name, 210)
    for tick in (0, 100, 210, 260):
        parent.seek(tick)
        branch.seek(tick)
        assert (parent.game.digests() == branch.game.digests()) == (tick <= 210)


def test_backing_out_of_the_count_records_nothing(watch, driver, battle):
    theatre = watch(battle, at_s=3)
    driver.press("t", "escape")
    driver.run(3, frames=2)
    assert driver.window.screens == [theatre]
    assert list(battle.parent.glob("*.a22")) == [battle]


def test_a_ghost_is_drawn_where_its_jet_was(app, driver, battle):
    pictures = []
    for ghost in (None, playback_of(battle)):
        playback = playback_of(battle)
        for each in filter(None, (playback, ghost)):
            each.index_to(120)  # A busy machine would not get that far in two frames.
        app.window.push(theatre_for(app, playback, 2.0, ghost))
        driver.press("k", "tab")
        pictures.append(app.window.surface.copy())
    theatre = app.window.screens[-1]
    changed = pygame.mask.from_threshold(pictures[0], (0, 0, 0), (1, 1, 1), pictures[1])
    changed.invert()
    jet = theatre.moment().scene.jet(0)
    assert changed.centroid() == pytest.approx(theatre.rig.view.to_screen(jet.x, jet.y), abs=6)


def test_a_dropped_file_takes_the_theatres_place_unless_it_is_bad(watch, driver, battle, sortie):
    watch(battle)
    driver.send(pygame.DROPFILE, file=str(sortie))
    [theatre] = driver.window.screens
    assert theatre.playhead.recording.path == sortie
    driver.send(pygame.DROPFILE, file=__file__)
    assert [type(screen) for screen in driver.window.screens] == [Theatre, Dialog]


def test_an_instant_replay_shows_the_last_seconds_and_leaves_the_flight_alone(app, driver, folder):
    with Flight(load_mission("free-flight"), 1, folder / "live.a22") as flight:
        for _ in range(12 * 60):
            flight.step([0])
        digests = flight.game.digests()
        add_bookmark(flight.recorder.path, 700)
        instant_replay(app, flight)
        [theatre] = app.window.screens
        driver.press("k", "t")
        while theatre.time < theatre.transport.time:
            driver.run(0.1)
        assert (theatre.time, theatre.troubles()) == (2 * 60, [])
        assert [mark.tick for mark in theatre.cut_editor.bookmark_marks()] == [700]
        driver.press("escape")
        assert (app.window.screens, flight.game.digests()) == ([], digests)


def test_a_flight_of_no_ticks_can_be_watched_too(watch, driver, folder):
    theatre = watch(record(folder / "empty.a22", "free-flight", seconds=0))
    driver.press("e", "rightbracket", "leftbracket", "i", "o", "n", "u", "f", "v", "j", "l", "p")
    driver.run(0.1)
    assert driver.window.screens[-1].stats.kills == 0
    assert theatre.time == 0


def test_a_file_is_watched_as_it_grows_through_the_pilots_eyes(watch, driver, folder):
    def fly_on(ticks):
        fly_headless(flight, flight.tick + ticks)
        wait_for(lambda: open_recording(path).ticks == flight.tick, "the disk")

    path = folder / "live.a22"
    with Flight(load_mission("free-flight"), 1, path) as flight:
        fly_on(30)
        theatre = watch(path)
        fly_on(60)
        wait_for(lambda: driver.press("end") or theatre.time == 90, "the new end")
        driver.run(0.5, frames=1)
        driver.picture()
        view = theatre.rig.view
        assert view.camera == FollowCamera().at(flight.moment(90), view.width / view.height)
        assert theatre.troubles() == []


def test_a_cut_that_met_a_full_disk_is_saved_once_there_is_room(
    watch, driver, battle, tmp_path, monkeypatch
):
    disk, theatre = Disk(tmp_path, monkeypatch), watch(battle)
    disk.full = True
    driver.press("n")
    assert "no space left" in theatre.troubles()[0]
    disk.full = False
    driver.run(0.6, frames=1)
    assert (theatre.troubles(), len(load_cut(battle).keys)) == ([], 1)


@pytest.mark.parametrize("obstacle", ["held open", "full", "all full"])
def test_leaving_with_an_unsaved_cut_keeps_it_elsewhere_or_says_that_it_is_lost(
    app, watch, driver, battle, tmp_path, monkeypatch, obstacle
):
    monkeypatch.setattr(app, "warn", (heard := []).append)
    disk, theatre = Disk(tmp_path, monkeypatch), watch(battle)
    hold_open(cut_path(battle), monkeypatch)
    disk.full = obstacle != "held open"
    if obstacle == "all full":
        disk.spare_folder.rmdir()
    driver.press("n")
    theatre.window.pop()
    if obstacle == "all full":
        assert "are lost" in heard[0]
    else:
        spare = (disk.spare_folder if disk.full else battle.parent) / f"{battle.stem}-unsaved.a22"
        assert str(cut_path(spare)) in heard[0]
        assert load_cut(spare) == theatre.cut_store.value
