"""The mixer. Sound is a function of game time, so any range of it can be played.

`listen` finds the voices at one moment, and `mix` makes the samples between two such moments.
Neither keeps any state, so a seek or a rollback cannot queue or repeat a sound.
"""

from dataclasses import dataclass, field
from functools import partial
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from flight.session.moment import Moment
from viewer.camera.perspective import AnyCamera, as_flat
from viewer.sound.bank import SAMPLES_PER_TICK, sound_named
from viewer.sound.cues import cues
from viewer.sound.loops import looping_sounds
from viewer.sound.spatial import Gains, gains_of
from viewer.source.protocol import Stereo
from viewer.source.resample import resample, speed_level

CEILING = 0.8  # Lossy encoders overshoot.

_KNEE = 0.5
_MAX_RMS = 0.3
_MAX_VOICES = 32
_MIN_LEVEL = 0.001
_SILENT: Gains = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class MixState:
    """The gains of each voice at `time`. A voice's key is its sound, first tick and thing."""

    time: float
    voices: dict[tuple[str, int, int], Gains] = field(default_factory=dict)


def listen(
    moment: Moment, camera: AnyCamera, seat: int | None = 0, span_ticks: float = 1.0
) -> MixState:
    """Returns the voices heard now, and those that began and ended in the last `span_ticks`."""
    place = as_flat(camera)
    sources = [*cues(moment, place, ceil(span_ticks)), *looping_sounds(moment, place, seat)]
    gains, since = gains_of(sources, camera), moment.time - span_ticks
    levels = gains.sum(axis=1)
    audible = np.flatnonzero(levels > _MIN_LEVEL)  # The rest are never synthesised.
    levels = levels[audible] * [
        sound_named(sound).level(since - start_tick)
        for sound, start_tick, *_ in map(sources.__getitem__, audible.tolist())
    ]
    loudest = np.argsort(-levels, kind="stable")[:_MAX_VOICES]
    loudest = loudest[levels[loudest] > _MIN_LEVEL]
    # This compressor needs no state, because the levels are known before mixing.
    room = 1 / sqrt(1 + np.square(levels[loudest]).sum() / (2 * _MAX_RMS**2))
    heard = audible[loudest]
    rows = zip(heard.tolist(), (gains[heard] * room).tolist(), strict=True)
    voices = {sources[number][:3]: (a, b, c, d) for number, (a, b, c, d) in rows}
    return MixState(moment.time, voices)


def mix(before: MixState, after: MixState, count: int) -> Stereo:
    """Returns the sound between two states, resampled or reversed to fill `count` samples."""
    start, end = before.time * SAMPLES_PER_TICK, after.time * SAMPLES_PER_TICK
    level = speed_level(start, end, count)
    if not (level and (before.voices or after.voices)):
        return np.zeros((2, count), np.float32)
    played = resample(partial(_sum_voices, before, after), start, end, count)
    progress = np.arange(count) / count
    return _limited(level * (played[:2] + (played[2:] - played[:2]) * progress))


def _sum_voices(before: MixState, after: MixState, first: int, count: int) -> Stereo:
    """Returns four rows: left and right with the gains of `before`, then with those of `after`."""
    rows, gains = [], []
    for voice in before.voices | after.voices:
        name, start_tick, _ = voice
        sound, late = sound_named(name), after.voices.get(voice, _SILENT)
        begins = not sound.looped and start_tick >= before.time - 1  # Keep its attack.
        early = before.voices.get(voice, late if begins else _SILENT)
        rows.append(sound.samples(first - start_tick * SAMPLES_PER_TICK, count))
        gains += [(*early[:2], *late[:2]), (*early[2:], *late[2:])]
    summed: Stereo = np.einsum(
        "vg,vs->gs", np.array(gains, np.float32), np.concatenate(rows, dtype=np.float32)
    )
    return summed


def _limited(samples: NDArray[np.floating]) -> Stereo:
    """A soft limiter: linear below the knee, and curved above it to stay under the ceiling."""
    linear = np.clip(samples, -_KNEE, _KNEE)
    room = CEILING - _KNEE
    bent: Stereo = (linear + room * np.tanh((samples - linear) / room)).astype(np.float32)
    return bent
