"""The triangles are read back from the vertex shader, so these test what is really drawn."""

import numpy as np
import pytest

from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.history import History
from flight.session.moment import Moment
from viewer.camera.perspective import PerspectiveView, looking_at
from viewer.gfx.opengl import RenderTarget, on_opengl_thread, opengl_context
from viewer.picture.picture import build_picture
from viewer.solid.region import region_of

X = 8192.0  # Where one page of the strip's texture ends and the next begins.
CRATERS = (X, 22, -4), (X + 30, 15, -2.5), (X - 70, 32, 6), (X + 120, 9, -1.5)


@pytest.fixture(scope="module")
def moments():
    """Before and after some bombs."""
    game = Angels22()
    game.start(load_mission("first-strike").setup(3), 3, 1, game.ruleset)
    before = Moment(0, game.scene(), History())
    for crater in CRATERS:
        game.world.terrain = game.world.terrain.cratered(*crater)
    return before, Moment(0, game.scene(), History())


@pytest.fixture(scope="module")
def triangles(opengl):
    from viewer.solid.air.uniforms import frame_uniforms
    from viewer.solid.context import SolidContext
    from viewer.solid.land.painter import LandPainter
    from viewer.solid.land.textures import LandTextures

    gl = on_opengl_thread(opengl_context)
    textures, painter = on_opengl_thread(lambda: (LandTextures(gl), LandPainter(gl)))

    def read(moment, eye, cull):
        view = PerspectiveView(looking_at(eye, (X, 50, 0)), 1920, 1080)
        ctx = SolidContext(gl, view, build_picture(moment, region_of(view)), cull)
        (target := RenderTarget(gl, (8, 8))).framebuffer.use()
        uniforms = gl.buffer(frame_uniforms(view, ctx.picture, fires=np.empty((0, 4))))
        uniforms.bind_to_uniform_block(0)
        textures.bind(ctx.picture.land)
        return painter.triangles(ctx), ctx.picture.land, target, uniforms

    return lambda moment, eye, cull=False: on_opengl_thread(lambda: read(moment, eye, cull))[:2]


def beside(moment):
    return X, moment.scene.terrain.height(X) + 40, 128


def line_of(corners):
    """The x and y of the vertices at z = 0, from west to east."""
    on_line = corners[np.abs(corners[..., 2]) < 0.01]
    return on_line[on_line[:, 0].argsort(), :2].T


def test_the_mesh_is_the_simulated_ground_after_craters_and_again_before_them(moments, triangles):
    before, after = moments
    x = np.arange(X - 300, X + 300, 0.7)
    grounds = []
    for moment in (before, after, before):
        grounds.append([moment.scene.terrain.height(each) for each in x])
        mesh = np.interp(x, *line_of(triangles(moment, beside(before))[0]))
        assert mesh == pytest.approx(grounds[-1], abs=0.005)
    assert np.abs(np.subtract(*grounds[:2])).max() > 10


def test_far_craters_are_within_two_pixels_of_the_simulated_ground(moments, triangles):
    after, x = moments[1], np.arange(X - 300, X + 300, 2.0)
    ground = [after.scene.terrain.height(each) for each in x]
    for distance_m in (500, 1000, 2000, 4000):
        mesh = np.interp(x, *line_of(triangles(after, (X, 200, distance_m))[0]))
        assert np.abs(mesh - ground).max() * 1483 / distance_m < 2


def test_near_the_eye_the_mesh_is_the_height_function_on_a_fine_grid(moments, triangles):
    corners, land = triangles(moments[1], (X, moments[1].scene.terrain.height(X) + 5, 0))
    points = corners.reshape(-1, 3)
    x, y, z = points[np.hypot(points[:, 0] - X, points[:, 2]) < 66].T
    assert y == pytest.approx(land.heights_at(x, z), abs=0.05)
    assert len(np.unique(x.round())) >= 65  # A point every 2 m.
    assert (np.hypot(corners[:, 0, 0] - X, corners[:, 0, 2]) < 500).sum() > 18_050


def test_levels_of_detail_meet_without_cracks(moments, triangles):
    corners, _ = triangles(moments[1], beside(moments[1]))
    corners = corners[np.abs(corners - (X, 0, 0)).max(axis=(1, 2)) < 1200]
    points, numbers = np.unique(corners.reshape(-1, 3).view("V24"), return_inverse=True)
    starts = numbers.reshape(-1, 3)
    ends = np.roll(starts, 1, axis=1)
    has_twin = np.isin(starts << 32 | ends, ends << 32 | starts)
    x, y, z = points.view(float).reshape(-1, 3)[starts[~has_twin]].T
    assert has_twin.sum() > 30_000
    assert not ((y > -20) & (np.maximum(abs(x - X), abs(z)) < 1000)).any()


def test_a_step_of_the_eye_moves_no_vertex_noticeably(moments, triangles):
    """At z = 96, patches of several levels are about to split."""
    meshes = []
    for nudge in (0.01, -0.01):
        points = triangles(moments[1], (X + nudge, 0, 96 + nudge))[0].reshape(-1, 3)
        points = points[np.hypot(points[:, 0] - X, points[:, 2] - 96) < 300]
        meshes.append({(round(x), round(z)): y for x, y, z in points.tolist()})
    old, new = meshes
    fresh = [(x, z) for x, z in new.keys() - old.keys() if np.hypot(x - X, z - 96) < 280]
    assert len(fresh) > 50
    assert max(abs(new[place] - old[place]) for place in new.keys() & old.keys()) < 0.02
    for x, z in fresh:
        cell = min(x & -x or 1 << 20, z & -z or 1 << 20)
        dx, dz = x % (2 * cell), z % (2 * cell)
        ends = [old.get((x + way * dx, z + way * dz)) for way in (-1, 1)]
        assert None in ends or new[x, z] == pytest.approx(np.mean(ends), abs=0.02)


def test_culling_leaves_out_most_of_the_mesh(moments, triangles):
    whole, culled = (triangles(moments[1], beside(moments[1]), cull)[0] for cull in (False, True))
    assert len(culled) < len(whole) / 2.5
