"""Describes a video: what it shows, and the settings that it is encoded with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from viewer.source.protocol import FrameSource, Size
from viewer.video.timing import FrameSchedule

Pixels = NDArray[np.uint8]  # Rows of BGRA.

# An export hardly ever seeks back, so its playheads need few keyframes.
KEYFRAME_BYTES = 4 << 20


class VideoQuality(StrEnum):
    DRAFT = "draft"
    SHARE = "share"
    BEST = "best"


@dataclass(frozen=True)
class VideoSettings:
    """`video_bps` is an optional upper limit. An `audio_bps` of 0 means no sound."""

    size: Size
    fps: Fraction
    quality: VideoQuality = VideoQuality.SHARE
    audio_bps: int = 160_000
    video_bps: int | None = None


@dataclass(frozen=True)
class VideoPlan:
    """If `parallel`, each worker process calls `open_source`. A chapter is (time, name).

    Times are the source's, in ticks. With a `gain_db`, the sound also goes through a limiter.
    """

    title: str
    tick_rate: int
    start: float
    end: float
    open_source: Callable[[], FrameSource]
    chapters: Sequence[tuple[float, str]] = ()
    parallel: bool = True
    gain_db: float | None = None

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / self.tick_rate

    def schedule(self, fps: Fraction) -> FrameSchedule:
        return FrameSchedule(self.start, self.end, self.tick_rate, fps)
