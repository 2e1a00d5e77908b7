"""`pygame.mixer.music`, which is channel -1 in cues."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import partial
from typing import Any

from .files import Files
from .mixer import Mixer
from .patching import Function, replace
from .sounds import stepped

MUSIC = -1

# These hold notes, not sound, so only the game's own mixer can say how they sound.
_SCORE_SUFFIXES = ".mod", ".xm", ".s3m", ".it", ".mid", ".midi"


class Music:
    def __init__(self, mixer: Mixer, files: Files, pygame: Any) -> None:
        self._mixer = mixer
        self._files = files
        self._error = pygame.error
        self._module = module = pygame.mixer.music
        self._sound_class = pygame.mixer.Sound
        self._rendered: dict[str, str] = {}
        self._file = ""
        self._volume = 1.0
        self._playing: tuple[int, int] | None = None  # The loops, and when it was at its start.
        self._paused = False
        mixer.session.answer_for(module, "music", "get_busy get_pos get_metadata")
        for name in ("load", "queue", "play", "set_volume", "set_pos"):
            replace(module, name, getattr(self, f"_{name}"))
        for name in ("stop", "unload", "fadeout"):
            replace(module, name, partial(self._stop, name))
        replace(module, "pause", partial(self._pause, "pause"))
        replace(module, "unpause", partial(self._pause, "unpause"))
        replace(module, "rewind", lambda real: self._set_pos(lambda _: real(), 0.0))
        replace(module, "get_volume", lambda real: self._volume)
        mixer.session.on_live.append(self._resume)

    def _path_of(self, source: Any) -> str:
        if self._mixer.session.live:
            return ""
        if not hasattr(source, "read"):
            path = os.path.abspath(os.fsdecode(source))
            return self._render(path) if path.lower().endswith(_SCORE_SUFFIXES) else path
        start = source.tell()
        content = source.read()
        source.seek(start)
        return self._mixer.file_of(content)

    def _render(self, path: str) -> str:
        """A wave file of the music if cues are wanted and the mixer can make one."""
        session = self._mixer.session
        if session.config.get("cues") and path not in self._rendered:
            with suppress(self._error, OSError), session.pause():
                self._rendered[path] = self._mixer.wave_of(self._sound_class(path).get_raw())
        return self._rendered.get(path, path)

    def _load(self, real: Function, filename: Any, *args: Any, **kwargs: Any) -> None:
        source = self._files.for_asset(filename)
        self._mixer.command("music.load", real, source, *args, **kwargs)
        self._file, self._playing = self._path_of(source), None
        self._mixer.cue(MUSIC, "stop")

    def _queue(self, real: Function, filename: Any, *args: Any, **kwargs: Any) -> None:
        source = self._files.for_asset(filename)
        self._mixer.command("music.queue", real, source, *args, **kwargs)
        loops = args[1] if len(args) > 1 else kwargs.get("loops", 0)
        self._mixer.cue(
            MUSIC, "queue", file=self._path_of(source), loops=loops, volume=self._gains()
        )

    def _play(self, real: Function, loops: int = 0, start: float = 0.0, fade_ms: int = 0) -> None:
        self._mixer.command("music.play", real, loops, start, fade_ms)
        self._playing, self._paused = (loops, self._mixer.clock.ms - int(start * 1000)), False
        details = {"loops": loops, "start_s": start, "fade_ms": fade_ms, "volume": self._gains()}
        self._mixer.cue(MUSIC, "play", file=self._file, **details)

    def _stop(self, name: str, real: Function, *fade_ms: int) -> None:
        self._mixer.command(f"music.{name}", real, *fade_ms)
        self._playing = None
        self._mixer.cue(MUSIC, "stop", fade_ms=sum(fade_ms))

    def _pause(self, name: str, real: Function) -> None:
        self._mixer.command(f"music.{name}", real)
        self._paused = name == "pause"
        self._mixer.cue(MUSIC, name)

    def _set_pos(self, real: Function, pos: float) -> None:
        self._mixer.command("music.set_pos", real, pos)
        self._mixer.cue(MUSIC, "seek", start_s=pos)

    def _set_volume(self, real: Function, volume: float) -> None:
        self._mixer.command("music.set_volume", real, volume)
        if volume >= 0 and stepped(volume) != self._volume:
            self._volume = stepped(volume)
            self._mixer.cue(MUSIC, "volume", volume=self._gains())

    def _gains(self) -> list[float]:
        return [self._volume] * 2

    def _resume(self) -> None:
        module, playing, paused = self._module, self._playing, self._paused
        if not self._mixer.format:
            return
        module.set_volume(self._volume)
        with suppress(self._error, OSError):
            module.load(self._file)
            if playing:
                loops, since_ms = playing
                try:
                    module.play(loops, (self._mixer.clock.ms - since_ms) / 1000)
                except self._error:  # Past its end, or of a format that cannot seek.
                    module.play(loops)
                if paused:
                    module.pause()
