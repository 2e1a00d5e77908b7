"""Height files as GIS tools, map servers and game engines write them."""

import itertools
import subprocess
import sys
import tracemalloc

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image

from flight.session.playback import Playback
from flight.terrain.images import read_height_image
from flight.terrain.options import ColourChannel
from replay import ReplayError, open_recording
from tests.support.command import a22

ROW = [100, 250, 400, 150]
GRID = np.array([ROW] * 4)
PLACED = (34735, "H", 8, (1, 1, 0, 1, 3072, 0, 1, 32633))


def heights(path, *options):
    code, out, err = a22("terrain", path, "--row", 1, *options)
    assert code == 0, err
    return [float(line) for line in out.split()], err


def gdal_items(**roles):
    items = (f'<Item name="x" sample="0" role="{role}">{roles[role]}</Item>' for role in roles)
    return 42112, "s", 0, f"<GDALMetadata>{''.join(items)}</GDALMetadata>"


def write_tile(path, metres, encoding):
    packed = (metres + 10_000) * 10 if encoding == "terrain-rgb" else (metres + 32_768) * 256
    colours = np.dstack([np.rint(packed).astype(int) >> shift & 255 for shift in (16, 8, 0)])
    Image.fromarray(colours.astype("u1")).save(path, lossless=True)
    return path


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("compression", [None, "lzw", "zlib", "packbits", "lzma", "zstd"])
def test_a_tiff_is_read_exactly(tmp_path, order, compression):
    path, random = tmp_path / "a.tif", np.random.default_rng(1)
    dtypes, predictors = ["u1", "u2", "i2", "i4", "f4", "f8"], {False, compression is not None}
    layouts = itertools.cycle(["minisblack", "contig", "separate", "minisblack", "contig"])
    for dtype, predictor, tile in itertools.product(dtypes, predictors, [None, (16, 16)]):
        samples, layout = random.uniform(0, 250, (18, 20, 3)).astype(dtype), next(layouts)
        options = {"byteorder": order, "compression": compression, "tile": tile}
        if layout == "minisblack":
            tifffile.imwrite(path, samples[..., 2], predictor=predictor, **options)
        else:
            written = samples if layout == "contig" else np.moveaxis(samples, 2, 0)
            options |= {"photometric": "rgb", "planarconfig": layout}
            tifffile.imwrite(path, written, predictor=predictor, **options)
        read = read_height_image(path, ColourChannel.BLUE).samples
        assert (read == samples[..., 2]).all(), (dtype, predictor, tile, layout)


@pytest.mark.parametrize("tile", [None, (16, 16)])
@pytest.mark.parametrize("packing", [None, "zstd", "deflate"])
def test_lerc_is_read_and_its_masked_cells_are_filled(tmp_path, packing, tile):
    grid = np.tile(np.float32(ROW), (20, 5))
    grid[17, 17] = np.nan
    options = {"compressionargs": {"compression": packing}, "tile": tile, "rowsperstrip": 8}
    tifffile.imwrite(tmp_path / "a.tif", grid, compression="lerc", **options)
    assert read_height_image(tmp_path / "a.tif").line(17).tolist() == ROW * 5


@pytest.mark.parametrize(
    ("options", "name"),
    [({"compression": "png"}, "PNG"), ({"compression": "lerc", "predictor": 3}, "LERC with pre")],
)
def test_a_compression_that_cannot_be_trusted_is_refused_by_name(tmp_path, options, name):
    samples = GRID.astype("f4" if "predictor" in options else "u2")
    tifffile.imwrite(tmp_path / "a.tif", samples, **options)
    with pytest.raises(ReplayError, match=f"a.tif: its compression, {name}"):
        read_height_image(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("samples", "tags"),
    [
        (np.int32(GRID * 10), [PLACED, gdal_items(scale=0.1, offset=0)]),
        (np.uint16(GRID * 100 + 5000), [gdal_items(scale=0.01, offset=-50)]),
        (GRID / 0.3048, [gdal_items(unittype="ft")]),
        (GRID * 3937 / 1200, [(34735, "H", 8, (1, 1, 0, 1, 4099, 0, 1, 9003))]),
        (np.uint16(GRID), [PLACED]),
    ],
    ids=["decimetres", "centimetres and an offset", "feet", "survey feet", "unsigned"],
)
def test_a_geotiff_gives_metres(tmp_path, samples, tags):
    tifffile.imwrite(tmp_path / "a.tif", samples, extratags=tags)
    assert heights(tmp_path / "a.tif") == (ROW, "")


@pytest.mark.parametrize(("dtype", "mark"), [("u2", 65535), ("u2", 0), ("u1", 255)])
def test_an_unsigned_geotiff_has_its_voids_filled(tmp_path, dtype, mark):
    grid = np.array([[120, 200, mark, 200]] * 4, dtype)
    tifffile.imwrite(tmp_path / "a.tif", grid, extratags=[PLACED, (42113, "s", 0, str(mark))])
    line, notice = heights(tmp_path / "a.tif")
    assert line == [120, 200, 200, 200]
    assert "filled 4 of 16" in notice


def test_a_geotiff_stretched_over_16_bits_is_a_picture(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", np.uint16([[0, 39321, 65535]] * 2), extratags=[PLACED])
    assert heights(tmp_path / "a.tif") == ([0, 240, 400], "")


def test_floats_from_0_to_1_are_scaled_or_said_to_be_flat(tmp_path):
    fractions = np.float32([[0, 0.25, 1, 0.5]] * 4)
    tifffile.imwrite(tmp_path / "a.tif", fractions)
    fractions.tofile(tmp_path / "a.r32")
    for path in (tmp_path / "a.tif", tmp_path / "a.r32"):
        assert heights(path, "--max-height", 500) == ([0, 125, 500, 250], "")
        line, notice = heights(path)
        assert line == [0, 0.25, 1, 0.5]
        assert "flat; --max-height" in notice


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.tif"])
@pytest.mark.parametrize("encoding", ["terrain-rgb", "terrarium"])
def test_a_map_tile_is_decoded_or_the_option_is_named(tmp_path, encoding, name):
    path = write_tile(tmp_path / name, GRID - 120.5, encoding)
    assert heights(path, "--encoding", encoding) == ([-20.5, 129.5, 279.5, 29.5], "")
    assert f"--encoding {encoding}" in heights(path)[1]


def test_a_flight_takes_an_encoding_and_a_maximum_height(tmp_path):
    tile = write_tile(tmp_path / "a.png", np.full((4, 4), 80), "terrarium")
    np.save(tmp_path / "a.npy", np.full((4, 4), 0.5))
    record = "record", "first-strike", "--seconds", 0.1, "--force", "-o", tmp_path / "a.a22"
    for options in ([tile, "--encoding", "terrarium"], [tmp_path / "a.npy", "--max-height", 160]):
        assert a22(*record, "--terrain", *options).code == 0
        assert Playback(open_recording(tmp_path / "a.a22")).setup.terrain.height(9000.0) == 80
    assert "--encoding needs --terrain" in a22(*record, "--encoding", "terrarium").err
    assert "8-bit colour" in a22(*record, "--terrain", "volcano", "--encoding", "terrarium").err


ASC = "ncols 4\nnrows 2\nxllcorner -1.5\nyllcorner 0\ncellsize 30\nNODATA_value -1\n"
ASC += "100 250 400 150\n100 250.0 400 150\n"


@pytest.mark.parametrize(
    "data",
    [
        ASC.encode(),
        ASC.upper().replace("\n", " \r\n\r\n").replace(" ", "\t ").encode("utf-16"),
        ASC.replace(".", ",").replace("150\n100 ", "150 100\n").encode("utf-8-sig"),
        ASC.replace("250.0", "-1").encode(),
    ],
    ids=["clean", "windows", "commas and wrapped rows", "a void"],
)
def test_an_ascii_grid_is_read(tmp_path, data):
    (tmp_path / "a.asc").write_bytes(data)
    assert heights(tmp_path / "a.asc")[0] == ROW


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ASC.replace("250.0", "2x0"), "a.asc:8: expected numbers"),
        (ASC.replace("250.0", ""), "a.asc: has 7 heights"),
        (ASC + "5\n", "a.asc:9: has more heights"),
        (ASC.replace("ncols 4", ""), "a.asc: an ASCII grid starts with ncols"),
        (ASC.replace("ncols 4", "ncols 4000000000"), "a.asc: at .* too large"),
    ],
)
def test_a_faulty_ascii_grid_is_told(tmp_path, text, cause):
    (tmp_path / "a.asc").write_text(text)
    with pytest.raises(ReplayError, match=cause):
        read_height_image(tmp_path / "a.asc")


def test_squares_with_no_header_go_by_their_names(tmp_path):
    GRID.astype(">i2").tofile(tmp_path / "N36W113.HGT")
    assert heights(tmp_path / "N36W113.HGT") == (ROW, "")
    slope = np.tile(np.arange(33) * 1999, (33, 1))
    for name, dtype in (("a.r16", "<u2"), ("a.raw", "<u2"), ("mac.raw", ">u2")):
        slope.astype(dtype).tofile(tmp_path / name)
        line, notice = heights(tmp_path / name, "--max-height", 65535)
        assert (line, "high bytes first" in notice) == (slope[1].tolist(), dtype == ">u2")
    (tmp_path / "a.r16").write_bytes(bytes(30))
    assert "30 bytes are no square" in a22("terrain", tmp_path / "a.r16").err


@pytest.mark.parametrize(
    "data",
    [
        b"P5 3 2 255\n" + bytes([0, 51, 255] * 2),
        b"P5 3 2 65535\n" + np.array([0, 13107, 65535] * 2, ">u2").tobytes(),
        b"P5 3 2 1000\n" + np.array([0, 200, 1000] * 2, ">u2").tobytes(),
        b"P2\n# by hand\n3 2\n35\n0 7 35\n0 7 35\n",
    ],
)
def test_a_pgm_is_read(tmp_path, data):
    (tmp_path / "a.pgm").write_bytes(data)
    assert heights(tmp_path / "a.pgm") == ([0, 80, 400], "")


def test_a_pgm_with_a_maximum_of_its_own_is_not_rounded(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P2 2 2 100 1 33 1 33\n")
    assert heights(tmp_path / "a.pgm") == ([4, 132], "")


def test_a_void_is_filled_alike_on_any_row(tmp_path):
    grid = np.repeat(np.arange(600.0)[:, None], 3, axis=1)
    holed = grid.copy()
    holed[[255, 512], 1] = np.nan
    np.save(tmp_path / "a.npy", holed)
    assert (read_height_image(tmp_path / "a.npy").samples == grid).all()


def refusal_and_peak_bytes(path):
    read_height_image(path.with_name("small.tif"))  # The imports are not to be counted.
    tracemalloc.start()
    try:
        with pytest.raises(ReplayError, match=path.name) as refusal:
            read_height_image(path)
        return str(refusal.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"ImageWidth": 60_000, "ImageLength": 60_000}, "too large"),
        ({"TileWidth": 60_000, "TileLength": 60_000}, "too large"),
        ({"ImageWidth": 4000, "ImageLength": 4000, "SamplesPerPixel": 900}, "unpacks to"),
        ({"ImageWidth": 8000, "ImageLength": 8000, "TileWidth": 1}, "too many"),
        ({"ImageWidth": 4000}, "tiles are missing"),
    ],
)
def test_a_small_tiff_with_huge_claims_is_refused_unread(tmp_path, claims, cause):
    for name in ("small.tif", "a.tif"):
        tifffile.imwrite(tmp_path / name, np.float32(GRID), tile=(16, 16), compression="zlib")
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+b") as tiff:
        for name, value in claims.items():
            tiff.pages.first.tags[name].overwrite(value)
    message, peak_bytes = refusal_and_peak_bytes(tmp_path / "a.tif")
    assert cause in message
    assert peak_bytes < 1 << 20


@pytest.mark.parametrize(
    ("compression", "codec"),
    [("lerc", "lerc"), ("lerc", "zstd"), ("lerc", "zlib"), ("zstd", "zstd")],
)
def test_a_strip_that_holds_more_than_its_tags_say_is_not_unpacked(tmp_path, compression, codec):
    tifffile.imwrite(tmp_path / "small.tif", np.float32(GRID))
    strip = getattr(imagecodecs, f"{codec}_encode")(np.ones((1500, 1500), "f4"))
    options = {"shape": (4, 4), "dtype": "f4", "compression": compression}
    tifffile.imwrite(tmp_path / "a.tif", iter([strip]), **options)
    assert refusal_and_peak_bytes(tmp_path / "a.tif")[1] < 1 << 20


def test_no_decoder_is_imported_until_a_file_needs_it():
    code = "import sys, flight.terrain.images; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"imageio", b"imagecodecs", b"tifffile"} & set(loaded.split())
