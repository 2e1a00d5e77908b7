"""Reads height images and elevation grids at full depth, and says what their samples mean."""

import logging
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from flight.terrain import grids
from flight.terrain.landscape import Heights
from flight.terrain.options import DEFAULT_MAX_HEIGHT_M, ColourChannel, Encoding
from flight.terrain.raster import HeightFileError, Raster, Samples
from flight.terrain.voids import filled, voids_in
from replay import ReplayError
from replay.errors import reason

_TIFF_MAGICS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_ASCII_GRID = re.compile(rb"\W*n(?:cols|rows)\s", re.IGNORECASE)

# The scale and offset of a pixel's 24 bits, and the reds that heights on Earth give.
_ENCODINGS = {
    Encoding.TERRAIN_RGB: (0.1, -10_000.0, range(3)),
    Encoding.TERRARIUM: (1 / 256, -32_768.0, range(85, 163)),
}

# What the decoders would log about a damaged file is said once, in the refusal.
for _library in ("tifffile", "imagecodecs"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@dataclass(frozen=True, eq=False)
class HeightImage:
    """A sample for each pixel, by row from the top. With no `full_scale` it is a grid.

    `fractional` marks a grid of floats from 0 to 1, which a maximum height scales like a picture.
    """

    path: Path
    samples: Samples
    full_scale: int | None
    notice: str = ""
    scale: float = 1.0
    offset_m: float = 0.0
    fractional: bool = False

    @property
    def rows(self) -> int:
        return int(self.samples.shape[0])

    @property
    def columns(self) -> int:
        return int(self.samples.shape[1])

    @property
    def scalable(self) -> bool:
        return self.fractional or self.full_scale is not None

    def metres(self, samples: Samples, max_height_m: float | None) -> Heights:
        heights = samples.astype(np.float64)
        if self.full_scale is not None:
            return heights / self.full_scale * (max_height_m or DEFAULT_MAX_HEIGHT_M)
        if self.fractional and max_height_m:
            return heights * max_height_m
        return heights * self.scale + self.offset_m

    def line(self, row: int | None = None, max_height_m: float | None = None) -> Heights:
        """The heights along one row, by default the middle one."""
        row = self.rows // 2 if row is None else row
        if not 0 <= row < self.rows:
            raise ReplayError(f"{self.path}: has no row {row}; its rows are 0 to {self.rows - 1}")
        return self.metres(self.samples[row], max_height_m)


def read_height_image(
    path: Path, channel: ColourChannel = ColourChannel.RED, encoding: Encoding | None = None
) -> HeightImage:
    """Raises ReplayError for a file that is missing, damaged, huge or of no known format."""
    try:
        if path.exists() and not path.is_file():
            raise ReplayError(f"{path}: {'a folder' if path.is_dir() else 'not an ordinary file'}")
        with path.open("rb") as file:
            start = file.read(64)
    except OSError as error:
        raise ReplayError(f"{path}: cannot read: {reason(error)}") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            raster = _decode(path, start)
            raster = _unpacked(raster, encoding) if encoding else _one_channel(raster, channel)
            if raster.full_scale is None:
                return _elevation_grid(path, raster)
    except ReplayError:
        raise
    except HeightFileError as error:
        raise ReplayError(f"{path}: {error}") from None
    except MemoryError:
        raise ReplayError(f"{path}: there is not enough memory to read it") from None
    except Exception as error:  # Each decoder has its own ways to fail on damage.
        raise ReplayError(f"{path}: the image is damaged or unreadable: {error}") from None
    notice = raster.notice and f"{path}: {raster.notice}"
    return HeightImage(path, raster.samples, raster.full_scale, notice)


def _decode(path: Path, start: bytes) -> Raster:
    # The decoders are slow to import, and most runs need none.
    from flight.terrain.pictures import read_picture

    if start.startswith(_TIFF_MAGICS):
        from flight.terrain.tiffs import read_tiff

        return read_tiff(path)
    if start.startswith(b"\x93NUMPY"):
        return grids.read_npy(path)
    suffix = path.suffix.lower()
    if start.startswith(b"\x89PNG"):
        return read_picture(path)
    if suffix == ".asc" or _ASCII_GRID.match(start):
        return grids.read_ascii_grid(path)
    if suffix in grids.SQUARE_TYPES:
        try:  # Bare samples can look like any header, so the name counts first.
            return grids.read_square(path)
        except HeightFileError:
            with suppress(HeightFileError, OSError):
                return read_picture(path)
            raise
    return read_picture(path)


def _is_colour(raster: Raster) -> bool:
    return raster.samples.ndim == 3 and raster.samples.shape[2] >= 3


def _one_channel(raster: Raster, channel: ColourChannel) -> Raster:
    if raster.samples.ndim == 2:
        return raster
    component = list(ColourChannel).index(channel) if _is_colour(raster) else 0
    notice = ""
    if channel is ColourChannel.RED and (likely := _likely_encoding(raster)):
        notice = f"only its red is read; if it is a map tile, use --encoding {likely}"
    samples = np.ascontiguousarray(raster.samples[..., component])
    return replace(raster, samples=samples, notice=notice)


def _likely_encoding(raster: Raster) -> Encoding | None:
    if raster.full_scale != 255 or not _is_colour(raster):
        return None
    red, green = raster.samples[..., 0], raster.samples[..., 1]
    if not green.any() or (red == green).all():
        return None
    low, high = int(red.min(initial=255, where=red > 0)), int(red.max())  # Black is no data.
    fitting = (name for name, (*_, reds) in _ENCODINGS.items() if low in reds and high in reds)
    return next(fitting, None)


def _unpacked(raster: Raster, encoding: Encoding) -> Raster:
    if raster.full_scale != 255 or not _is_colour(raster):
        raise HeightFileError(f"is not a picture in 8-bit colour, as {encoding} needs")
    packed = np.zeros(raster.samples.shape[:2], np.float32)  # It holds 24 bits exactly.
    for component in range(3):
        packed *= 256
        packed += raster.samples[..., component]
    scale, offset_m, _ = _ENCODINGS[encoding]
    return Raster(packed, None, scale, offset_m, no_data=0)


def _elevation_grid(path: Path, grid: Raster) -> HeightImage:
    samples, notice = grid.samples, ""
    if samples.dtype.kind not in "iuf":
        raise HeightFileError(f"an elevation grid holds real numbers, not {samples.dtype}")
    voids = voids_in(grid)
    if voids.all():
        raise HeightFileError("every cell is marked as having no data")
    fractional = samples.dtype.kind == "f" and (grid.scale, grid.offset_m) == (1.0, 0.0)
    if voids.any():
        samples = filled(samples, voids)
        notice = f"{path}: filled {np.count_nonzero(voids):,} of {voids.size:,} cells, which had "
        notice += "no data, from their neighbours"
    fractional = fractional and bool(samples.min() >= 0 and 0 < samples.max() <= 1)
    return HeightImage(path, samples, None, notice, grid.scale, grid.offset_m, fractional)
