from itertools import combinations

import numpy as np
import pygame
import pytest

from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.setup.models import CLIMATES
from tools.bench.gallery._coast import LAND_X, SEA_X, SHORE_X, coast
from tools.bench.gallery._studio import MIDDLE_X, sea
from viewer.camera.view import Camera, View
from viewer.flat.context import PaintContext
from viewer.flat.ground.terrain import draw_terrain
from viewer.flat.renderer import region_of
from viewer.picture.detail import DETAILS, FULL, LOW
from viewer.picture.picture import build_picture

COAST = Camera(SHORE_X, 90, 2.0)


def level(staging, height_m, **weather):
    return staging.studio.moment([], lambda _: height_m, **weather)


def colour_at(picture, view, x, y):
    column, row = view.to_screen(float(x), float(y))
    return picture[int(row), int(column)]


def test_the_rock_is_trimmed_to_the_ground_and_never_stretched(staging, photo):
    camera = Camera(MIDDLE_X, 0, 6.0)
    low, view = photo(level(staging, 30), camera, detail=DETAILS[-1])
    high, _ = photo(level(staging, 75), camera, detail=DETAILS[-1])
    under_both = int(view.to_screen(0.0, 15.0)[1])
    assert (low[under_both:] == high[under_both:]).all()
    assert (low[:under_both] != high[:under_both]).any()
    assert len(np.unique(low[under_both:, 240], axis=0)) > 20


@pytest.mark.parametrize("height_m", [LOWEST_GROUND_M + 5, HIGHEST_GROUND_M])
def test_the_rock_has_layers_at_the_lowest_and_the_highest_ground(staging, photo, height_m):
    picture, _ = photo(
        level(staging, height_m), Camera(MIDDLE_X, height_m - 70, 10.0), detail=DETAILS[-1]
    )
    assert np.ptp(picture[:, 240, 0]) > 15


def test_the_rock_does_not_repeat_along_the_map(staging, photo):
    moment = level(staging, 200)
    rocks = np.array(
        [photo(moment, Camera(x, 100, 6.0), (160, 90))[0] for x in range(0, 16384, 512)]
    )
    assert min(np.abs(rocks[period:] - rocks[:-period]).mean() for period in range(1, 17)) > 3


def test_the_cover_is_sand_then_grass_then_snow_by_height(staging, photo):
    def cover(height_m):
        picture, view = photo(level(staging, height_m), Camera(MIDDLE_X, height_m, 20.0))
        return colour_at(picture, view, MIDDLE_X, height_m - 1.1)

    sand, grass, snow = cover(2), cover(80), cover(500)
    assert sand[0] > sand[1] > sand[2] + 30
    assert grass[1] > grass[0] + 30
    assert snow.min() > 215


def test_a_crater_shows_the_rock_that_lay_there_under_a_burnt_edge(staging, photo):
    moment, camera = level(staging, 60), Camera(MIDDLE_X, 50, 16.0)
    before, view = photo(moment, camera)
    moment.scene.terrain = moment.scene.terrain.cratered(MIDDLE_X, 20.0, -8.0)
    after, _ = photo(moment, camera)

    def both(y):
        return [colour_at(picture, view, MIDDLE_X, y) for picture in (before, after)]

    assert np.abs(np.subtract(*both(34))).max() <= 2
    assert both(43.6)[1].sum() < 0.5 * both(43.6)[0].sum()
    assert both(50)[1][2] > both(50)[1][0]  # The distance shows through the hole.


def test_a_crater_below_sea_level_floods(staging, photo):
    moment = level(staging, 6)
    moment.scene.terrain = moment.scene.terrain.cratered(MIDDLE_X, 20.0, -8.0)
    picture, view = photo(moment, Camera(MIDDLE_X, 0, 16.0))
    red, _, blue = colour_at(picture, view, MIDDLE_X, -5)
    assert blue > red + 80


def test_the_side_of_a_hill_that_faces_the_sun_is_the_brighter(staging, photo):
    def sides(hour):
        moment = staging.studio.moment(
            [], lambda east_m: max(120 - 0.8 * abs(east_m), 20), hour=hour
        )
        picture, view = photo(moment, Camera(MIDDLE_X, 100, 16.0))
        return [colour_at(picture, view, MIDDLE_X + east_m, 94.2).sum() for east_m in (-30, 30)]

    assert sides(8.0)[0] > sides(8.0)[1] + 20
    assert sides(16.0)[1] > sides(16.0)[0] + 20


def test_water_lies_over_a_submarine_without_hiding_it(staging, photo):
    def pictures(y):
        camera, boat = Camera(MIDDLE_X, y, 10.0), staging.studio.thing("hunter_sub", 0, y)
        return [
            photo(staging.studio.moment(things, sea), camera)[0][135, 240]
            for things in ([], [boat])
        ]

    (water, submerged), (_, dry) = pictures(-35.0), pictures(60.0)
    assert np.abs(submerged - water).sum() > 10
    assert submerged[2] - submerged[0] > dry[2] - dry[0] + 15


def test_a_slow_pan_changes_the_picture_evenly(staging, photo):
    moment = staging.studio.moment([], coast, cloud=0.0)
    steps = [Camera(LAND_X + 0.12 * step, 40 + 0.06 * step, 4.0) for step in range(20)]
    pictures = np.array([photo(moment, camera)[0] for camera in steps])
    changes = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert 0 < changes.max() < 1.6 * changes.min()


def test_zooming_has_no_sudden_step(staging, photo):
    moment = staging.studio.moment([], coast)
    zooms = np.geomspace(0.08, 20, 180)
    pictures = np.array([photo(moment, Camera(SHORE_X, 20, zoom), (160, 90))[0] for zoom in zooms])
    changes = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert (changes[1:-1] < 0.15 + 0.85 * (changes[:-2] + changes[2:])).all()


def test_each_climate_hour_and_weather_has_its_own_look(staging, photo):
    moments = [staging.landscape(climate) for climate in CLIMATES]
    moments += [staging.landscape(hour=hour) for hour in (6.0, 18.7, 23.0)]
    moments += [staging.landscape(**{dial: 1.0}) for dial in ("rain", "snow", "fog", "storm")]
    pictures = [photo(moment, COAST)[0] for moment in moments]
    assert min(np.abs(a - b).mean() for a, b in combinations(pictures, 2)) > 2


def test_the_moon_shines_at_night_but_not_through_a_mountain(staging, photo):
    camera = Camera(MIDDLE_X, 60, 3.0)
    assert photo(level(staging, 20, hour=0.0, cloud=0.0), camera)[0].min(axis=2).max() > 220
    assert photo(level(staging, 500, hour=0.0, cloud=0.0), camera)[0].min(axis=2).max() < 150


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (97, 55), (271, 481), (2000, 40)])
@pytest.mark.parametrize("detail", DETAILS, ids=lambda detail: detail.name)
def test_every_pixel_is_painted_at_any_size_place_and_zoom(staging, size, detail):
    moment = staging.landscape(hour=22.0, rain=0.2, snow=0.2)
    cameras = [COAST, Camera(SEA_X, -40, 40.0), Camera(LAND_X, -3000, 1.0), Camera(-9e4, 2e4, 0.02)]
    for camera in [*cameras, Camera(LAND_X, 2000, 20.0), Camera(SEA_X, 0, 0.08)]:
        pictures = []
        for stale in ("black", "magenta"):
            surface = pygame.Surface(size, 0, 32)
            surface.fill(stale)
            staging.renderer.draw(surface, moment, camera, detail=detail)
            pictures.append(pygame.image.tobytes(surface, "RGB"))
        assert pictures[0] == pictures[1]


def test_a_surface_with_alpha_or_inside_another_gets_the_same_opaque_picture(staging):
    moment = staging.landscape(hour=18.0, rain=0.3)
    plain, with_alpha = (
        pygame.Surface((320, 180), 0, 32),
        pygame.Surface((320, 180), pygame.SRCALPHA),
    )
    inside = pygame.Surface((400, 300), 0, 32).subsurface(31, 17, 320, 180)
    for surface in (plain, with_alpha, inside):
        staging.renderer.draw(surface, moment, COAST)
    expected = pygame.surfarray.array3d(plain).astype(int)
    assert (pygame.surfarray.array3d(inside) == expected).all()
    assert np.abs(pygame.surfarray.array3d(with_alpha) - expected).max() <= 3
    assert pygame.surfarray.array_alpha(with_alpha).min() >= 250


@pytest.mark.parametrize("width", [480, 481])
def test_nothing_shows_through_the_face_of_a_cliff(staging, width):
    moment = staging.studio.moment([], lambda east_m: 300 if abs(east_m) < 90 else 20)
    for x in MIDDLE_X + np.arange(4):
        surface, view = pygame.Surface((width, 270), 0, 32), View(Camera(x, 150, 2.0), width, 270)
        surface.fill("magenta")
        picture = build_picture(moment, region_of(view))
        ctx = PaintContext(surface, view, picture, staging.renderer.textures)
        draw_terrain(ctx)
        red, green, blue = pygame.surfarray.array3d(surface).astype(int).T
        under = np.arange(270)[:, None] >= ctx.ground_rows
        assert (np.minimum(red, blue) - green)[under].max() < 30


@pytest.mark.parametrize("detail", [FULL, LOW], ids=lambda detail: detail.name)
@pytest.mark.parametrize("size", [(321, 181), (960, 541)], ids=str)
def test_the_compiled_brush_paints_the_same_rock(
    compiled_brushes, staging, size, detail, monkeypatch
):
    view = View(Camera(SHORE_X + 90, 40, 2.0), *size)
    picture = build_picture(staging.landscape("desert"), region_of(view), detail)
    painted = []
    for brushes in (compiled_brushes, None):
        monkeypatch.setattr("viewer.gfx.compiled.brushes", brushes)
        surface = pygame.Surface(size, 0, 32)
        draw_terrain(PaintContext(surface, view, picture, staging.renderer.textures))
        painted.append(pygame.surfarray.array3d(surface).astype(int))
    assert painted[1].any(axis=2).mean() > 0.2
    assert np.abs(painted[0] - painted[1]).max() <= 1
