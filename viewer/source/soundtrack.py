"""Mixes a game's sound again from the orders that it gave its mixer, for any stretch of time."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import count as counting
from math import inf
from operator import attrgetter
from pathlib import Path

import av
import numpy as np

from replay.capture import MUSIC, Cue
from replay.errors import reason
from viewer.source.protocol import SAMPLE_RATE, Stereo
from viewer.source.resample import resample, speed_level
from viewer.source.sound_files import Samples, decode_sound

_NO_SAMPLES: Samples = np.zeros((0, 2), np.int16)
_start = attrgetter("start")


@dataclass(frozen=True)
class _Playing:
    """What a channel plays from `start` until its next order. All times are in samples."""

    start: int
    sound: Samples = field(default_factory=_NO_SAMPLES.view)
    origin: int = 0  # When the sound's first sample plays, or would have.
    loops: int = 0
    volume: tuple[float, float] = (1.0, 1.0)
    fade_in: tuple[int, int] | None = None
    fade_out: tuple[int, int] | None = None
    limit: float = inf
    paused: bool = False

    @property
    def end(self) -> float:
        if not len(self.sound):
            return -inf
        if self.paused:
            return inf
        natural = inf if self.loops < 0 else self.origin + len(self.sound) * (self.loops + 1)
        return min(natural, self.limit, self.fade_out[1] if self.fade_out else inf)

    def samples(self, first: int, stop: int) -> Stereo:
        times = np.arange(first, stop)
        gain = np.full(len(times), 1 / 32768)
        for fade, levels in ((self.fade_in, (0, 1)), (self.fade_out, (1, 0))):
            if fade:
                gain *= np.interp(times, fade, levels)
        played = self.sound[(times - self.origin) % len(self.sound)].T
        return np.asarray(played * np.outer(self.volume, gain), np.float32)


class _MixerChannel:
    def __init__(self) -> None:
        self.history: list[_Playing] = []  # It ends with what is queued, at its expected start.
        self._queued: tuple[Cue, Samples] | None = None
        self._queue_in_history = False  # It is not, behind a sound that is paused or endless.

    def follow(self, cue: Cue, sound: Samples) -> None:
        now, history = _sample_at(cue.time_s), self.history
        if self._queue_in_history and history[-1].start > now:
            history.pop()
        elif self._queue_in_history:
            self._queued = None  # It has begun.
        playing = history[-1] if history and history[-1].end > now else None
        if cue.action == "play" or (cue.action == "queue" and not playing):
            self._queued = None
            history.append(_started(cue, sound, now))
        elif cue.action == "queue":
            self._queued = cue, sound
        elif playing:
            if cue.action == "stop":
                self._queued = None
            elif cue.action == "volume" and self._queued and cue.channel == MUSIC:
                self._queued = self._queued[0]._replace(volume=cue.volume), self._queued[1]
            history.append(_changed(playing, cue, now))
        self._queue_in_history = False
        if self._queued and (end := history[-1].end) < inf:
            history.append(_started(*self._queued, round(max(now, end))))
            self._queue_in_history = True

    def add_to(self, mixed: Stereo, first: int) -> None:
        stop, history = first + mixed.shape[1], self.history
        since = max(0, bisect_right(history, first, key=_start) - 1)
        for playing in reversed(history[since : bisect_right(history, stop, key=_start)]):
            start, end = max(first, playing.start), min(stop, playing.end)
            if start < end and not playing.paused:
                mixed[:, start - first : int(end) - first] += playing.samples(start, int(end))
            stop = start


class Soundtrack:
    """Give it the cues in order. One thread may do that while another mixes."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._channels: defaultdict[int, _MixerChannel] = defaultdict(_MixerChannel)
        self._sounds: dict[Path, Samples] = {}

    def add(self, cue: Cue) -> None:
        self._channels[cue.channel].follow(cue, self._load(cue.file) if cue.file else _NO_SAMPLES)

    def free_channel(self, time_s: float) -> int:
        histories = ((number, self._channels[number].history) for number in counting())
        return next(n for n, past in histories if not past or past[-1].end <= _sample_at(time_s))

    def mix(self, start_s: float, end_s: float, count: int) -> Stereo:
        """The sound between two times, resampled or reversed to fill `count` samples."""
        start, end = start_s * SAMPLE_RATE, end_s * SAMPLE_RATE
        if not (level := speed_level(start, end, count)):
            return np.zeros((2, count), np.float32)
        return np.float32(level) * resample(self._read, start, end, count)

    def _read(self, first: int, count: int) -> Stereo:
        mixed = np.zeros((2, count), np.float32)
        for channel in list(self._channels.values()):
            channel.add_to(mixed, first)
        return mixed.clip(-1, 1)

    def _load(self, path: Path) -> Samples:
        if path not in self._sounds:
            try:
                self._sounds[path] = decode_sound(path)
            except (av.FFmpegError, OSError) as error:
                self._sounds[path] = _NO_SAMPLES
                cause = reason(error) if isinstance(error, OSError) else "it cannot be decoded"
                self.warnings.append(f"the sound {path.name} is left out: {cause}")
        return self._sounds[path]


def _sample_at(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def _fade(cue: Cue, now: int) -> tuple[int, int] | None:
    return (now, now + _sample_at(cue.fade_ms / 1000)) if cue.fade_ms > 0 else None


def _started(cue: Cue, sound: Samples, now: int) -> _Playing:
    limit = inf if cue.limit_ms is None else now + _sample_at(cue.limit_ms / 1000)
    origin = now - _sample_at(cue.start_s)
    return _Playing(now, sound, origin, cue.loops, cue.volume, _fade(cue, now), limit=limit)


def _changed(before: _Playing, cue: Cue, now: int) -> _Playing:
    """While a sound is paused, its origin and its limit move on with the time."""
    waited = now - before.start if before.paused else 0
    playing = replace(before, start=now, origin=before.origin + waited, limit=before.limit + waited)
    match cue.action:
        case "stop" if cue.fade_ms > 0:
            return replace(playing, fade_out=playing.fade_out or _fade(cue, now))
        case "stop":
            return _Playing(now)
        case "seek":
            repeats = (now - playing.origin) // len(playing.sound)
            origin = now - _sample_at(cue.start_s) - repeats * len(playing.sound)
            return replace(playing, origin=origin)
        case "volume":
            return replace(playing, volume=cue.volume)
    return replace(playing, paused=cue.action == "pause")
