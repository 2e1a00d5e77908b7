"""All that the timeline and the exporter ask of the thing that they show."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from replay import Recording

SAMPLE_RATE = 48_000

Stereo = NDArray[np.float32]  # Two rows of samples: left and right.
Size = tuple[int, int]


class FrameTime(NamedTuple):
    """The time that a frame shows, and the time of the next frame, in ticks."""

    time: float
    next_time: float


class SourceFault(Protocol):
    """Where a replay went wrong. Its `str` says how."""

    @property
    def tick(self) -> int: ...


class Seekable(Protocol):
    """A position in a recording. Each member means what it does in `replay.Playhead`."""

    recording: Recording

    @property
    def tick(self) -> int: ...
    @property
    def indexed(self) -> int: ...
    @property
    def length(self) -> int: ...
    @property
    def divergence(self) -> SourceFault | None: ...
    @property
    def failure(self) -> SourceFault | None: ...
    def seek(self, tick: int) -> object: ...
    def index(self, seconds: float) -> bool: ...


class FrameSource(Protocol):
    """`draw` and `sound` are pure, so frames may be made in any order."""

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        """Fills the whole surface, whatever its size."""

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        """The sound from this frame to the next, for a picture of this size."""


class Source(FrameSource, Protocol):
    """The frames of one recording."""

    @property
    def playhead(self) -> Seekable: ...
