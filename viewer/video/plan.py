"""Describes a video: what it shows, and the settings that it is encoded with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from viewer.source.protocol import Size, Source
from viewer.video.timing import FrameSchedule, Segment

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
    """If `parallel`, each worker process calls `open_source`. A chapter is (tick, name)."""

    title: str
    tick_rate: int
    segments: Sequence[Segment]
    open_source: Callable[[], Source]
    chapters: Sequence[tuple[float, str]] = ()
    parallel: bool = True

    @property
    def seconds(self) -> float:
        return sum(segment.video_ticks for segment in self.segments) / self.tick_rate

    def schedule(self, fps: Fraction) -> FrameSchedule:
        return FrameSchedule(self.segments, self.tick_rate, fps)
