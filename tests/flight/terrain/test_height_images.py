import numpy as np
import png
import pytest
import tifffile
from PIL import Image

from flight.missions.mission import builtin_missions, load_mission
from flight.missions.terrain_fitting import heights_from_row, with_heights
from flight.session.live import Flight
from flight.session.playback import Playback
from flight.terrain.image_library import shipped_images
from flight.terrain.images import read_height_image
from flight.terrain.landscape import resampled
from flight.terrain.options import ColourChannel
from replay import ReplayError, open_recording
from sim.units import AIR, GROUND, SEA
from tests.support.command import a22


def write_png(path, rows, width, **options):
    with path.open("wb") as file:
        png.Writer(width, len(rows), **options).write(file, rows)
    return path


def printed(*arguments):
    code, out, err = a22("terrain", *arguments)
    assert (code, err) == (0, "")
    return [float(line) for line in out.splitlines()]


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize(
    ("depth", "planes"), [(1, 1), (2, 1), (4, 1), *((d, p) for d in (8, 16) for p in (1, 2, 3, 4))]
)
def test_every_kind_of_png_is_read_at_full_depth(tmp_path, depth, planes, interlace):
    samples = np.random.default_rng(depth).integers(0, 2**depth, (5, 9, planes))
    options = {"greyscale": planes < 3, "alpha": planes % 2 == 0, "interlace": interlace}
    rows = samples.reshape(5, -1).tolist()
    path = write_png(tmp_path / "a.png", rows, 9, bitdepth=depth, gamma=0.45, **options)
    blue = samples[2, :, 2 if planes > 2 else 0] / (2**depth - 1) * 1000
    assert printed(path, "--max-height", 1000, "--channel", "b") == pytest.approx(blue, abs=6e-4)


def test_a_palette_gives_its_colours_and_not_its_indexes(tmp_path):
    palette = [(255, 0, 0, 0), (51, 102, 0, 255)]
    path = write_png(tmp_path / "a.png", [[0, 1]], 2, bitdepth=1, palette=palette)
    assert printed(path, "--max-height", 100) == [100, 20]
    assert read_height_image(path, ColourChannel.GREEN).line(0, 100).tolist() == [0, 40]


@pytest.mark.parametrize("format", ["PNG", "BMP", "TGA", "JPEG", "TIFF"])
def test_the_format_is_told_by_content(tmp_path, format):
    Image.new("RGB", (96, 96), (102, 102, 102)).save(tmp_path / "map.jat", format)
    assert printed(tmp_path / "map.jat", "--max-height", 500) == [200] * 96


def test_a_16_bit_colour_tiff_keeps_its_low_byte(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", np.full((2, 5, 3), (1, 2, 3), np.uint16))
    assert printed(tmp_path / "a.tif", "--max-height", 65535, "--channel", "g") == [2] * 5


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "f4", "f8", ">i2"])
def test_elevation_grids_are_metres_as_they_stand(tmp_path, dtype):
    grid = np.array([[-20, 0, 120]] * 2, dtype)
    tifffile.imwrite(tmp_path / "a.tif", grid)
    np.save(tmp_path / "a.npy", grid)
    for name in ("a.tif", "a.npy"):
        assert printed(tmp_path / name, "--max-height", 7) == [-20, 0, 120]


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_white_is_high_whichever_way_a_tiff_counts(tmp_path, dtype):
    tifffile.imwrite(tmp_path / "a.tif", np.zeros((2, 2), dtype), photometric="miniswhite")
    assert printed(tmp_path / "a.tif") == [400, 400]


@pytest.mark.parametrize("mark", [np.nan, np.inf, -9999, -32768, -3.4e38, -77])
def test_cells_with_no_data_are_filled_with_a_notice(tmp_path, mark):
    grid = np.float32([[10, 20, 30], [10, mark, 30], [10, 20, 30]])
    tifffile.imwrite(tmp_path / "a.tif", grid, extratags=[(42113, "s", 0, "-77")])
    code, out, err = a22("terrain", tmp_path / "a.tif")
    assert (code, out.split()) == (0, ["10.000", "20.000", "30.000"])
    assert "filled 1 of 9 cells" in err


def test_a_wide_hole_is_filled_from_its_rim(tmp_path):
    grid = np.full((61, 75), np.nan)
    grid[:, 0], grid[:, -1] = 100, 200
    np.save(tmp_path / "a.npy", grid)
    line = read_height_image(tmp_path / "a.npy").line()
    assert line[1] == 100
    assert line[-2] == 200
    assert (np.diff(line) >= 0).all()


def test_bad_images_and_rows_are_refused_in_one_line(tmp_path):
    good = write_png(tmp_path / "good.png", [list(range(99))] * 4, 99).read_bytes()
    (tmp_path / "cut").write_bytes(good[:-30])
    (tmp_path / "flipped").write_bytes(good[:-14] + bytes([good[-14] ^ 1]) + good[-13:])
    (tmp_path / "words").write_text("Not a picture at all, however it is read.")
    (tmp_path / "tiff").write_bytes(b"II*\0" + bytes(range(40)))
    Image.new("1", (16_385, 1)).save(tmp_path / "wide", "PNG")
    np.save(tmp_path / "void.npy", np.full((2, 2), np.nan))
    np.save(tmp_path / "cube.npy", np.zeros((2, 2, 2)))
    np.save(tmp_path / "code.npy", np.array([[print]]))
    for name, cause, *options in (
        *((name, "damaged") for name in ("cut", "flipped", "tiff", "code.npy")),
        ("words", "not a PNG"),
        ("wide", "16,384"),
        ("void.npy", "no data"),
        ("cube.npy", "two dimensions"),
        ("missing", "cannot read"),
        ("good.png", "rows are 0 to 3", "--row", 4),
        ("good.png", "rows are 0 to 3", "--row", -1),
    ):
        code, out, err = a22("terrain", tmp_path / name, *options)
        assert (code, out, err.count("\n")) == (2, "", 1), name
        assert name in err
        assert cause in err


def test_resampling_is_smooth_and_passes_through_the_pixels_without_overshoot():
    line = np.array([0.0, 0.0, 100.0, 100.0, 30.0, 60.0])
    fine = resampled(line, 501)
    assert fine[::100] == pytest.approx(line)
    assert fine.min() >= 0
    assert fine.max() <= 100
    assert np.abs(np.diff(fine, 2)).max() < 0.1
    assert resampled(np.tile([0.0, 100.0], 2000), 500)[1:-1] == pytest.approx(50)


def test_ground_too_high_for_a_map_is_fitted_with_a_notice():
    notices = []
    heights = heights_from_row(np.array([3000.0, 4500.0]), 300, notices.append)
    assert 0 < heights[0] < 5
    assert heights[-1] == pytest.approx(600)
    assert "4,500 m" in notices[0]


@pytest.mark.parametrize("level_m", [0.0, 550.0])
def test_on_any_ground_ships_float_tanks_stand_dry_and_aircraft_are_aloft(level_m):
    for mission in builtin_missions():
        with Flight(with_heights(mission, np.array([level_m]), print), 1, None) as flight:
            scene = flight.scene()
        for thing in scene.things:
            ground_y, what = scene.terrain.height(thing.x), (mission.name, thing.model.name)
            if thing.model.domain == SEA:
                assert ground_y < -8, what
            elif thing.model.domain == GROUND and thing.model.type != "bridge":
                assert ground_y > 0, what
            elif thing.model.domain == AIR:
                assert thing.y > ground_y, what


def test_a_recording_needs_the_picture_no_more(tmp_path):
    image, output = tmp_path / "hill.png", tmp_path / "a.a22"
    Image.new("L", (96, 96), 51).save(image)
    assert a22("record", "first-strike", "--terrain", image, "--seconds", 1, "-o", output).code == 0
    image.unlink()
    assert a22("verify", output).code == 0
    assert Playback(open_recording(output)).setup.terrain.height(9000.0) == 80


def test_the_shipped_images_go_by_name():
    assert len(shipped_images()) >= 3
    for path in shipped_images():
        line = printed(path.stem)
        assert len(line) == 96
        assert max(line) > 100
    assert "did you mean 'volcano'" in a22("terrain", "volcan").err


def test_a_mission_can_list_its_heights_and_its_scenery(tmp_path):
    text = """seat = [{ model = "kestrel", x = 9 }]
        terrain = { length_m = 1000, heights_m = [-10, 50, 20], trees_per_km = 0 }
        scenery = { oak = [700, 500] }"""
    (path := tmp_path / "a.toml").write_text(text)
    with Flight(load_mission(path), 1, None) as flight:
        scene = flight.scene()
    assert [(each.x, each.y) for each in scene.inactive(0, 600)] == [(500, 50)]
    assert scene.terrain.height(1000.0) == 20
    path.write_text(text.replace("oak", "oaks"))
    with pytest.raises(ReplayError, match=r"a.toml:3: .*did you mean 'oak'"):
        load_mission(path)
