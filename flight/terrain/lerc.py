"""What tifffile leaves out of LERC: a bound on each block's size, and its mask of missing cells."""

from collections.abc import Iterable

import imagecodecs
import numpy as np

from flight.terrain.raster import HeightFileError
from flight.terrain.voids import Mask

_MAGIC = b"Lerc2"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def missing_cells(
    blocks: Iterable[bytes], size: tuple[int, int], block_size: tuple[int, int], pixel_bytes: int
) -> Mask:
    """Sizes are rows and columns. Raises for a block that holds more than the tags say."""
    missing = np.zeros(size, bool)
    rows, columns = block_size
    across = -(-size[1] // columns)
    buffer = bytearray(rows * columns * pixel_bytes)
    for index, block in enumerate(blocks):
        if not block:
            continue
        if not block.startswith(_MAGIC):
            zstd = block.startswith(_ZSTD_MAGIC)
            unpack = imagecodecs.zstd_decode if zstd else imagecodecs.zlib_decode
            block = bytes(unpack(block, out=2 * len(buffer) + 4096))
        if not block.startswith(_MAGIC):
            raise HeightFileError("the image is damaged: a block of it is not LERC")
        _, valid = imagecodecs.lerc_decode(block, masks=True, out=buffer)  # type: ignore[call-overload]
        if valid is not None and valid.ndim == 2:
            part = missing[index // across * rows :, index % across * columns :][:rows, :columns]
            part |= ~valid[: part.shape[0], : part.shape[1]]
    return missing
