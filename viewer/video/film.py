"""What is to be filmed, and in what form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from viewer.video.grid import Exposure, Grid, Passage

Pixels = NDArray[np.uint8]  # Rows of BGRA.
Stereo = NDArray[np.float32]  # A row for the left, and one for the right.
Size = tuple[int, int]

# Filming hardly ever seeks back, so its playheads need few keyframes.
KEYFRAME_BYTES = 4 << 20


class Quality(StrEnum):
    DRAFT = "draft"
    SHARE = "share"
    BEST = "best"


@dataclass(frozen=True)
class Spec:
    """`video_bps` is a ceiling, if there is one. An `audio_bps` of 0 means no sound."""

    size: Size
    fps: Fraction
    quality: Quality = Quality.SHARE
    audio_bps: int = 160_000
    video_bps: int | None = None


class Footage(Protocol):
    """Both methods are pure, so frames may be made in any order and in any process."""

    def draw(self, surface: Surface, exposure: Exposure) -> None: ...

    def sound(self, size: Size, exposure: Exposure, samples: int) -> Stereo: ...


@dataclass(frozen=True)
class Film:
    """`shoot` goes to each process that draws, so it must pickle. A chapter is (tick, name)."""

    title: str
    tick_rate: int
    passages: Sequence[Passage]
    shoot: Callable[[], Footage]
    chapters: Sequence[tuple[float, str]] = ()

    @property
    def seconds(self) -> float:
        return sum(passage.film_ticks for passage in self.passages) / self.tick_rate

    def grid(self, fps: Fraction) -> Grid:
        return Grid(self.passages, self.tick_rate, fps)
