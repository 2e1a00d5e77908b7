"""Reads height images and elevation grids, at full depth and whatever their names end in."""

import logging
import warnings
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np
import png  # type: ignore[import-untyped]
import tifffile
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from flight.heights.tiffs import samples_of
from flight.heights.voids import filled, voids_in
from flight.landscape import Heights
from replay import ReplayError
from replay.errors import reason

USUAL_MAX_HEIGHT_M = 400.0
LONGEST_SIDE = 16_384
MOST_PIXELS = 8_192 * 8_192

_TIFF_MARKS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_GDAL_NO_DATA_TAG = 42113

Samples = NDArray[Any]

# What tifffile would log about a damaged file is said once, in the refusal.
logging.getLogger("tifffile").addHandler(logging.NullHandler())


class Channel(StrEnum):
    RED = "r"
    GREEN = "g"
    BLUE = "b"


@dataclass(frozen=True, eq=False)
class HeightImage:
    """A sample for each pixel, by row from the top. With no `full_scale` they are metres."""

    path: Path
    samples: Samples
    full_scale: int | None
    notice: str = ""

    @property
    def rows(self) -> int:
        return int(self.samples.shape[0])

    @property
    def columns(self) -> int:
        return int(self.samples.shape[1])

    def metres(self, samples: Samples, max_height_m: float) -> Heights:
        heights = samples.astype(np.float64)
        return heights if self.full_scale is None else heights / self.full_scale * max_height_m

    def line(self, row: int | None = None, max_height_m: float = USUAL_MAX_HEIGHT_M) -> Heights:
        """The heights along one row, by default the middle one."""
        row = self.rows // 2 if row is None else row
        if not 0 <= row < self.rows:
            raise ReplayError(f"{self.path}: has no row {row}; its rows are 0 to {self.rows - 1}")
        return self.metres(self.samples[row], max_height_m)


def read_height_image(path: Path, channel: Channel = Channel.RED) -> HeightImage:
    """Raises ReplayError for a file that is missing, damaged, huge or of no known format."""
    try:
        if path.exists() and not path.is_file():
            raise ReplayError(f"{path}: {'a folder' if path.is_dir() else 'not an ordinary file'}")
        with path.open("rb") as file:
            mark = file.read(8)
    except OSError as error:
        raise ReplayError(f"{path}: cannot read: {reason(error)}") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(path, mark, list(Channel).index(channel))
    except ReplayError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(path, "it") from None
    except UnidentifiedImageError:
        raise ReplayError(f"{path}: not a PNG, BMP, TGA, JPEG, TIFF or .npy file") from None
    except Exception as error:  # Four decoders, each with its own ways to fail on damage.
        raise ReplayError(f"{path}: the image is damaged or unreadable: {error}") from None


def _decode(path: Path, mark: bytes, component: int) -> HeightImage:
    if mark.startswith(b"\x89PNG"):
        return _read_png(path, component)
    if mark.startswith(_TIFF_MARKS):
        return _read_tiff(path, component)
    if mark.startswith(b"\x93NUMPY"):
        return _read_npy(path)
    return _read_picture(path, component)


def _read_picture(path: Path, component: int) -> HeightImage:
    with Image.open(path, formats=("PNG", "BMP", "JPEG", "TIFF", "TGA")) as picture:
        _check_size(path, *picture.size)
        if picture.mode.startswith("I;16"):
            return HeightImage(path, np.asarray(picture), 65_535)
        plane = picture if picture.mode == "L" else picture.convert("RGB").getchannel(component)
        return HeightImage(path, np.asarray(plane), 255)


def _read_png(path: Path, component: int) -> HeightImage:
    """Pillow is fast, but reads past a bad checksum and drops the low byte of 16-bit colour."""
    with path.open("rb") as file:
        reader = png.Reader(file=file)
        width, height, rows, info = reader.read()
        _check_size(path, width, height)
        if info["bitdepth"] < 16 or info["planes"] == 1:
            for _ in reader.chunks():
                pass
            return _read_picture(path, component)
        first = 0 if info["greyscale"] else component
        samples = np.empty((height, width), np.uint16)
        for number, row in zip(range(height), rows, strict=True):
            samples[number] = row[first :: info["planes"]]
        return HeightImage(path, samples, 65_535)


def _read_tiff(path: Path, component: int) -> HeightImage:
    with tifffile.TiffFile(path) as tiff:
        page = tiff.pages.first
        _check_size(path, page.imagewidth, page.imagelength)
        if page.dtype is None or (page.dtype.kind in "ub" and page.bitspersample <= 8):
            return _read_picture(path, component)
        no_data = page.tags.valueof(_GDAL_NO_DATA_TAG)
        samples = samples_of(page, path)[..., component if page.samplesperpixel >= 3 else 0]
        if samples.dtype.kind == "u":
            full_scale = 2**page.bitspersample - 1
            negative = page.photometric == tifffile.PHOTOMETRIC.MINISWHITE
            return HeightImage(path, full_scale - samples if negative else samples, full_scale)
    return _elevation_grid(path, samples, no_data)


def _read_npy(path: Path) -> HeightImage:
    grid = np.atleast_2d(np.load(path, mmap_mode="r", allow_pickle=False))
    if grid.ndim == 3 and 1 in grid.shape:
        grid = grid.squeeze(grid.shape.index(1))
    if grid.ndim != 2:
        raise ReplayError(f"{path}: an elevation grid has two dimensions, not {grid.ndim}")
    _check_size(path, grid.shape[1], grid.shape[0])
    return _elevation_grid(path, grid, None)


def _elevation_grid(path: Path, grid: Samples, no_data: str | None) -> HeightImage:
    if grid.dtype.kind not in "iuf":
        raise ReplayError(f"{path}: an elevation grid holds real numbers, not {grid.dtype}")
    voids = voids_in(grid)
    with suppress(TypeError, ValueError):
        voids |= grid == float(str(no_data))
    if voids.all():
        raise ReplayError(f"{path}: every cell is marked as having no data")
    if not voids.any():
        return HeightImage(path, np.array(grid), None)
    notice = f"{path}: filled {voids.sum():,} of {voids.size:,} cells, which had no data"
    return HeightImage(path, filled(grid, voids), None, f"{notice}, from their neighbours")


def _check_size(path: Path, width: int, height: int) -> None:
    if not width or not height:
        raise ReplayError(f"{path}: the image is empty")
    if max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise _too_large(path, f"at {width:,}×{height:,} it")


def _too_large(path: Path, subject: str) -> ReplayError:
    limits = f"{LONGEST_SIDE:,} pixels along a side and {MOST_PIXELS:,} in all"
    return ReplayError(f"{path}: {subject} is too large; the limit is {limits}")
