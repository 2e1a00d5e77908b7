"""Decodes a game's sounds and music."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile

import av
import numpy as np
from numpy.typing import NDArray

from viewer.source.protocol import SAMPLE_RATE

Samples = NDArray[np.int16]  # A row for each instant: left and right.

_MAX_MEMORY_BYTES = 2 << 20  # A longer sound is mapped from a temporary file.


def decode_sound(path: Path) -> Samples:
    """Raises FFmpegError or OSError. A file that is damaged further on gives its good part."""
    with path.open("rb") as file, SpooledTemporaryFile(_MAX_MEMORY_BYTES) as decoded:
        if not file.peek(1):  # FFmpeg would seek before its start, and PyAV print a traceback.
            raise av.InvalidDataError(0, "the file is empty")
        try:
            with av.open(file, "r") as container:
                for block in _blocks(container):
                    decoded.write(block.tobytes())
        except av.FFmpegError:
            if not decoded.tell():
                raise
        if decoded.tell() > _MAX_MEMORY_BYTES:
            decoded.flush()
            return np.memmap(decoded, np.int16, "r").reshape(-1, 2)
        decoded.seek(0)
        return np.frombuffer(decoded.read(), np.int16).reshape(-1, 2)


def _blocks(container: av.container.InputContainer) -> Iterator[Samples]:
    """SDL plays a mono sound at full volume on both sides, where FFmpeg would lower it."""
    for stream in container.streams.audio[:1]:
        sides = 1 if stream.codec_context.channels == 1 else 2
        resampler = av.AudioResampler("s16", "mono" if sides == 1 else "stereo", SAMPLE_RATE)
        for frame in chain(container.decode(stream), [None]):
            for block in resampler.resample(frame):
                samples = block.to_ndarray().astype(np.int16).reshape(-1, sides)
                yield np.repeat(samples, 2 // sides, axis=1)
