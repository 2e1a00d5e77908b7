"""What is to be filmed, and in what form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from viewer.video.timing import FrameSchedule, FrameTime, Segment

Pixels = NDArray[np.uint8]  # Rows of BGRA.
Stereo = NDArray[np.float32]  # A row for the left, and one for the right.
Size = tuple[int, int]

# Filming hardly ever seeks back, so its playheads need few keyframes.
KEYFRAME_BYTES = 4 << 20


class VideoQuality(StrEnum):
    DRAFT = "draft"
    SHARE = "share"
    BEST = "best"


@dataclass(frozen=True)
class VideoSettings:
    """`video_bps` is a ceiling, if there is one. An `audio_bps` of 0 means no sound."""

    size: Size
    fps: Fraction
    quality: VideoQuality = VideoQuality.SHARE
    audio_bps: int = 160_000
    video_bps: int | None = None


class Footage(Protocol):
    """Both methods are pure, so frames may be made in any order and in any process."""

    def draw(self, surface: Surface, frame_time: FrameTime) -> None: ...

    def sound(self, size: Size, frame_time: FrameTime, samples: int) -> Stereo: ...


@dataclass(frozen=True)
class VideoPlan:
    """`open_source` must pickle: each worker process calls it. A chapter is (tick, name)."""

    title: str
    tick_rate: int
    segments: Sequence[Segment]
    open_source: Callable[[], Footage]
    chapters: Sequence[tuple[float, str]] = ()

    @property
    def seconds(self) -> float:
        return sum(segment.video_ticks for segment in self.segments) / self.tick_rate

    def schedule(self, fps: Fraction) -> FrameSchedule:
        return FrameSchedule(self.segments, self.tick_rate, fps)
