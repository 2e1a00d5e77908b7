"""A film's music, decoded once and then read at any place."""

from functools import cached_property
from math import ceil
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from replay import ReplayError
from replay.errors import reason
from viewer.source.protocol import SAMPLE_RATE, Stereo
from viewer.source.resample import resample, speed_level
from viewer.source.sound_files import decode_sound
from viewer.video.loudness import SILENCE_LUFS, loudness_lufs

_MUSIC_LUFS = -20.0  # Any song is brought to this, a little above the sound of the engine.
_MAX_MEASURED_S = 90
_PEAK_SAMPLES = SAMPLE_RATE // 100
_SEAM_SAMPLES = SAMPLE_RATE // 200
_FULL_SCALE = 32768


class FilmMusic:
    """It repeats when the film is longer. Raises ReplayError if the file holds no sound."""

    def __init__(self, path: Path) -> None:
        try:
            self._samples = decode_sound(path)
        except av.FFmpegError:
            raise ReplayError(f"{path}: is not an audio file that FFmpeg can read") from None
        except OSError as error:
            raise ReplayError(f"{path}: {reason(error)}") from None
        if len(self._samples) < _PEAK_SAMPLES:
            raise ReplayError(f"{path}: has no sound in it")
        self.seconds = len(self._samples) / SAMPLE_RATE

    def play(self, start_s: float, end_s: float, count: int) -> Stereo:
        start, end = round(start_s * SAMPLE_RATE), round(end_s * SAMPLE_RATE)
        if abs(end - start - count) <= 1:  # At its own speed it is copied, which keeps the treble.
            return self._read(start, count) * np.float32(self._gain)
        level = speed_level(start, end, count)
        if not level:
            return np.zeros((2, count), np.float32)
        return resample(self._read, start, end, count) * np.float32(self._gain * level)

    def peaks(self, start_s: float, end_s: float, columns: int) -> NDArray[np.float64]:
        """The peak of each column, as a share of the song's highest."""
        edges = np.linspace(start_s, end_s, columns + 1) * SAMPLE_RATE / _PEAK_SAMPLES
        firsts = np.floor(edges).astype(int)
        peaks = self._peaks.take(np.arange(firsts[0], firsts[-1] + 1), mode="wrap")
        return np.maximum.reduceat(peaks, firsts[:-1] - firsts[0]) if columns else np.zeros(0)

    def _read(self, first: int, count: int) -> Stereo:
        """The song fades briefly at both ends, or it would click where it repeats."""
        places = np.arange(first, first + count) % len(self._samples)
        fade = np.minimum(np.minimum(places, len(self._samples) - places) / _SEAM_SAMPLES, 1.0)
        return np.asarray(self._samples[places].T * (fade / _FULL_SCALE), np.float32)

    @cached_property
    def _gain(self) -> float:
        """Measures seconds from all over the song, so that a long one opens as fast as any."""
        seconds = range(0, ceil(self.seconds), ceil(self.seconds / _MAX_MEASURED_S))
        lufs = loudness_lufs(self._read(second * SAMPLE_RATE, SAMPLE_RATE) for second in seconds)
        return 10 ** ((_MUSIC_LUFS - lufs) / 20) if lufs > SILENCE_LUFS else 1.0

    @cached_property
    def _peaks(self) -> NDArray[np.float64]:
        whole = len(self._samples) // _PEAK_SAMPLES * _PEAK_SAMPLES
        rows = self._samples[:whole].reshape(-1, 2 * _PEAK_SAMPLES)
        peaks = np.maximum(rows.max(axis=1).astype(float), -rows.min(axis=1).astype(float))
        return np.asarray(peaks / max(peaks.max(), 1.0))
