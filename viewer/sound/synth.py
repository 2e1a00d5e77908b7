"""The few operations that every sound is made from."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from viewer.source.protocol import SAMPLE_RATE

Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    """The time of each sample."""
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def noise(seconds: float, low_hz: float, high_hz: float, seed: int = 0) -> Wave:
    """Pink noise in a band, at unit power. Its end runs into its start, so it can loop."""
    count = round(seconds * SAMPLE_RATE)
    hertz = _frequencies(count)
    random = np.random.default_rng([seed, int(low_hz), int(high_hz)])
    spectrum = random.standard_normal(2 * len(hertz)).view(complex)
    wave = np.fft.irfft(spectrum * _band(hertz, low_hz, high_hz) / np.sqrt(hertz), count)
    return wave / float(wave.std())


def filtered(wave: Wave, low_hz: float, high_hz: float) -> Wave:
    shape = _band(_frequencies(len(wave)), low_hz, high_hz)
    return np.fft.irfft(np.fft.rfft(wave) * shape, len(wave))


def tone(seconds: float, hertz: float | Wave, *overtones: float) -> Wave:
    """A steady or gliding note, with the strength of each harmonic above the first."""
    phase = np.cumsum(np.broadcast_to(hertz, clock(seconds).shape)) * (2 * np.pi / SAMPLE_RATE)
    phase = (phase % (2 * np.pi)).astype(np.float32)  # A float32 sine is several times faster.
    wave: Wave = np.sin(phase).astype(np.float64)
    for harmonic, strength in enumerate(overtones, 2):
        wave += strength * np.sin(harmonic * phase)
    return wave


def glide(seconds: float, start: float, end: float, time_constant_s: float) -> Wave:
    path: Wave = end + (start - end) * _decay(clock(seconds), time_constant_s)
    return path


def strike(seconds: float, decay_s: float, attack_s: float = 0.0005) -> Wave:
    """An envelope that rises quickly and dies away."""
    time = clock(seconds)
    return (1 - _decay(time, attack_s)) * _decay(time, decay_s)


def contour(seconds: float, *points: tuple[float, float]) -> Wave:
    """An envelope through (time, level) points."""
    times, levels = zip(*points, strict=True)
    return np.asarray(np.interp(clock(seconds), times, levels))


def pulses(seconds: float, hertz: float, decay_s: float) -> Wave:
    """An envelope that strikes again and again."""
    since = clock(seconds) % (1 / hertz)
    return (1 - _decay(since, 0.001)) * _decay(since, decay_s)


def flutter(seconds: float, hertz: float, depth: float, seed: int = 0) -> Wave:
    """An envelope that varies randomly around 1, and ends where it began."""
    steps = np.random.default_rng([seed, int(hertz)]).standard_normal(ceil(2 * seconds * hertz))
    levels = np.exp(depth * np.append(steps, steps[0]) - depth * depth)
    return contour(seconds, *zip(np.linspace(0, seconds, len(levels)), levels, strict=True))


def crackle(seconds: float, per_second: float, low_hz: float, high_hz: float, seed: int) -> Wave:
    """Scattered ticks, as of fire, rain or falling debris, at unit power."""
    random = np.random.default_rng(seed)
    wave = np.zeros_like(clock(seconds))
    count = round(seconds * per_second)
    wave[random.integers(len(wave), size=count)] = random.uniform(-1, 1, count)
    wave = filtered(wave, low_hz, high_hz)
    return np.tanh(wave / (4 * float(wave.std()))) * 4


def metal(seconds: float, hertz: float, decay_s: float) -> Wave:
    """A struck bar: inharmonic partials, of which the high ones decay first."""
    wave = np.zeros_like(clock(seconds))
    for rank, ratio in enumerate((1.0, 1.59, 2.76, 4.07, 5.40), 1):
        wave += tone(seconds, hertz * ratio) * strike(seconds, decay_s / rank**0.7) / rank
    return wave


def delayed(wave: Wave, delay_s: float) -> Wave:
    count = round(delay_s * SAMPLE_RATE)
    return np.concatenate([np.zeros(count), wave[: len(wave) - count]])


def _decay(time: Wave, time_constant_s: float) -> Wave:
    level: Wave = np.exp(-np.minimum(time / time_constant_s, 30.0))  # Underflow is slow.
    return level


def _frequencies(count: int) -> Wave:
    return np.linspace(0.01, SAMPLE_RATE / 2, count // 2 + 1)


def _band(hertz: Wave, low_hz: float, high_hz: float) -> Wave:
    """Falls by 12 dB an octave on either side."""
    below, above = (low_hz / hertz) ** 2, (hertz / high_hz) ** 2
    shape: Wave = 1 / np.sqrt((1 + below * below) * (1 + above * above))
    return shape
