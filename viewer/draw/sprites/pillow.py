"""Pillow's C core, working straight on our own memory.

On pictures as small as sprites, `PIL.Image` spends longer on wrapping and copying than on pixels.
The core is not its public face, so every call to it is here, and is tested against that face.
"""

from collections.abc import Iterable
from typing import Any, Literal

from PIL import Image, _imaging

from viewer.draw.sprites.matrix import Matrix

CoreImage = Any

_AFFINE, _NEAREST = int(Image.Transform.AFFINE), int(Image.Resampling.NEAREST)


def shared_image(
    memory: bytearray | memoryview, size: tuple[int, int], mode: Literal["L", "RGBA"]
) -> CoreImage:
    """An image whose pixels are `memory` itself."""
    return _imaging.map_buffer(memory, size, "raw", 0, (mode, 0, 1))


def sample(source: CoreImage, to_source: Matrix, target: CoreImage) -> None:
    """Gives each pixel of `target` the nearest of `source`, and leaves it where there is none."""
    target.transform((0, 0, *target.size), source, _AFFINE, to_source, _NEAREST, False)


def fill_polygons(target: CoreImage, polygons: Iterable[list[float]]) -> None:
    """Sets their pixels to 1. Each is a list of x, y, x, y and so on."""
    pen = _imaging.draw(target, 0)
    ink = pen.draw_ink(1)
    for corners in polygons:
        pen.draw_polygon(corners, ink, 1)
