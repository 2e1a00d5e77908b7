from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image

from flight.terrain.image_library import own_folder
from viewer.editor.relief.mesh import Mesh, Orbit
from viewer.editor.relief.painting import BACKGROUND, paint
from viewer.editor.relief.screen import ReliefScreen

SIZE = 200, 150


def ridge():
    """From north to south, with one face to the west and one to the east."""
    return Mesh(np.tile(60.0 - np.abs(np.linspace(-20, 20, 96)), (96, 1)), 1.0, 100.0)


def test_each_square_has_two_triangles_and_each_vertex_a_normal():
    mesh = ridge()
    assert mesh.triangles().shape == (18_050, 3)
    assert np.linalg.norm(mesh.normals, axis=2) == pytest.approx(np.ones((96, 96)))
    assert mesh.normals[50, 10, 0] < 0 < mesh.normals[50, 85, 0]


def test_leaving_out_the_squares_that_are_not_in_view_changes_no_pixel(monkeypatch):
    mesh, close = ridge(), Orbit(zoom=5.0)
    assert len(mesh.squares_in_view(Orbit(zoom=0.8).project(mesh.points, SIZE), SIZE)) == 95 * 95
    assert len(mesh.squares_in_view(close.project(mesh.points, SIZE), SIZE)) < 95 * 95 / 4
    culled, in_view = paint(mesh, close, SIZE), mesh.squares_in_view
    monkeypatch.setattr(mesh, "squares_in_view", lambda at, _: in_view(at + 1e4, (1e5, 1e5)))
    whole = paint(mesh, close, SIZE)
    gaps = pygame.surfarray.array3d(culled).astype(int) - pygame.surfarray.array3d(whole)
    assert np.abs(gaps).max() <= 4  # Neighbours may round a shared edge differently.


def test_the_slope_that_faces_the_sun_is_the_brighter():
    picture = paint(ridge(), Orbit(0.0, 1.4), SIZE)
    west, east = (sum(picture.get_at((x, 70))[:3]) for x in (75, 125))
    assert west > east + 20 > sum(BACKGROUND) + 40


def test_the_relief_turns_and_zooms_and_its_line_is_dragged(app, user):
    own_folder().mkdir(parents=True)
    rows = np.repeat(np.arange(96, dtype=np.uint8)[:, None], 96, axis=1)
    Image.fromarray(rows).save(own_folder() / "ramp.jat", "BMP")
    chosen = []
    app.window.push(screen := ReliefScreen(lambda *choice: chosen.append(choice)))
    user.press("end")
    view, first = screen.view, screen.view.orbit
    user.drag((1800, 100), (1740, 100))
    user.wheel((1800, 100), 1)
    assert view.orbit == replace(first, turn_rad=pytest.approx(first.turn_rad - 0.2), zoom=1.15)
    user.drag(view.line(48)[40], view.line(70)[40])
    assert view.row == pytest.approx(70, abs=1)
    user.choose("Use it")
    ((name, line),) = chosen
    assert (name, line.tolist()) == ("ramp", pytest.approx([view.row / 255 * 400] * 96))


def test_a_dropped_picture_becomes_the_ground_and_a_bad_one_does_not(editor, user, tmp_path):
    user.send(pygame.DROPFILE, file=str(editor.document.path))
    assert not user.widget("Use it").enabled
    Image.new("L", (96, 96), 51).save(tmp_path / "plain.png")
    user.send(pygame.DROPFILE, file=str(tmp_path / "plain.png"))
    user.choose("Use it")
    assert set(editor.state.draft.heights) == {80}
    tanks = [each for each in editor.state.preview.scene().things if each.model.type == "tank"]
    assert [each.y for each in tanks] == [80]


def test_a_map_tile_is_read_in_the_chosen_encoding(app, user, tmp_path):
    Image.new("RGB", (8, 8), (128, 80, 128)).save(tmp_path / "tile.png")
    chosen = []
    app.window.push(ReliefScreen(lambda _, line: chosen.extend(line)))
    user.send(pygame.DROPFILE, file=str(tmp_path / "tile.png"))
    user.choose("Encoding")
    assert user.widget("Encoding").value == "terrarium"
    user.choose("Use it")
    assert chosen == [80.5] * 8
