"""Plays the mixer's sound on the audio device, a frame at a time."""

from collections import deque
from collections.abc import Callable
from threading import Thread

import numpy as np
import pygame

from flight.session.moment import Moment
from sim.units import TICK_RATE
from viewer.camera.perspective import AnyCamera
from viewer.sound.bank import make_sounds
from viewer.sound.mixer import MixState, listen, mix
from viewer.source.protocol import SAMPLE_RATE, Stereo
from viewer.stderr import stderr_muted

_DEVICE_SAMPLES = 512
_BUFFER_SAMPLES = SAMPLE_RATE // 20  # This delay lets a frame come late without a gap.
_FADE_SAMPLES = SAMPLE_RATE // 100
_MAX_FRAME_S = 0.2  # A longer step is a seek.
_KEPT_SOUNDS = 64  # A sound is made each frame, and is finished within a few frames.


class Speakers:
    """Call `play` on every frame. With no audio device it says so once, and stays silent."""

    def __init__(self, on_notice: Callable[[str], object]) -> None:
        self._last: MixState | None = None
        self._queued: Stereo = np.zeros((2, 0), np.float32)
        # Keep references, because pygame frees a replaced sound that the audio thread may use.
        self._kept: deque[pygame.mixer.Sound] = deque(maxlen=_KEPT_SOUNDS)
        self._volume = 1.0
        self._channel: pygame.mixer.Channel | None = None
        self._maker = Thread(target=self._make_sounds, name="sounds", daemon=True)
        try:
            pygame.mixer.quit()  # pygame.init may have opened the device in another format.
            with stderr_muted():
                pygame.mixer.init(SAMPLE_RATE, -16, 2, _DEVICE_SAMPLES, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
            # A game that is being replayed in this process must find no channel to play on.
            pygame.mixer.set_reserved(pygame.mixer.get_num_channels())
        except (pygame.error, NotImplementedError):
            on_notice("no audio device was found, so there is no sound")

    def prepare(self) -> None:
        """Starts to make every sound in the background, so that no frame has to wait for one."""
        if self._maker.ident is None:
            self._maker.start()

    def play(
        self,
        moment: Moment,
        camera: AnyCamera,
        *,
        speed: float = 1.0,
        volume: float = 1.0,
        seat: int | None = 0,
    ) -> None:
        """Plays the time since the last call. `speed` is negative in reverse and 0 when paused."""
        if self._channel is None:
            return
        if not speed or not volume:
            self.fade_out()
            return
        self.prepare()
        step_ticks = 0.0 if self._last is None else moment.time - self._last.time
        seconds = step_ticks / TICK_RATE / speed
        if self._last is None or not 0 <= seconds <= _MAX_FRAME_S:
            self.fade_out()
            self._last = MixState(moment.time)
        elif count := round(seconds * SAMPLE_RATE):
            state = listen(moment, camera, seat, min(abs(step_ticks), TICK_RATE))
            self._volume = volume
            self._send(self._channel, mix(self._last, state, count))
            self._last = state

    def play_samples(self, block: Stereo, volume: float) -> None:
        """Plays sound that was mixed elsewhere, straight after the block before."""
        if self._channel is not None and volume and block.size:
            self._volume = volume
            self._send(self._channel, block)

    def fade_out(self) -> None:
        """Fade out, as when a screen pauses or closes. `play` starts again."""
        last, self._last = self._last, None
        if self._channel is not None and last is not None and last.voices:
            silence = MixState(last.time + _FADE_SAMPLES / SAMPLE_RATE * TICK_RATE)
            self._send(self._channel, mix(last, silence, _FADE_SAMPLES))

    def close(self) -> None:
        if self._channel is not None:
            self._channel = None
            pygame.mixer.quit()
            self._kept.clear()
        if self._maker.is_alive():
            self._maker.join()

    def _make_sounds(self) -> None:
        make_sounds(lambda: self._channel is not None)

    def _send(self, channel: pygame.mixer.Channel, block: Stereo) -> None:
        """A channel can queue only one sound, so blocks are appended to it until it starts."""
        buffered = max(_BUFFER_SAMPLES, 2 * block.shape[1])
        if not channel.get_busy():
            self._kept.append(silence := _sound(np.zeros((2, buffered), np.float32)))
            channel.play(silence)
        block = block * self._volume
        joined = np.hstack([self._queued, block])
        sound = _sound(joined)
        # If the device has fallen far behind, a skip is better than a lag.
        if channel.get_queue() is None or joined.shape[1] > 3 * buffered:
            joined, sound = block, _sound(block)
        self._kept.append(sound)
        channel.queue(sound)
        self._queued = joined


def _sound(samples: Stereo) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(samples.T * 32767).astype(np.int16).tobytes())
