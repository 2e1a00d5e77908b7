"""No work is lost without a question."""

import os

import pygame
import pytest

from flight.editing.document import Document, autosaves_of
from flight.files.folders import missions_folder
from tests.support.disk import Disk
from viewer.editor.chooser import EditorChooser
from viewer.editor.saving import autosave_folder
from viewer.editor.screen import Editor
from viewer.screens.missions import MissionSelect
from viewer.screens.navigator import Backdrop


class Blank(Backdrop):
    def draw(self, canvas):
        pass


def place_a_tank(user):
    user.press("2")
    user.click(user.at(600))


def test_with_nothing_unsaved_the_window_just_closes(editor, user):
    user.send(pygame.WINDOWCLOSE)
    assert not user.window.screens


@pytest.mark.parametrize(("answer", "tanks"), [("Save", 2), ("Discard", 1)])
def test_closing_the_window_in_flight_asks_about_the_tweaks(editor, user, answer, tanks):
    user.press("f5")
    place_a_tank(user)
    user.send(pygame.WINDOWCLOSE)
    user.choose("Stay")
    assert user.top is editor
    user.send(pygame.WINDOWCLOSE)
    user.choose(answer)
    assert not user.window.screens
    assert editor.document.path.read_text().count("light_tank") == tanks
    assert editor.document.autosave.read() is None


def test_a_signal_in_flight_leaves_both_the_work_and_the_tweaks_to_be_restored(editor, user):
    place_a_tank(user)
    user.press("f5")
    place_a_tank(user)
    user.kill()
    assert len(editor.document.autosave.read().entities) == 5


@pytest.mark.parametrize(("answer", "kept"), [("Keep", True), ("Discard", False)])
def test_tweaks_are_kept_only_if_wanted(editor, user, answer, kept):
    user.press("f5")
    place_a_tank(user)
    user.press("f5")
    user.choose(answer)
    assert (user.top, editor.document.unsaved) == (editor, kept)


def test_a_file_that_has_changed_meanwhile_is_not_overwritten_unasked(editor, user):
    place_a_tank(user)
    editor.document.path.write_text("# Theirs.")
    user.press("ctrl+s", "return")
    assert editor.document.path.read_text() == "# Theirs."
    assert editor.document.unsaved


def test_a_map_saved_from_the_menu_can_be_flown_from_the_menu(app, user):
    backdrop = Blank()
    app.window.push(EditorChooser(app, backdrop))
    user.press("return", "ctrl+s")
    user.type("~mine")
    user.press("return")
    (missions_folder() / "broken.toml").write_text("seat = 1")
    app.window.push(MissionSelect(app, backdrop))
    user.press("end")
    assert user.top.widgets[0].selected.name == "~mine"


def test_saving_under_an_impossible_name_says_so_and_offers_no_overwriting(editor, user):
    user.press("ctrl+shift+s")
    user.type("x" * 300)
    user.press("return")
    assert user.top.title == "The mission was not saved"


def test_copies_left_by_several_editors_are_offered_in_turn(app, user, tmp_path):
    for age, title in enumerate(("Older", "Old", "New")):
        crashed = Document(None, tmp_path, autosave_folder())
        crashed.write_autosave(crashed.draft.with_setting("title", value=title))
        os.utime(crashed.autosave.path, (age, age))
    app.window.push(editor := Editor(app, Document(None, tmp_path, autosave_folder())))
    user.choose("Discard it")
    user.choose("Restore it")
    assert editor.document.draft.get("title") == "Old"
    editor.document.save(tmp_path / "old.toml")
    assert [each.read().get("title") for each in autosaves_of(None, autosave_folder())] == ["Older"]


@pytest.mark.parametrize("file_time", [1, 3])
def test_a_copy_that_is_older_than_its_file_says_so(editor, app, user, file_time):
    place_a_tank(user)
    user.kill()
    os.utime(editor.document.autosave.path, (2, 2))
    os.utime(path := editor.document.path, (file_time, file_time))
    app.window.push(Editor(app, Document(path, path.parent, autosave_folder())))
    assert ("has changed since" in user.top.message) == (file_time == 3)


@pytest.mark.parametrize(("key", "words"), [("ctrl+s", "Nothing is saved"), ("r", "F7 watches")])
def test_a_key_that_does_nothing_in_flight_says_so(editor, user, monkeypatch, key, words):
    monkeypatch.setattr(user.window, "notify", (notices := []).append)
    user.press("f5", key)
    assert words in notices[-1]


@pytest.mark.parametrize("room", ["returns", "elsewhere", "nowhere"])
def test_after_a_full_disk_the_work_is_said_to_be_kept_only_if_it_is(
    editor, user, tmp_path, monkeypatch, room
):
    disk, heard = Disk(tmp_path, monkeypatch), []
    monkeypatch.setattr(editor.state.app, "warn", heard.append)
    disk.full = True
    place_a_tank(user)
    user.run(3, frames=3)
    assert ["would not survive" in warning for warning in heard] == [True]
    disk.full = room != "returns"
    if room == "nowhere":
        disk.spare_folder.rmdir()
    user.kill()
    if room == "returns":
        assert "is kept" in heard[-1] and len(editor.document.autosave.read().entities) == 4
    elif room == "elsewhere":
        spare = disk.spare_folder / "raid-unsaved.toml"
        assert str(spare) in heard[-1] and spare.read_text().count("light_tank") == 2
    else:
        assert "is lost" in heard[-1]


def test_a_playtest_that_can_be_saved_nowhere_does_not_close_the_editor(
    editor, user, tmp_path, monkeypatch
):
    disk = Disk(tmp_path, monkeypatch)
    disk.spare_folder.rmdir()
    user.press("f5")
    flight, disk.full = user.top.flight, True
    place_a_tank(user)
    user.press("f5")
    user.choose("Keep")
    assert (user.top, editor.document.unsaved) == (editor, True)
    disk.full = False
    flight.close()
