import pygame
import pytest

from flight.editing.draft import Role
from flight.session.playback import Playback
from replay import open_recording
from sim.setup.models import Weapon
from tests.support.command import a22
from viewer.ui.widgets import RadioGroup

TANK, TRUCK = 1, 2


def fields(editor, key):
    return editor.state.draft.entities[key].fields


def test_a_box_selects_a_drag_moves_and_one_undo_takes_it_back(editor, user):
    user.drag(user.at(450, 80), user.at(750, 0))
    assert editor.state.selection == {TANK, TRUCK}
    user.drag(user.at(500), user.at(550), user.at(600, 90))
    assert [fields(editor, key)["x"] for key in (TANK, TRUCK)] == pytest.approx([600, 800], abs=4)
    assert "y" not in fields(editor, TANK)
    user.press("ctrl+z")
    assert not editor.document.unsaved


def test_copies_are_made_and_the_delete_button_deletes(editor, user):
    user.click(user.at(500))
    user.move(user.at(900))
    user.press("ctrl+c", "ctrl+v")
    assert fields(editor, 3) == {**fields(editor, TANK), "x": pytest.approx(900, abs=4)}
    user.choose("Delete")
    assert list(editor.state.draft.entities) == [0, TANK, TRUCK]


def test_a_route_is_clicked_onto_the_map(editor, user):
    user.click(user.at(500))
    pygame.key.set_mods(pygame.KMOD_LCTRL)
    for x in (900, 600):
        user.click(user.at(x, 150))
    pygame.key.set_mods(0)
    assert fields(editor, TANK)["route"] == pytest.approx([900, 600], abs=4)


def test_saving_and_undoing_work_from_inside_a_field(editor, user):
    user.click(user.at(500))
    user.choose("Group")
    user.type("convoy")
    user.press("ctrl+s")
    assert 'group = "convoy"' in editor.document.path.read_text()
    user.press("ctrl+z")
    assert "group" not in fields(editor, TANK)


def test_the_palette_offers_every_model_that_can_be_placed(editor, user):
    user.press("2")
    categories = next(each for each in editor.panel.widgets if isinstance(each, RadioGroup))
    offered = []
    for _, category in categories.options:
        categories.on_change(category)
        offered += editor.tool.palette.items
    models = [each for each in editor.state.draft.catalogue.models if not isinstance(each, Weapon)]
    assert sorted(offered, key=lambda model: model.index) == models


def test_the_brushes_raise_ground_and_scatter_trees(editor, user):
    for tool in "34":
        user.press(tool)
        user.click(user.at(900))
    draft = editor.state.draft
    assert (draft.heights[450] > 20, draft.heights[100]) == (True, 20)
    trees = [fields(editor, key)["x"] for key in draft.keys(Role.SCENERY)]
    assert trees
    assert all(795 < x < 1005 for x in trees)


def test_an_area_is_dragged_out_and_a_fault_shows_as_it_is_typed(editor, user):
    user.press("6")
    user.drag(user.at(200), user.at(400))
    assert editor.state.draft.get("script").startswith("area zone1 from ")
    user.click(editor.tool.text.rect.center)
    user.type("when player in zone")
    assert [fault.line for fault in editor.state.preview.faults()] == [2]
    user.type("1: win")
    assert editor.state.preview.faults() == []


def test_a_rule_is_indented_until_a_line_is_left_empty(editor, user):
    user.press("6", "tab")
    for line in ("when time > 1:", "win", ""):
        user.type(line)
        user.press("return")
    assert editor.state.draft.get("script") == "when time > 1:\n    win\n\n"


def test_a_fault_stops_a_flight_and_can_be_gone_to(editor, user):
    user.click(user.at(700))
    user.choose("Orders")
    user.type("attack nobody")
    user.press("escape", "escape", "3", "f5")
    assert "nobody" in user.top.message
    user.choose("Show me")
    assert (editor.tool.title, editor.state.selection) == ("Select", {TRUCK})


def test_things_are_moved_and_removed_in_flight_and_the_recording_agrees(editor, user):
    user.press("f5")
    user.top.set_camera(editor.state.view.camera)
    user.drag(user.at(500), user.at(600))
    user.click(user.at(700))
    user.press("delete")
    user.run(0.1)
    user.press("f5", "return")
    assert list(editor.state.draft.entities) == [0, TANK]
    assert a22("verify", editor.last_flight).code == 0
    things = Playback(open_recording(editor.last_flight)).moment(99).scene.things
    (tank,) = (each for each in things if each.model.type in ("tank", "truck"))
    assert [tank.x, fields(editor, TANK)["x"]] == pytest.approx([600, 600], abs=4)


def test_the_hud_in_flight_hints_only_at_what_a_playtest_has(editor, user, app, monkeypatch):
    offered = set()
    monkeypatch.setattr(app.hud, "draw", lambda *_, keys, flashes: offered.update(keys))
    user.press("f5")
    assert "flare" in offered
    assert not offered & {"pause", "replay"}


def test_tab_lends_the_keys_to_the_panel_and_escape_takes_them_back(editor, user):
    user.press("2", "tab", "right")
    assert editor.tool.category == "Defences"
    user.press("tab", "right", "return")
    assert editor.tool.model is editor.tool.palette.items[1]
    user.press("escape")
    assert user.top is editor and editor.panel.focus is None


def test_the_wheel_scrolls_a_palette_that_overflows_but_not_past_its_end(editor, user):
    user.press("4")
    palette = next(each for each in editor.panel.widgets if each.scrolls)
    palette.items = list(palette.items) * 4
    user.wheel(palette.rect.center, -100)
    assert palette.cell(len(palette.items) - 1).bottom == pytest.approx(palette.rect.bottom)


def test_objectives_are_added_edited_and_removed(editor, user):
    user.press("7")
    for label in ("Add an objective", "Add an objective", "Hidden until the script shows it"):
        user.choose(label)
    assert [it.get("status") for it in editor.state.draft.get("objective")] == [None, "hidden"]
    user.choose("Remove this one")
    assert [it["name"] for it in editor.state.draft.get("objective")] == ["goal1"]
