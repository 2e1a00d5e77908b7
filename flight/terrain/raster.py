"""What a decoder gives back, and how large that may be."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

MAX_SIDE = 16_384
MAX_PIXELS = 8_192 * 8_192
MAX_DECODED_BYTES = 8 * MAX_PIXELS

Samples = NDArray[Any]


class HeightFileError(Exception):
    """Why a file is refused. The reader adds the file's name."""


@dataclass(frozen=True, eq=False)
class Raster:
    """Samples by row, column and, if there are several, component.

    A picture has a `full_scale`. A grid has none, and its metres are sample × scale + offset.
    """

    samples: Samples
    full_scale: int | None = None
    scale: float = 1.0
    offset_m: float = 0.0
    no_data: float | None = None
    notice: str = ""


def check_size(width: int, height: int, pixel_bytes: int = 1) -> None:
    """Checks the size that a header declares, before anything is decoded."""
    if width <= 0 or height <= 0:
        raise HeightFileError("the image is empty")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise too_large(f"at {width:,}×{height:,} it")
    if (size := width * height * pixel_bytes) > MAX_DECODED_BYTES:
        limit = f"the limit is {MAX_DECODED_BYTES >> 20} MB"
        raise HeightFileError(f"it is too large: it unpacks to {size >> 20:,} MB, and {limit}")


def too_large(subject: str) -> HeightFileError:
    limits = f"{MAX_SIDE:,} pixels along a side and {MAX_PIXELS:,} in all"
    return HeightFileError(f"{subject} is too large; the limit is {limits}")
