from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from PIL import Image

from flight.terrain.image_library import own_folder
from viewer.editor.relief.models import ReliefOrbit, ShadedMap, SolidRelief
from viewer.editor.relief.screen import ReliefScreen
from viewer.gfx.opengl import NoOpenGLError
from viewer.solid import open_renderer

SIZE = 200, 150


@pytest.fixture
def no_opengl(monkeypatch):
    monkeypatch.setattr("viewer.editor.relief.view.open_renderer", Mock(side_effect=NoOpenGLError))


@pytest.fixture(params=["opengl", "no_opengl"])
def either_way(request):
    request.getfixturevalue(request.param)
    return {"opengl": SolidRelief, "no_opengl": ShadedMap}[request.param]


def test_the_line_lies_on_the_land_that_is_drawn(either_way):
    heights_m = np.zeros((64, 96))
    heights_m[8:20, 10:40] = 120.0
    renderer = [open_renderer()] if either_way is SolidRelief else []
    model, orbit = either_way(*renderer, heights_m, 64 / 96), ReliefOrbit(tilt_rad=1.0)
    picture = model.paint(orbit, SIZE)

    def is_green(row, share):
        line = model.line(row / 63, orbit, SIZE)
        colour = picture.get_at(line[int(share * len(line))].astype(int).tolist())
        return colour.g > colour.b + 15

    assert [is_green(14, 0.26), is_green(14, 0.74), is_green(49, 0.26)] == [True, False, False]


def test_the_relief_turns_and_zooms_and_its_line_is_dragged(app, user, either_way):
    own_folder().mkdir(parents=True)
    rows = np.repeat(np.arange(96, dtype=np.uint8)[:, None], 96, axis=1)
    Image.fromarray(rows).save(own_folder() / "ramp.jat", "BMP")
    chosen = []
    app.window.push(screen := ReliefScreen(lambda *choice: chosen.append(choice)))
    user.press("end")
    view, first = screen.view, screen.view.orbit
    assert isinstance(view.model, either_way)
    user.drag((1800, 100), (1740, 100))
    user.wheel((1800, 100), 1)
    assert view.orbit == replace(first, turn_rad=pytest.approx(first.turn_rad - 0.2), zoom=1.15)
    user.drag(view.line(48)[40], view.line(70)[40])
    assert view.row == pytest.approx(70, abs=1)
    user.choose("Use it")
    ((name, line, relief),) = chosen
    assert relief.line == view.row / 95
    assert (name, line.tolist()) == ("ramp", pytest.approx([view.row / 255 * 400] * 96))


def test_a_dropped_picture_becomes_the_ground_and_a_bad_one_does_not(
    editor, user, tmp_path, no_opengl
):
    user.send(pygame.DROPFILE, file=str(editor.document.path))
    assert not user.widget("Use it").enabled
    Image.new("L", (96, 96), 51).save(tmp_path / "plain.png")
    user.send(pygame.DROPFILE, file=str(tmp_path / "plain.png"))
    user.choose("Use it")
    assert set(editor.state.draft.heights) == {80}
    assert set(editor.state.draft.mission(tmp_path).plan.relief.heights_m.ravel()) == {80}
    tanks = [each for each in editor.state.preview.scene().things if each.model.type == "tank"]
    assert [each.y for each in tanks] == [80]


def test_a_map_tile_is_read_in_the_chosen_encoding(app, user, tmp_path, no_opengl):
    Image.new("RGB", (8, 8), (128, 80, 128)).save(tmp_path / "tile.png")
    chosen = []
    app.window.push(ReliefScreen(lambda _, line, relief: chosen.extend(line)))
    user.send(pygame.DROPFILE, file=str(tmp_path / "tile.png"))
    user.choose("Encoding")
    assert user.widget("Encoding").value == "terrarium"
    user.choose("Use it")
    assert chosen == [80.5] * 8
