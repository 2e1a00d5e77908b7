import re
from collections import Counter
from math import pi
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame import Surface

from sim.setup.models import AIRPLANE_TYPES, THING_TYPES, WEAPON_TYPES, Model
from sim.units import BLUE, RED
from tests.support.solid import warm_solid_renderer
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X, Studio, sea
from viewer.camera.perspective import PerspectiveView, looking_at
from viewer.picture.figure import Figure, MovingParts, RunwayParts, Wear
from viewer.picture.picture import build_picture
from viewer.picture.things import figure_of
from viewer.solid.context import SolidContext
from viewer.solid.models import instances as column
from viewer.solid.models.figures import figure_rows
from viewer.solid.models.forests import Forests
from viewer.solid.models.library import ModelError, ModelLibrary
from viewer.solid.models.meshes import MeshLevel, ModelMeshes
from viewer.solid.models.motions import MOTIONS
from viewer.solid.models.primitives import volume
from viewer.solid.models.shadows import shadow_floors
from viewer.solid.region import region_of

STUDIO = Studio()
MODELS = STUDIO.catalogue.models
POSE = looking_at((MIDDLE_X + 20, LAND_Y + 25, 50), (MIDDLE_X, LAND_Y + 4, 0))
RAY = np.array([0.3, -1.0, -0.5])


@pytest.fixture(scope="module")
def meshes():
    return ModelMeshes()


@pytest.fixture(scope="module")
def assemblies(meshes):
    return {each: meshes.library.assembly(*meshes.size(each).path, False) for each in MODELS}


def solids_of(assembly):
    moving = [solid for joint in assembly.joints for solid in joint.solids]
    return [solid.triangles for solid in assembly.solids + moving if not solid.layer]


def is_closed(triangles):
    """Each edge is met once from either side."""
    corners = np.rint(triangles * 1e4 + 0.123).astype(int) @ (1, 1_000_003, 1_000_003**2)
    edges = list(zip(corners.flat, np.roll(corners, 1, axis=1).flat, strict=True))
    return Counter(edges) == Counter((end, start) for start, end in edges)


def context(moment, pose=POSE):
    view = PerspectiveView(pose, 1920, 1080)
    return SolidContext(None, view, build_picture(moment, region_of(view)), cull=False)


def rows_of(meshes, thing, ground=sea):
    pose = looking_at((thing.x, thing.y + 10, 60), (thing.x, thing.y, 0))
    ctx = context(STUDIO.moment([thing], ground), pose)
    return figure_rows(ctx, meshes, ctx.picture.figures, RAY)[0]


def test_every_model_has_its_own_closed_solids_of_about_its_size(meshes, assemblies):
    for model, assembly in assemblies.items():
        assert meshes.size(model).path == (model.type, model.name)
        solids = solids_of(assembly)
        assert all(is_closed(each) and volume(each) > 0 for each in solids), model.name
        points = np.concatenate(solids).reshape(-1, 3)
        extent = np.ptp(points, axis=0)
        assert extent[0] > 0.6 * model.length_m, model.name
        assert extent[1:].min() > 0.02 * model.length_m, model.name
        assert np.linalg.norm(points, axis=1).max() < meshes.size(model).radius_m, model.name
    assert not is_closed(solids[0][1:])


@pytest.mark.parametrize("type", [*THING_TYPES, *WEAPON_TYPES])
def test_an_unknown_sub_type_gets_its_types_first_model_at_its_own_size(meshes, type):
    first = next(model for model in MODELS if model.type == type)
    stranger = Model(999, type, "stranger")
    stranger.length_m, stranger.height_m = 2 * first.length_m, 2 * first.height_m
    size = meshes.size(stranger)
    assert size.path == (type, first.name)
    assert size.stretch[0] == pytest.approx(2)
    for level, wear in ((MeshLevel.STILL, Wear.CLEAN), (MeshLevel.COARSE, Wear.CLEAN)):
        body, joints = meshes.mesh(size.path, level, wear)
        numbers = np.array([body, *(each.mesh for each in joints)])
        assert any(len(meshes.store.clusters(numbers, each)[0]) for each in (0, 1))


def test_each_moving_part_moves(assemblies):
    store = STUDIO.catalogue.by_name["needle"]
    busy = MovingParts(1, 1, 1, 1, 1, 1, 2, 1, [2.5] * 3, 1, 1, 0.5, 1, True, [store] * 8)
    broken = RunwayParts(50.0, [])
    used = set()
    for model, assembly in assemblies.items():
        resting = Figure(model, 0, BLUE)
        working = resting._replace(parts=busy, fallen=1.0, clearance_m=9.0, airfield=broken)
        for joint in assembly.joints:
            motion = MOTIONS[joint.motion]
            assert motion(joint, working) != motion(joint, resting), (model.name, joint.motion)
            assert joint.solids or joint.motion == "pylon"
            used.add(joint.motion)
    assert used == set(MOTIONS)


def test_an_airplane_has_wheels_on_the_ground_and_a_pylon_for_each_store(assemblies):
    for model, assembly in assemblies.items():
        if model.type in AIRPLANE_TYPES:
            lowest = min(each[..., 1].min() for each in solids_of(assembly))
            assert lowest == pytest.approx(-model.height_m / 2, abs=0.05), model.name
        if model.type == "airplane":
            pylons = {joint.number for joint in assembly.joints if joint.motion == "pylon"}
            assert pylons >= set(range(len(model.loadout))), model.name


def test_a_deck_is_where_the_rules_have_it_with_a_well_for_the_elevator(assemblies):
    for model in (model for model in MODELS if model.type == "carrier"):
        field = STUDIO.thing(model.name, 0, 0).airfield
        solids = solids_of(assemblies[model])

        def top_at(x, solids=solids):
            boxes = [(each.min(axis=(0, 1)), each.max(axis=(0, 1))) for each in solids]
            return max(hi[1] for lo, hi in boxes if lo[0] < x < hi[0] and lo[2] < 0 < hi[2])

        for x in (field.wires_x[0], *field.catapults_x):
            assert top_at(x - MIDDLE_X) == pytest.approx(field.deck_y)
        for edge_m in (-14, 14):
            assert top_at(field.hangar_x - MIDDLE_X + edge_m) < field.deck_y - field.hangar_depth_m


@pytest.mark.parametrize(
    "state", [{"elevator": 0.5}, {"deflectors": [1.0, 0.0]}, {"caught_wire": 1, "hook_x": 950.0}]
)
def test_a_decks_parts_move(meshes, state):
    resting = rows_of(meshes, STUDIO.thing("fleet_carrier", 0, 0))
    working = rows_of(meshes, STUDIO.thing("fleet_carrier", 0, 0, **state))
    assert 0 < (resting != working).any(axis=1).sum() < 8


def test_a_jet_rolls_through_its_reversal_without_a_jump(meshes):
    def body(**pose):
        return rows_of(meshes, STUDIO.thing("kestrel", 0, 300, **pose))[0, :12].reshape(3, 4)

    inverted = body(angle=pi)
    assert body(facing=-1.0, roll=pi) == pytest.approx(inverted, abs=1e-5)
    assert abs(body(facing=-1.0, roll=pi / 2)[2, 1]) == pytest.approx(1)
    assert (inverted[1, 1], body(facing=-1.0)[1, 1]) == pytest.approx((-1, 1))


def test_a_shadow_falls_on_the_deck_and_beyond_it_on_the_sea():
    things = [STUDIO.thing("fleet_carrier", 0, 0)]
    things += [STUDIO.thing("kestrel", east_m, 30) for east_m in (0, 200)]
    picture = context(STUDIO.moment(things, sea)).picture
    floors = shadow_floors(picture.ground, picture.figures, RAY)
    assert floors.tolist() == [[0, column.ON_SEA], [24, column.ON_DECK], [0, column.ON_SEA]]


def test_woods_stand_on_the_land_and_leave_the_line_to_the_rules(meshes):
    ctx = context(STUDIO.moment([STUDIO.thing("oak", 10), STUDIO.thing("crag", 90)]))
    rows, _ = Forests(meshes).rows(ctx, ctx.picture.scenery, RAY)
    x, y, z = rows[:, column.POSITION].T.astype(float)
    assert x[np.abs(z) < 8].tolist() == [MIDDLE_X + 10, MIDDLE_X + 90]
    assert min((z > 100).sum(), (z < -100).sum()) > 100
    assert y == pytest.approx(ctx.picture.land.heights_at(x, z), abs=0.05)
    assert y.min() > 0


def test_sides_wear_and_ghosts_each_look_different(opengl):
    renderer, empty = warm_solid_renderer(), STUDIO.moment([])

    def pixels(moment, **options):
        surface = Surface((96, 54), 0, 32)
        renderer.draw(surface, moment, POSE, **options)
        return pygame.surfarray.array3d(surface).astype(int)

    def jet(side=BLUE, **state):
        return STUDIO.thing("kestrel", 0, LAND_Y + 8, side, **state)

    frames = [pixels(STUDIO.moment([each])) for each in (jet(), jet(RED), jet(health=0.5))]
    ghost, nothing = pixels(empty, ghosts=[figure_of(empty, jet())]), pixels(empty)
    assert len({frame.tobytes() for frame in (*frames, ghost, nothing)}) == 5
    assert np.abs(ghost - nothing).max() < 0.8 * np.abs(frames[0] - nothing).max()


def test_the_manuals_model_can_be_read(tmp_path, meshes):
    page = (Path(__file__).parents[3] / "docs/art.md").read_text("utf-8")
    (tmp_path / "car.toml").write_text(re.findall(r"(?s)```toml\n(.*?)```", page)[-1], "utf-8")
    library = ModelLibrary(tmp_path)
    library.tables["parts"] = meshes.library.tables["parts"]
    assert [joint.motion for joint in library.assembly("tank", "scout_car", False).joints] == [
        "aim"
    ]


@pytest.mark.parametrize("line", ["mauve box 0,0 1,1 1", "bark cube 0,0", "bark box 0,0", "use"])
def test_a_bad_line_is_named_with_its_model(tmp_path, line):
    (tmp_path / "bad.toml").write_text(f'[tree.elm]\nshapes = "{line}"', "utf-8")
    with pytest.raises(ModelError, match=f"^elm: .*{line}"):
        ModelLibrary(tmp_path).assembly("tree", "elm", False)


def test_what_is_behind_the_camera_is_not_built_unless_its_shadow_may_be_seen():
    places = {"battle_tank": (900, LAND_Y), "viper": (900, 400), "house": (0, LAND_Y)}
    moment = STUDIO.moment([STUDIO.thing(name, *place) for name, place in places.items()])
    westwards = looking_at((MIDDLE_X + 300, LAND_Y + 20, 0), (MIDDLE_X, LAND_Y, 0))
    figures = context(moment, westwards).picture.figures
    assert [figure.model.name for figure in figures] == ["viper", "house"]
