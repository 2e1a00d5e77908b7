"""Formats that are little more than a list of numbers: ESRI ASCII, headerless squares and .npy."""

import re
from math import isqrt
from pathlib import Path

import numpy as np

from flight.files.textfile import read_text
from flight.terrain.raster import HeightFileError, Raster, Samples, check_size
from replay import ReplayError
from sim.setup.table import shown

# SRTM's tiles, and what game engines export.
SQUARE_TYPES = {".hgt": ">i2", ".r16": "<u2", ".raw": "<u2", ".r32": "<f4"}

_MAX_TEXT_BYTES = 128 << 20
_HEADING = re.compile(r"\s*(?!nan|inf)([a-z_]+)\s+(\S+)\s*$", re.IGNORECASE)


def read_npy(path: Path) -> Raster:
    grid = np.atleast_2d(np.load(path, mmap_mode="r", allow_pickle=False))
    if grid.ndim == 3 and 1 in grid.shape:
        grid = grid.squeeze(grid.shape.index(1))
    if grid.ndim != 2:
        raise HeightFileError(f"an elevation grid has two dimensions, not {grid.ndim}")
    check_size(grid.shape[1], grid.shape[0], grid.itemsize)
    return Raster(np.array(grid))


def read_square(path: Path) -> Raster:
    """Such a file has no header, so its name gives the type of sample and its length the side."""
    dtype, size = np.dtype(SQUARE_TYPES[path.suffix.lower()]), path.stat().st_size
    side = isqrt(size // dtype.itemsize)
    if side * side * dtype.itemsize != size:
        raise HeightFileError(
            f"its {size:,} bytes are no square of {dtype.itemsize * 8}-bit samples"
        )
    check_size(side, side)
    samples = np.fromfile(path, dtype).reshape(side, side)
    if dtype.kind != "u":
        return Raster(samples)
    if _roughness(samples.view(">u2")) * 4 < _roughness(samples):
        notice = "is read with its high bytes first, since the usual order gives noise"
        return Raster(samples.view(">u2"), 65_535, notice=notice)
    return Raster(samples, 65_535)


def read_ascii_grid(path: Path) -> Raster:
    """Rows may wrap anywhere, and a decimal comma stands for a point."""
    heading: dict[str, float] = {}
    cells, count = np.empty(0), 0
    text = read_text(path, _MAX_TEXT_BYTES)
    for number, found in enumerate(re.finditer(r"(?m)^.*", text), 1):
        line = found[0].replace(",", ".").strip()
        try:
            if not count and (pair := _HEADING.match(line)):
                heading[pair[1].lower()] = float(pair[2])
                continue
            values = np.fromstring(line, sep=" ")
        except ValueError:
            message = f"expected numbers with spaces between them, not {shown(found[0])}"
            raise ReplayError(f"{path}:{number}: {message}") from None
        if len(values) and not count:
            cells = np.empty(_shape_in(heading))
        if count + len(values) > cells.size:
            raise ReplayError(f"{path}:{number}: has more heights than ncols × nrows")
        cells.reshape(-1)[count : count + len(values)] = values
        count += len(values)
    rows, columns = _shape_in(heading)
    if count < rows * columns:
        raise HeightFileError(f"has {count:,} heights, and ncols × nrows is {rows * columns:,}")
    return Raster(cells, no_data=heading.get("nodata_value"))


def _shape_in(heading: dict[str, float]) -> tuple[int, int]:
    rows, columns = (heading.get(key, 0.5) for key in ("nrows", "ncols"))
    if not (rows.is_integer() and columns.is_integer()):
        raise HeightFileError("an ASCII grid starts with ncols and nrows, as whole numbers")
    check_size(int(columns), int(rows))
    return int(rows), int(columns)


def _roughness(samples: Samples) -> float:
    """The mean step between neighbours, against the spread of the heights."""
    rows = samples[:: len(samples) // 64 + 1].astype(np.float64)
    return float(np.abs(np.diff(rows)).sum() / (rows.size * rows.std() or 1.0))
