"""A film: clips in order, with a title and music. Every edit returns a new film."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from math import ceil, floor
from pathlib import Path
from typing import Self

from flight.files.cut import CameraKey, Cut
from viewer.camera.choice import SOLID_CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.gfx.maths import smoothstep
from viewer.source.protocol import Size
from viewer.video.timing import TimeMap

MAX_CLIPS = 2000
MIN_CLIP_TICKS = 1
MAX_TRANSITION_S = 5.0

OVERLAYS = ("trails", "labels", "threats", "inputs", "telemetry", "minimap")

# Slow motion eases in over the first span of ticks around its moment, and out over the second.
_SLOWING_TICKS, _RECOVERY_TICKS = (-20.0, -5.0), (14.0, 40.0)


class ClipTransition(StrEnum):
    CUT = "cut"
    DISSOLVE = "dissolve"
    FADE = "fade"


class Aspect(StrEnum):
    WIDE = "16:9"
    UPRIGHT = "9:16"
    SQUARE = "1:1"

    @classmethod
    def nearest(cls, size: Size) -> "Aspect":
        ratio = size[0] / size[1]
        return cls.WIDE if ratio > 4 / 3 else cls.UPRIGHT if ratio < 3 / 4 else cls.SQUARE

    def size(self, wide: Size) -> Size:
        """The size of this shape that matches a 16:9 size."""
        width, height = wide
        if self is Aspect.WIDE:
            return wide
        return (height, width) if self is Aspect.UPRIGHT else (height, height)


@dataclass(frozen=True)
class Clip:
    """A stretch of one recording. `start`, `end` and every `_at` are ticks of that recording.

    None leaves a choice to the export. The `transition` leads into this clip and takes no time of
    its own. `recording_id` is the start of the header's id; if empty, any recording will do.
    """

    recording: Path
    start: float
    end: float
    speed: float = 1.0
    camera: str | None = None
    view: ViewKind | None = None
    follow: int | None = None
    seat: int | None = None
    keys: tuple[CameraKey, ...] = ()
    hud: bool = True
    overlays: tuple[str, ...] = ()
    ghost: Path | None = None
    caption: str = ""
    detail: str = ""
    caption_at: float | None = None
    chapter: str = ""
    slow_at: float | None = None
    slow_speed: float = 0.35
    results_at: float | None = None
    transition: ClipTransition = ClipTransition.CUT
    transition_s: float = 0.6
    recording_id: str = ""

    @property
    def shown_view(self) -> ViewKind:
        """A camera that only 3D has implies that view."""
        return self.view or (ViewKind.SOLID if self.camera in SOLID_CAMERAS else ViewKind.FLAT)

    @property
    def shown_seat(self) -> int:
        return self.seat or 0

    @cached_property
    def cut(self) -> Cut:
        """The keys, if the clip's camera uses them."""
        keyed = self.camera == "cut" or (self.camera is None and self.follow is None)
        return Cut(self.keys if keyed else ())

    def speed_at(self, time: float) -> float:
        speed = self.speed * self.cut.speed_at(time)
        if self.slow_at is None:
            return speed
        since = time - self.slow_at
        if not _SLOWING_TICKS[0] < since < _RECOVERY_TICKS[1]:
            return speed
        depth = smoothstep(since, *_SLOWING_TICKS) - smoothstep(since, *_RECOVERY_TICKS)
        return float(speed * self.slow_speed**depth)

    @cached_property
    def time_map(self) -> TimeMap:
        """Outside the clip, as during a dissolve, the speed is that of its nearer end."""
        changes: list[float] = []
        if len({key.speed for key in self.cut.keys}) > 1:
            changes += [self.keys[0].tick, self.keys[-1].tick]
        if self.slow_at is not None:
            changes += [self.slow_at + _SLOWING_TICKS[0], self.slow_at + _RECOVERY_TICKS[1]]
        first, last = (
            min(max(pick(changes, default=0), self.start), self.end) for pick in (min, max)
        )
        return TimeMap(self.speed_at, range(floor(first), ceil(last)))

    @cached_property
    def length(self) -> float:
        """How long it lasts on screen, in ticks."""
        return self.offset_of(self.end)

    def offset_of(self, time: float) -> float:
        """How far into the clip on screen a time of the recording comes, in ticks."""
        return self.time_map.video_time(time) - self.time_map.video_time(self.start)

    def time_at(self, offset: float) -> float:
        """The reverse of `offset_of`."""
        return self.time_map.game_time(self.time_map.video_time(self.start) + offset)


@dataclass(frozen=True)
class Film:
    """The title lies over the first clips, so a film is exactly as long as its clips.

    With a `loudness_lufs` of None the sound keeps the game's own level.
    """

    clips: tuple[Clip, ...] = ()
    title: str = ""
    subtitle: str = ""
    title_s: float = 3.0
    aspect: Aspect = Aspect.WIDE
    music: Path | None = None
    music_from_s: float = 0.0
    music_volume: float = 1.0
    loudness_lufs: float | None = -14.0
    fade_out_s: float = 0.0

    def add(self, clip: Clip, index: int | None = None) -> Self:
        """Inserts before `index`, or at the end."""
        index = len(self.clips) if index is None else index
        return self._spliced(index, index, clip)

    def remove(self, index: int) -> Self:
        return self._spliced(index, index + 1)

    def with_clip(self, index: int, clip: Clip) -> Self:
        return self._spliced(index, index + 1, clip)

    def move(self, index: int, to: int) -> Self:
        """Afterwards the clip is at index `to`."""
        return self.remove(index).add(self.clips[index], max(to, 0))

    def duplicate(self, index: int) -> Self:
        return self.add(self.clips[index], index + 1)

    def trim(self, index: int, start: float | None = None, end: float | None = None) -> Self:
        """Moves either end, in ticks of the recording. An end stops short of the other one."""
        clip = self.clips[index]
        if start is None:
            start = clip.start
        elif end is None:
            start = min(start, clip.end - MIN_CLIP_TICKS)
        start = max(start, 0)
        end = clip.end if end is None else max(end, start + MIN_CLIP_TICKS)
        return self.with_clip(index, replace(clip, start=start, end=end))

    def split(self, index: int, time: float) -> Self:
        """Makes two clips that play as the one did. A time outside the clip changes nothing."""
        clip = self.clips[index]
        if not clip.start + MIN_CLIP_TICKS <= time <= clip.end - MIN_CLIP_TICKS:
            return self
        second = replace(clip, start=time, chapter="", transition=ClipTransition.CUT)
        return self._spliced(index, index + 1, replace(clip, end=time), second)

    def _spliced(self, start: int, stop: int, *clips: Clip) -> Self:
        """A full film takes no more clips, so that it can always be saved and read again."""
        spliced = (*self.clips[:start], *clips, *self.clips[stop:])
        return replace(self, clips=spliced) if len(spliced) <= MAX_CLIPS else self
