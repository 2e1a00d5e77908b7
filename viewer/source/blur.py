"""Motion blur, as the mean of several instants."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from pygame import Surface

from viewer.source.protocol import FrameTime

Drawn = TypeVar("Drawn")

MAX_SUBFRAMES = 64

_SHUTTER = 0.5  # The shutter is open for half of each frame, as in a cinema camera.


def draw_blurred(
    surface: Surface, frame: FrameTime, subframes: int, draw: Callable[[float], Drawn]
) -> Drawn:
    """Averages `subframes` calls of `draw` on the surface. Returns the first one's result."""
    first = draw(frame.time)
    if subframes > 1:
        step = (frame.next_time - frame.time) * _SHUTTER / subframes
        total = _bytes(surface) + np.uint16(subframes // 2)
        for subframe in range(1, subframes):
            draw(frame.time + subframe * step)
            total += _bytes(surface)
        np.floor_divide(total, subframes, out=_bytes(surface), casting="unsafe")
    return first


def _bytes(surface: Surface) -> np.typing.NDArray[np.uint8]:
    """Returns a view of the pixels. The surface is locked against blits while the view lives."""
    return np.asarray(surface.get_view("0"), np.uint8)
