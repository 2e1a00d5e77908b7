"""The film editor, driven by keys and the mouse."""

import shutil
from dataclasses import replace

import numpy as np
import pygame
import pytest

from flight.files.cutfile import cut_path
from tests.support.command import a22
from tools.portability import GOLDEN
from viewer.camera.view import Camera
from viewer.film.film import Aspect, ClipTransition
from viewer.film.film_reader import load_film
from viewer.screens.film_editor.screen import FilmEditor
from viewer.screens.library.screen import LibraryScreen
from viewer.source.protocol import SAMPLE_RATE
from viewer.ui.widgets import Dialog

BY_HAND = """# My film
title = "Two passes"  # For the club

# The first
[[clips]]
recording = "sortie.a22"
from = 1
to   = "0:03"  # Tight

# The second
[[clips]]
recording = "sortie.a22"
from = 3
to = 4
speed = 0.5

# The third
[[clips]]
recording = "sortie.a22"
from = 4
to = 6
"""


@pytest.fixture
def path(sortie):
    (path := sortie.with_name("mine.film.toml")).write_text(BY_HAND)
    return path


@pytest.fixture
def edit(app, monkeypatch):
    """Opens a film with its flights replayed. Nothing is drawn unless a test asks."""
    monkeypatch.setattr(app.window, "_draw", lambda: None)

    def edit(path):
        app.navigator.film(path)
        editor = app.window.screens[-1]
        while editor.flights.busy(editor.session.film.clips, editor.session.index):
            editor.flights.work(editor.session.film.clips, editor.session.index, 60.0)
        return editor

    return edit


def ranges(path):
    return [(clip.start, clip.end) for clip in load_film(path).clips]


def widget(editor, label):
    return next(it for it in editor.inspector.panel.widgets if getattr(it, "label", "") == label)


def test_marked_ranges_of_two_flights_make_one_film(app, edit, watch, driver, sortie, battle):
    theatre = watch(sortie, at_s=1)
    theatre.rig.place(Camera(2500.0, 300.0, 1.5))
    driver.press("i", "shift+right", "o", "ctrl+a", "ctrl+f", "a")
    editor, chooser = app.window.screens[1:]
    while chooser._unread:
        chooser.update(0.0)
    driver.type("battle")
    driver.press("return", "k", "h", "right", "ctrl+a", "ctrl+f")
    assert app.window.screens == [theatre, editor]
    first, second = load_film(path := sortie.with_name("sortie.film.toml")).clips
    assert (first.recording, first.hud, first.keys[0].place) == (sortie, False, (2500, 300))
    assert (second.recording, second.hud, editor.session.index) == (battle, True, 1)
    assert ranges(path) == [(60, 120), (120, 480)]
    driver.press("ctrl+z")
    assert ranges(path) == [(60, 120)]


def test_keys_edit_the_clips_and_undo_restores_the_file_to_the_letter(edit, driver, path):
    edit(path)
    driver.press("shift+right", "s")
    assert ranges(path) == [(60, 120), (120, 180), (180, 240), (240, 360)]
    driver.press("pagedown", "d", "ctrl+right", "shift+right", "o")
    assert ranges(path) == [(60, 120), (120, 180), (180, 240), (240, 360), (180, 210)]
    driver.press("pageup", "shift+right", "i", "home", "delete")
    assert (edited := ranges(path)) == [(120, 180), (180, 240), (300, 360), (180, 210)]
    assert all(comment in path.read_text() for comment in ("# The first", "# Tight", "the club"))
    driver.press(*["ctrl+z"] * 6)
    assert path.read_text() == BY_HAND
    driver.press(*["ctrl+y"] * 6)
    assert ranges(path) == edited


def test_a_dragged_clip_takes_its_comments_along(edit, driver, path):
    gestures = edit(path).strip.gestures
    driver.drag(gestures.box_of(0).center, gestures.box_of(1).move(-30, 0).midright)
    assert ranges(path) == [(180, 240), (60, 180), (240, 360)]
    top, first, second, third = BY_HAND.split("\n\n")
    assert path.read_text() == "\n\n".join([top, second, first, third])


def test_a_trim_follows_the_mouse_within_the_recording_and_esc_drops_it(edit, driver, path):
    editor = edit(path)
    gestures = editor.strip.gestures
    box = gestures.box_of(1).inflate(-8, 0)
    driver.drag(box.midleft, box.center, (box.left - box.width / 2, box.centery))
    assert ranges(path)[1] == (pytest.approx(150, abs=1), 240)
    box = gestures.box_of(2).inflate(-8, 0)
    driver.drag(box.midright, (box.right + 2 * box.width, box.centery))
    assert ranges(path)[2] == (240, 420)
    driver.press("ctrl+z", "ctrl+z")
    point = gestures.box_of(0).move(-4, 0).midright
    driver.send(pygame.MOUSEBUTTONDOWN, pos=driver._pixels(point), button=1)
    driver.move((point[0] - 200, point[1]), held=True)
    assert editor.session.film.clips[0].end < 180
    driver.press("escape")
    assert (editor.session.film, path.read_text()) == (load_film(path), BY_HAND)


def test_a_trim_snaps_to_an_event_unless_snapping_is_off(edit, driver, path):
    path.write_text("[[clips]]\nrecording = 'sortie.a22'\nfrom = 0\nto = 7\n")
    editor = edit(path)
    [launch], ends = editor.marks()[0], []
    for _ in range(2):
        x, y = editor.strip.gestures.box_of(0).midright
        driver.drag((x - 4, y), (editor.bar.ruler.x_of(launch.tick + 2.5) - 4, y))
        ends.append(ranges(path)[0][1] - launch.tick)
        driver.press("ctrl+z", "n")
    assert ends == [0, pytest.approx(2.5, abs=1)]


def test_a_thumbnail_is_of_its_own_clip_and_is_made_once(app, edit, path):
    editor = edit(path)
    thumbnails, (first, _, third) = editor.strip.thumbnails, editor.session.film.clips
    assert thumbnails.near(first, 120, 60, (32, 18)) is None
    assert (thumbnails.work(), thumbnails.work()) == (True, False)
    assert thumbnails.near(first, 130, 60, (32, 18))
    assert not thumbnails.wanted
    assert thumbnails.near(third, 250, 200, (32, 18)) is None


def test_a_caption_that_is_typed_does_not_wait_for_a_moment_past_its_clip(edit, driver, path):
    path.write_text(BY_HAND.replace("speed = 0.5", "caption_at = 5"))
    edit(path)
    driver.press("pagedown", "c")
    driver.type("Now")
    driver.press("return")
    clip = load_film(path).clips[1]
    assert (clip.caption, clip.caption_at) == ("Now", None)


def test_a_film_follows_a_flight_that_is_renamed_in_the_library(app, driver, path):
    app.window.push(LibraryScreen(app))
    driver.run(0.3)
    driver.type("sortie")
    driver.press("down", "f2")
    driver.type("s")
    driver.press("return")
    assert path.read_text() == BY_HAND.replace("sortie.a22", "sorties.a22")


def test_the_panel_edits_the_clip_and_typing_is_one_step(edit, driver, path):
    editor = edit(path)
    driver.press("pagedown", "c")
    for letter in "Ägan #2":
        driver.type(letter)
    driver.press("return")
    for label in ("Speed", "Camera", "Opens with", "HUD"):
        driver.click(widget(editor, label).rect.move(-30, 0).midright)
    clip = load_film(path).clips[1]
    assert (clip.caption, clip.speed, clip.camera, clip.hud) == ("Ägan #2", 0.75, "follow", False)
    assert clip.transition is ClipTransition.DISSOLVE
    driver.press(*["ctrl+z"] * 5)
    assert path.read_text() == BY_HAND
    driver.press("t")
    driver.type("?")
    driver.press("ctrl+z", "t")
    driver.type("!")
    driver.send(pygame.QUIT)
    assert 'title = "Two passes!"  # For the club' in path.read_text()


def test_aiming_a_clip_in_the_theatre_changes_only_that_clip(app, edit, driver, path, sortie):
    editor = edit(path)
    before = load_film(path).clips
    driver.press("pagedown", "return", "escape")
    assert path.read_text() == BY_HAND
    driver.press("return")
    app.window.screens[-1].rig.place(Camera(2500.0, 300.0, 1.5))
    driver.press("n", "shift+right", "n", "escape")
    after = load_film(path).clips
    assert {key.tick: key.place for key in after[1].cut.keys} == {
        180: (2500, 300),
        240: (2500, 300),
    }
    assert (after[0], replace(after[1], keys=(), camera=None), after[2]) == before
    assert app.window.screens == [editor]
    assert not cut_path(sortie).exists()


def test_the_preview_is_the_exported_frame_in_the_films_shape(
    app, edit, driver, path, monkeypatch, tmp_path
):
    orders = []
    monkeypatch.setattr(
        "viewer.screens.export.film_dialog.ExportProgress",
        lambda it: orders.append(it) or Dialog(""),
    )
    editor = edit(path)
    driver.press("v", "shift+right")
    editor.draw(app.window.canvas)
    seen = editor.preview.picture
    assert (load_film(path).aspect, seen.width * 16) == (Aspect.UPRIGHT, seen.height * 9)
    still, size = tmp_path / "still.png", f"{seen.width}x{seen.height}"
    assert a22("export", path, "-o", still, "--from", "1", "--size", size).code == 0
    assert pygame.image.tobytes(pygame.image.load(still), "RGB") == pygame.image.tobytes(
        seen, "RGB"
    )
    driver.press("ctrl+e", "return")
    assert [(it.out.name, it.size) for it in orders] == [("mine_upright.mp4", (1080, 1920))]


def test_dropped_music_is_heard_for_as_long_as_the_film_plays(app, edit, driver, path, monkeypatch):
    blocks = []
    edit(path)
    monkeypatch.setattr(app.speakers, "play_samples", lambda block, _: blocks.append(block))

    def heard():
        blocks.clear()
        driver.press("home", "space")
        driver.run(0.5, frames=5)
        driver.press("k")
        return np.hstack(blocks)

    plain = heard()
    driver.send(pygame.DROPFILE, file=__file__)
    assert "is not an audio file" in app.window.screens[-1].message
    driver.press("escape")
    driver.send(pygame.DROPFILE, file=shutil.copy(GOLDEN / "two-passes.ogg", path.parent))
    assert 'music = "two-passes.ogg"' in path.read_text()
    assert plain.shape == (2, SAMPLE_RATE // 2)
    assert np.abs(heard() - plain).max() > 0.05
    driver.press("m")
    assert app.window.screens[-1].files.selected == "two-passes.ogg"


def test_a_missing_recording_is_named_and_its_clips_are_kept(app, edit, driver, path, sortie):
    moved = sortie.rename(sortie.with_name("moved.a22"))
    editor = edit(path)
    editor.draw(app.window.canvas)
    assert editor.flights.problem(editor.session.clip).startswith("sortie.a22: ")
    driver.press("d")
    assert [clip.recording for clip in load_film(path).clips] == [sortie] * 4
    driver.click(widget(editor, "Find it…").rect.center)
    driver.press("return")
    assert [clip.recording for clip in load_film(path).clips] == [moved] * 4
    driver.press("ctrl+z")
    moved.rename(sortie)
    driver.run(2.0, frames=2)
    assert editor.flights.problem(editor.session.clip) is None


def test_a_file_edited_by_hand_is_loaded_and_a_faulty_one_is_not_overwritten(
    app, edit, driver, path
):
    editor = edit(path)
    path.write_text(BY_HAND.replace("to = 6", "to = 5.5"))
    driver.run(0.5, frames=1)
    assert editor.transport.length == 330
    path.write_text(faulty := BY_HAND.replace("speed", "sped"))
    driver.press("d")
    assert "mine.film.toml:15" in editor.session.store.troubles()[0]
    app.film.close()
    assert path.read_text() == faulty
    assert len(ranges(path.with_name("mine-unsaved.film.toml"))) == 4


def test_the_library_lists_renames_opens_and_starts_films(app, edit, driver, path):
    app.window.push(library := LibraryScreen(app))
    while library._unread:
        library.update(0.0)
    driver.type("two passes")
    assert [(it.name, it.mission, it.seconds) for it in library.rows.items] == [
        ("mine", "Two passes · 3 clips", 6)
    ]
    driver.press("f2")
    driver.type("r")
    driver.press("return", "return")
    editor = app.window.screens[-1]
    assert isinstance(editor, FilmEditor)
    assert (editor.path.name, len(editor.session.film.clips)) == ("miner.film.toml", 3)
    driver.press("escape")
    next(it for it in library.widgets if getattr(it, "label", "") == "New film").on_press()
    driver.press(
        "s", "d", "delete", "i", "o", "return", "ctrl+right", "pagedown", "space", "ctrl+e"
    )
    app.window.screens[-1].draw(app.window.canvas)
    assert not path.with_name("film-1.film.toml").exists()
    driver.press("v")
    assert load_film(path.with_name("film-1.film.toml")).aspect is Aspect.UPRIGHT
