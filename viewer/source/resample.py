"""Plays a stretch of sound faster, slower or backwards."""

from collections.abc import Callable
from math import ceil, floor

import numpy as np

from viewer.source.protocol import Stereo

# The volume at each playback speed. Far from 1 the sound would be only a rumble or a squeal.
_SPEEDS = (0.03, 0.12, 2.0, 8.0)
_SPEED_LEVELS = (0.0, 1.0, 1.0, 0.0)


def speed_level(start: float, end: float, count: int) -> float:
    """The volume for playing from sample `start` to `end` in `count` samples."""
    speed = abs(end - start) / count if count else 0.0
    return float(np.interp(speed, _SPEEDS, _SPEED_LEVELS))


def resample(read: Callable[[int, int], Stereo], start: float, end: float, count: int) -> Stereo:
    """`read(first, count)` gives rows of samples. `end` may lie before `start`."""
    width = max(1, round(abs(end - start) / count))  # Averaging stops fast play from aliasing.
    first = floor(min(start, end))
    if (start, end) == (first, first + count):
        return read(first, count)
    rows = read(first, ceil(max(start, end)) - first + width + 1)
    places = start - first + (end - start) * (np.arange(count) / count)
    index, part = places.astype(int), (places % 1).astype(np.float32)
    if width > 1:
        rows = np.lib.stride_tricks.sliding_window_view(rows, width, axis=1).mean(axis=2)
    played: Stereo = rows[:, index] * (1 - part) + rows[:, index + 1] * part
    return played
