"""A test card to film, and a reader of what was written."""

import os
import time
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import av
import numpy as np
import pygame

from viewer.source.protocol import SAMPLE_RATE
from viewer.video.plan import VideoPlan, VideoSettings

SIZE = 128, 72
SMALL = VideoSettings(SIZE, Fraction(30))
BARS = ((255, 0, 0), (0, 200, 40), (20, 60, 230), (250, 190, 70), (128, 128, 128), (0, 0, 0))
_BITS = 8


class Card:
    """Colour bars, over the tick in binary. It beeps for as long as a tick of `beeps` is shown."""

    def __init__(self, beeps=(), noisy=False, fail_at=None):
        self._beeps, self._noisy, self._fail_at = beeps, noisy, fail_at

    def draw(self, surface, frame):
        tick, (width, height) = int(frame.time), surface.size
        if tick == self._fail_at:
            raise ZeroDivisionError("on purpose")
        for place, colour in enumerate(BARS):
            surface.fill(colour, (place * width // len(BARS), 0, width, height))
        for bit in range(_BITS):
            shade = [255 * (tick >> bit & 1)] * 3
            surface.fill(shade, (bit * width // _BITS, height // 2, width, height))
        if self._noisy:
            pygame.surfarray.pixels3d(surface)[:] = np.random.default_rng(tick).integers(
                256, size=(width, height, 3)
            )

    def sound(self, size, frame, samples):
        beeping = int(frame.time) in self._beeps
        wave = 0.5 * beeping * np.sin(np.arange(samples) * 0.2, dtype=np.float32)
        return np.stack([wave, wave])


class SignedCard(Card):
    """Its sound is the id of the process that made it. Only a child calls `start`, or fails."""

    def __init__(self, parent, start=lambda: None, fail_at=None):
        self._in_parent = os.getpid() == parent
        super().__init__(fail_at=None if self._in_parent else fail_at)
        if not self._in_parent:
            start()

    def sound(self, size, frame, samples):
        if self._in_parent:
            time.sleep(0.05)  # This leaves the cores to the children.
        return os.getpid()


def card_film(start=0, end=60, chapters=(), **card):
    return VideoPlan("Test card", 60, start, end, partial(Card, **card), chapters)


def tick_shown(picture):
    height, width, _ = picture.shape
    cells = picture[3 * height // 4, width // (2 * _BITS) :: width // _BITS, 1]
    return sum(1 << bit for bit, shade in enumerate(cells) if shade > 128)


class Watcher:
    def __init__(self, cancel_after=None):
        self.warnings, self.done, self._cancel_after = [], 0, cancel_after
        self.replayed_s = []

    def warn(self, message):
        self.warnings.append(message)

    def replaying(self, done_s, total_s):
        self.replayed_s.append(done_s)

    def advance(self, done, total):
        self.done = done

    def cancelled(self):
        return self._cancel_after is not None and self.done >= self._cancel_after


@dataclass
class Decoded:
    pictures: list
    times_s: list
    sound: np.ndarray | None  # Two rows, from time 0.

    @property
    def ticks(self):
        return [tick_shown(picture) for picture in self.pictures]


def decode(path):
    with av.open(str(path)) as file:
        frames = list(file.decode(video=0))
        pictures = [_rgb(frame) for frame in frames]
    with av.open(str(path)) as file:
        blocks = list(file.decode(audio=0)) if file.streams.audio else []
    sound = None
    if blocks:
        sound = np.concatenate([block.to_ndarray() for block in blocks], axis=1)
        lead = round(blocks[0].time * SAMPLE_RATE)
        sound = np.pad(sound, ((0, 0), (lead, 0))) if lead > 0 else sound[:, -lead:]
    return Decoded(pictures, [frame.time for frame in frames], sound)


def _rgb(frame):
    """By the file's own tags, as a player does."""
    exact = av.video.reformatter.Interpolation
    flags = exact.BILINEAR | exact.ACCURATE_RND | exact.FULL_CHR_H_INT
    return frame.reformat(format="rgb24", interpolation=flags).to_ndarray().astype(int)


def psnr_db(first, second):
    return 10 * np.log10(255**2 / max(np.mean((first - second) ** 2), 1e-9))
