"""TIFF: what its tags say of size, and what GeoTIFF's and GDAL's say of the heights."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree import ElementTree

import imageio.v3 as iio
import numpy as np
from tifffile import COMPRESSION, PHOTOMETRIC, PLANARCONFIG, PREDICTOR

from flight.terrain.lerc import missing_cells
from flight.terrain.pictures import read_picture
from flight.terrain.raster import (
    MAX_DECODED_BYTES,
    MAX_PIXELS,
    HeightFileError,
    Raster,
    Samples,
    check_size,
)
from flight.terrain.voids import MAX_PLAUSIBLE_M

Tags = Mapping[str, Any]

# These unpack into a buffer of the size that the tags give. An image codec, such as JPEG 2000,
# takes its size from its own data, so a few bytes of it could ask for any amount of memory.
_BOUNDED = {"NONE", "LZW", "ADOBE_DEFLATE", "DEFLATE", "PIXTIFF", "PACKBITS", "LZMA", "LERC"}
_BOUNDED |= {"ZSTD", "ZSTD_DEPRECATED"}
_FOR_PICTURES = {"JPEG", "OJPEG", "CCITTRLE", "CCITTFAX3", "CCITTFAX4", "CCITT_T4", "CCITT_T6"}
_MAX_BLOCKS = MAX_PIXELS // (16 * 16)  # The largest image, in the smallest tiles.
_PLAIN_COLOURS = PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE, PHOTOMETRIC.RGB
_GRID_TAGS = {"GeoKeyDirectoryTag", "ModelTiepointTag", "ModelPixelScaleTag"}
_GRID_TAGS |= {"ModelTransformationTag", "GDAL_NODATA"}
_VERTICAL_UNITS_KEY = 4099
_FOOT_M, _SURVEY_FOOT_M = 0.3048, 1200 / 3937
_UNITS_M: dict[str | int, float] = {
    **dict.fromkeys((9002, "ft", "foot", "feet"), _FOOT_M),
    **dict.fromkeys((9003, "us survey foot", "ftus", "us-ft"), _SURVEY_FOOT_M),
    **{"dm": 0.1, "cm": 0.01, "mm": 0.001},
}


def read_tiff(path: Path) -> Raster:
    tiff: Any  # The plugin takes more options than imageio's annotations allow.
    # imageio would take some names for an address or an archive, so it gets the open file.
    with path.open("rb") as file, iio.imopen(file, "r", plugin="tifffile") as tiff:
        tags = tiff.metadata(index=..., page=0)
        bits = int(np.max(tags.get("BitsPerSample", 1)))
        components = int(tags.get("SamplesPerPixel", 1))
        pixel_bytes = components * (1 << ((bits - 1) // 8).bit_length())
        height, width = tags["ImageLength"], tags["ImageWidth"]
        _check_sizes(tags, pixel_bytes)
        compression = _compression_of(tags)
        colours = tags.get("PhotometricInterpretation", PHOTOMETRIC.MINISBLACK)
        shallow = bits <= 8 and np.max(tags.get("SampleFormat", 1)) == 1
        if compression not in _BOUNDED and not (shallow and compression in _FOR_PICTURES):
            advice = "save it with LZW or Deflate"
            raise HeightFileError(f"its compression, {compression}, is not supported; {advice}")
        unusual = colours not in _PLAIN_COLOURS or tags.get("Orientation", 1) != 1
        if shallow and (unusual or compression in _FOR_PICTURES):
            return read_picture(path)
        if bits == 1 and components > 1:
            raise HeightFileError("1-bit colour is not supported")
        missing = None
        if compression == "LERC":
            missing = missing_cells(
                _blocks(file, tags), (height, width), _block_size(tags), pixel_bytes
            )
        samples = tiff.read(index=..., page=0, maxworkers=1)
    if tags["planar_configuration"] == PLANARCONFIG.SEPARATE:
        samples = np.moveaxis(samples.reshape(components, height, width), 0, -1)
    samples = samples.reshape(height, width, components)
    if missing is not None and samples.dtype.kind == "f":
        samples[missing] = np.nan
    grid = _as_grid(samples, tags)
    if samples.dtype.kind not in "ub" or (colours != PHOTOMETRIC.RGB and _is_grid(grid, tags)):
        return grid
    full_scale = 2**bits - 1
    if samples.dtype.kind == "b":
        samples = samples.view(np.uint8)
    if colours == PHOTOMETRIC.MINISWHITE:
        np.subtract(full_scale, samples, out=samples)
    return Raster(samples, full_scale)


def _check_sizes(tags: Tags, pixel_bytes: int) -> None:
    check_size(tags["ImageWidth"], tags["ImageLength"], pixel_bytes * tags.get("ImageDepth", 1))
    # A tile is unpacked whole, however little of it the image uses.
    rows, columns = _block_size(tags)
    check_size(columns, rows, pixel_bytes * tags.get("TileDepth", 1))
    count = -(-tags["ImageLength"] // rows) * -(-tags["ImageWidth"] // columns)
    count *= tags.get("ImageDepth", 1)
    if tags["planar_configuration"] == PLANARCONFIG.SEPARATE:
        count *= tags.get("SamplesPerPixel", 1)
    if count > _MAX_BLOCKS or sum(_listed(tags, "ByteCounts")) > 4 * MAX_DECODED_BYTES:
        raise HeightFileError("it has too many strips or tiles, or they are too large")
    if len(_listed(tags, "Offsets")) < count and tags["compression"] != COMPRESSION.OJPEG:
        raise HeightFileError("the image is damaged: some of its strips or tiles are missing")


def _block_size(tags: Tags) -> tuple[int, int]:
    """The rows and columns of a tile or a strip."""
    if "TileWidth" in tags:
        return tags["TileLength"], tags["TileWidth"]
    height = tags["ImageLength"]
    return min(tags.get("RowsPerStrip") or height, height), tags["ImageWidth"]


def _listed(tags: Tags, name: str) -> list[int]:
    return [
        int(each) for each in np.atleast_1d(tags.get(f"Tile{name}", tags.get(f"Strip{name}", ())))
    ]


def _blocks(file: BinaryIO, tags: Tags) -> Iterator[bytes]:
    for offset, length in zip(_listed(tags, "Offsets"), _listed(tags, "ByteCounts"), strict=True):
        file.seek(offset)
        yield file.read(length)


def _compression_of(tags: Tags) -> str:
    code = tags["compression"]
    name = COMPRESSION(code).name if code in list(COMPRESSION) else f"number {code}"
    predictor = int(tags["predictor"])
    usual = predictor <= (1 if name == "LERC" else PREDICTOR.FLOATINGPOINT)
    return name if usual else f"{name} with predictor {predictor}"


def _as_grid(samples: Samples, tags: Tags) -> Raster:
    items = ElementTree.fromstring(tags.get("GDAL_METADATA") or "<none/>").iter("Item")
    band = {item.get("role"): item.text or "" for item in items if item.get("sample") == "0"}
    keys = tags.get("GeoKeyDirectoryTag", ())
    vertical = dict(zip(keys[4::4], keys[7::4], strict=False)).get(_VERTICAL_UNITS_KEY, 0)
    unit_m = _UNITS_M.get(band.get("unittype", "").strip().lower() or vertical, 1.0)
    scale, offset = float(band.get("scale", 1)), float(band.get("offset", 0))
    if not (scale and isfinite(scale) and isfinite(offset)):
        raise HeightFileError(f"its scale of {scale:g} and offset of {offset:g} give no heights")
    no_data = None
    with suppress(KeyError, ValueError):
        no_data = float(str(tags["GDAL_NODATA"]).replace(",", "."))
    return Raster(samples, None, scale * unit_m, offset * unit_m, no_data)


def _is_grid(grid: Raster, tags: Tags) -> bool:
    """Whether unsigned samples are heights. A GIS also exports pictures, stretched to 65,535."""
    if (grid.scale, grid.offset_m) != (1.0, 0.0):
        return True
    if _GRID_TAGS.isdisjoint(tags) or grid.samples.dtype.kind == "b":
        return False
    samples = grid.samples[..., 0]
    too_high = samples >= MAX_PLAUSIBLE_M
    for mark in (32_767, np.iinfo(samples.dtype).max, grid.no_data or 0):
        too_high &= samples != mark
    return not too_high.any()
