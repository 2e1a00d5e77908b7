"""Measures and levels sound with FFmpeg's filters."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import cast

import av
import numpy as np

from viewer.source.protocol import SAMPLE_RATE, Stereo

SILENCE_LUFS = -70.0

_PEAK = 0.75  # Lossy encoders overshoot, and so does the wave between two samples.
_MAX_GAIN_DB = 30.0
_TOLERANCE_LU = 0.3
_MAX_TRIES = 4
_METER = ("ebur128", "metadata=1")


class AudioFilter:
    """A chain of (name, options) filters. With none, it only makes frames of the sound."""

    def __init__(self, *filters: tuple[str, str]) -> None:
        self._samples = 0
        self._graph = graph = av.filter.Graph()
        source = graph.add_abuffer(
            format="fltp",
            layout="stereo",
            sample_rate=SAMPLE_RATE,
            time_base=Fraction(1, SAMPLE_RATE),
        )
        chain = [*filters, ("aformat", "sample_fmts=fltp")]
        nodes = [graph.add(name, options) for name, options in chain]
        graph.link_nodes(source, *nodes, graph.add("abuffersink")).configure()

    def push(self, sound: Stereo | None) -> list[av.AudioFrame]:
        """Returns what is ready. None ends the sound, and returns the rest."""
        block = None
        if sound is not None:
            block = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound), "fltp", "stereo")
            block.sample_rate, block.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
            block.pts = self._samples
            self._samples += block.samples
        self._graph.push(block)
        ready = []
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                ready.append(cast(av.AudioFrame, self._graph.pull()))
        return ready


def levelling(gain_db: float | None) -> list[tuple[str, str]]:
    """The filters that apply a gain and keep the peaks from clipping."""
    if gain_db is None:
        return []
    return [("volume", f"{gain_db:.2f}dB"), ("alimiter", f"limit={_PEAK}:level=0:latency=1")]


def loudness_lufs(blocks: Iterable[Stereo], gain_db: float | None = None) -> float:
    """Integrated loudness by EBU R 128, after `levelling`."""
    meter, lufs = AudioFilter(*levelling(gain_db), _METER), SILENCE_LUFS
    for block in _then_none(blocks):
        for frame in meter.push(block):
            lufs = float(frame.metadata.get("lavfi.r128.I", lufs))
    return lufs


def gain_for(blocks: Callable[[], Iterable[Stereo]], target_lufs: float) -> float:
    """The gain in dB that reaches a loudness. The limiter takes some back, so it tries again."""
    gain_db = 0.0
    for _ in range(_MAX_TRIES):
        lufs = loudness_lufs(blocks(), gain_db)
        if lufs <= SILENCE_LUFS or abs(target_lufs - lufs) < _TOLERANCE_LU:
            break
        gain_db = min(gain_db + target_lufs - lufs, _MAX_GAIN_DB)
    return gain_db


def _then_none(blocks: Iterable[Stereo]) -> Iterator[Stereo | None]:
    yield from blocks
    yield None
