"""A TIFF's samples. tifffile knows every kind of sample, and Pillow every kind of compression."""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tifffile import PLANARCONFIG, PREDICTOR, TiffFile, TiffPage


def samples_of(page: TiffPage, path: Path) -> NDArray[Any]:
    """By row, column and colour component."""
    try:
        samples = page.asarray()
    except (ValueError, ImportError, NotImplementedError):
        if page.samplesperpixel == 1 and page.bitspersample <= 32:
            with Image.open(path, formats=("TIFF",)) as picture:
                samples = np.asarray(picture).astype(page.dtype)
        elif page.planarconfig == PLANARCONFIG.CONTIG or page.samplesperpixel == 1:
            samples = _read_as_bytes(page, path)
        else:
            raise
    if "S" in page.axes:
        samples = np.moveaxis(samples, page.axes.index("S"), -1)
    return samples.reshape(page.imagelength, page.imagewidth, -1)


def _read_as_bytes(page: TiffPage, path: Path) -> NDArray[Any]:
    """Pillow would cut these samples short, so it is shown a wider picture of 8-bit grey."""
    planes, size = page.samplesperpixel, page.bitspersample // 8
    run = page.tilewidth or page.imagewidth  # A predictor starts afresh after so many pixels.
    width = -(-page.imagewidth // run) * run
    disguise = {
        "ImageWidth": width * planes * size,
        "TileWidth": run * planes * size,
        "BitsPerSample": 8,
        "ExtraSamples": (),
        **dict.fromkeys(("SamplesPerPixel", "SampleFormat", "Predictor"), 1),
        "PhotometricInterpretation": 1,
    }
    copy = BytesIO(path.read_bytes())
    with TiffFile(copy) as tiff:
        for tag in tiff.pages.first.tags.values():
            if tag.name in disguise:
                tag.overwrite(disguise[tag.name], dtype="I" if "Width" in tag.name else None)
    with Image.open(copy, formats=("TIFF",)) as picture:
        data = np.asarray(picture).reshape(-1, run * size, planes)
    order = page.parent.byteorder
    if page.predictor == PREDICTOR.FLOATINGPOINT:  # Differences of bytes, the highest ones first.
        data = data.cumsum(1, np.uint8).reshape(-1, size, run * planes).swapaxes(1, 2)
        order = ">"
    words = np.frombuffer(data.tobytes(), f"{order}u{size}").reshape(-1, run, planes)
    if page.predictor == PREDICTOR.HORIZONTAL:
        words = words.cumsum(1, f"u{size}")
    samples = (
        words.astype(f"u{size}").view(np.dtype(page.dtype)).reshape(page.imagelength, width, planes)
    )
    return samples[:, : page.imagewidth]
