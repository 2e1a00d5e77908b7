"""The sound device. A replay plays nothing, and reports as *cues* what it would have played."""

from __future__ import annotations

import os
import struct
from hashlib import sha1
from typing import Any

from .clock import GameClock
from .patching import Function, replace
from .session import Session

_PCM, _FLOAT = 1, 3


class Mixer:
    def __init__(self, session: Session, clock: GameClock, pygame: Any) -> None:
        self.session = session
        self.clock = clock
        self.format: tuple[int, int, int] | None = None  # Rate, bits and channels, as recorded.
        self._pygame = pygame
        self._cued: set[int] = set()
        mixer = pygame.mixer
        self._real_init, self._real_quit = mixer.init, mixer.quit
        self._real_get_init = mixer.get_init
        replace(mixer, "init", self._init)
        replace(mixer, "quit", lambda real: self.quit())
        replace(mixer, "get_init", lambda real: real() if session.paused else self.format)
        session.answer_for(mixer, "mixer", "get_driver")
        # Its thread may hold a lock at the moment of a fork, and the copy would then hang.
        session.before_fork.append(self._real_quit)

    def follow_device(self) -> None:
        """Learn how the device was opened, if at all, after a call that may have opened it."""
        self.format = self.session.ask("mixer.get_init", self._real_get_init)
        self.open()

    def open(self) -> None:
        """Loading a sound takes a device, of the recorded format."""
        if self.session.live or self._real_get_init() == self.format:
            return
        self._real_quit()
        if self.format:
            rate, bits, channels = self.format
            if self.session.headless:
                os.environ["SDL_AUDIODRIVER"] = "dummy"
            arguments = rate, 32 if abs(bits) == 32 else bits, channels, 512
            try:
                self._real_init(*arguments, allowedchanges=0)
            except self._pygame.error:  # A branch, on a machine with no sound.
                os.environ["SDL_AUDIODRIVER"] = "dummy"
                self._real_init(*arguments, allowedchanges=0)

    def quit(self) -> None:
        for channel in self._cued:
            self.cue(channel, "stop")
        self.format = None
        self._real_quit()

    def command(self, name: str, real: Function, /, *args: Any, **kwargs: Any) -> None:
        """Carry out a command if live. A replay only fails where the recorded one did."""
        if self.session.live or self.session.is_game():
            self.session.ask(name, lambda: real(*args, **kwargs), None)

    def cue(self, channel: int, action: str, **details: Any) -> None:
        if self.session.config.get("cues"):
            self._cued.add(channel)
            self.session.send("cue", self.session.tick, self.clock.ms, channel, action, details)

    def file_of(self, content: bytes, suffix: str = "") -> str:
        """A file for the toolkit to read sound from."""
        path = os.path.join(self.session.scratch, sha1(content).hexdigest() + suffix)
        with self.session.pause():
            if not os.path.exists(path):
                with open(path, "wb") as file:
                    file.write(content)
        return path

    def wave_of(self, samples: bytes) -> str:
        rate, bits, channels = self.format or (44100, -16, 2)
        if bits in (-8, 16):  # A wave file has unsigned bytes and signed words.
            width, flipped = abs(bits) // 8, bytearray(samples)
            table = bytes(value ^ 0x80 for value in range(256))
            flipped[width - 1 :: width] = flipped[width - 1 :: width].translate(table)
            samples = bytes(flipped)
        kind, block = _FLOAT if abs(bits) == 32 else _PCM, channels * abs(bits) // 8
        header = struct.pack(
            "<4sI4s4sIHHIIHH4sI",
            *(b"RIFF", 36 + len(samples), b"WAVE"),
            *(b"fmt ", 16, kind, channels, rate, rate * block, block, abs(bits)),
            *(b"data", len(samples)),
        )
        return self.file_of(header + samples, ".wav")

    def _init(self, real: Function, /, *args: Any, **kwargs: Any) -> None:
        if self.session.paused:  # `pygame.init` calls this.
            real(*args, **kwargs)
            return
        self.command("mixer.init", real, *args, **kwargs)
        self.follow_device()
