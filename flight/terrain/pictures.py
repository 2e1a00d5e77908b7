"""PNG, and the other formats that hold only pictures."""

from pathlib import Path

import imagecodecs
import numpy as np
from PIL import Image, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from flight.terrain.raster import HeightFileError, Raster, check_size, too_large

_FORMATS = "PNG", "BMP", "JPEG", "TIFF", "PPM", "WEBP", "TGA"
_UNKNOWN = "not a PNG, BMP, TGA, JPEG, WebP, PGM, TIFF, .asc, .hgt, .r16, .r32, .raw or .npy file"


def read_picture(path: Path) -> Raster:
    try:
        with Image.open(path, formats=_FORMATS) as picture:
            check_size(*picture.size)
            if picture.format == "PNG":  # Pillow would drop the low byte of 16-bit colour.
                samples = imagecodecs.png_decode(path.read_bytes())
                return Raster(samples, int(np.iinfo(samples.dtype).max))
            return _decoded(picture)
    except Image.DecompressionBombError:
        raise too_large("it") from None
    except UnidentifiedImageError:
        with path.open("rb") as file:
            is_png = file.read(4) == b"\x89PNG"
        raise HeightFileError("the image is damaged" if is_png else _UNKNOWN) from None


def _decoded(picture: ImageFile) -> Raster:
    if picture.mode == "F":
        return Raster(np.asarray(picture))
    full_scale = 65_535 if picture.mode.startswith("I") else 255
    grey = picture.mode == "L" or full_scale > 255
    # Pillow stretches a PGM with a maximum of its own, such as 100, and rounds the result.
    match picture.tile if picture.format == "PPM" else None:
        case [("ppm" | "ppm_plain", _, _, (_, int(maximum)))] if maximum < full_scale:
            return Raster(np.rint(np.asarray(picture) * (maximum / full_scale)), maximum)
    return Raster(np.asarray(picture if grey else picture.convert("RGB")), full_scale)
