"""Sounds and channels. Which channel is free depends on the real device, so that is a question."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import Any

from .files import Files
from .mixer import Mixer
from .patching import Function, replace

_FULL_VOLUME = 128  # SDL keeps a volume in steps of 1/128.


def stepped(volume: float) -> float:
    return min(int(volume * _FULL_VOLUME), _FULL_VOLUME) / _FULL_VOLUME


def _index_of(real_channel: Any) -> int | None:
    """Only pygame-ce tells. In pygame it is the one field of the channel's C structure."""
    if real_channel is None:
        return None
    if hasattr(real_channel, "id"):
        return int(real_channel.id)
    import ctypes

    return ctypes.c_int.from_address(id(real_channel) + object.__basicsize__).value


class _ChannelState:
    def __init__(self) -> None:
        self.sound: Any = None
        self.queued: Any = None
        self.loops = 0
        self.volume = 1.0
        self.panning = 1.0, 1.0
        self.end_event = 0

    def gains(self) -> list[float]:
        volume = self.volume * (self.sound._volume if self.sound else 1.0)
        return [volume * side for side in self.panning]


class Channels:
    """What the game has told each channel, and the functions of `pygame.mixer` that act on all."""

    def __init__(self, mixer: Mixer, files: Files, pygame: Any) -> None:
        self.mixer = mixer
        self.states: defaultdict[int, _ChannelState] = defaultdict(_ChannelState)
        module = pygame.mixer
        self.real_channel = module.Channel
        self._real_count, self._real_set_count = module.get_num_channels, module.set_num_channels
        self._count: int | None = None
        self.reserved = 0
        self.channel_class = module.Channel = module.ChannelType = _channel_class(self)
        module.Sound = module.SoundType = _sound_class(self, files, module.Sound)
        for name in ("Sound", "Channel"):
            if hasattr(pygame, name):
                setattr(pygame, name, getattr(module, name))
        mixer.session.answer_for(module, "mixer", "get_busy get_num_channels")
        for name in ("stop", "pause", "unpause", "fadeout"):
            replace(module, name, partial(self._command_all, name))
        replace(module, "set_num_channels", self._set_count)
        replace(module, "set_reserved", self._set_reserved)
        replace(module, "find_channel", self._find)
        mixer.session.imports.after("pygame.sndarray", self._patch_sndarray)
        mixer.session.on_live.append(self._resume)

    def holding(self, sound: Any) -> list[int]:
        return [index for index, state in list(self.states.items()) if state.sound is sound]

    def started(self, index: int, sound: Any, loops: int, maxtime: int, fade_ms: int) -> None:
        state = self.states[index]
        state.sound, state.queued, state.loops = sound, None, loops
        limit_ms = maxtime if maxtime > 0 else None
        details = {"loops": loops, "limit_ms": limit_ms, "fade_ms": max(0, fade_ms)}
        self.mixer.cue(index, "play", file=sound._file(), volume=state.gains(), **details)

    def tell(self, index: int, command: str, *args: Any, **kwargs: Any) -> None:
        """Note a stop, pause, unpause or fadeout."""
        if command in ("stop", "fadeout"):
            self.states[index].loops = 0
        fade_ms = next(iter((*args, *kwargs.values())), 0)
        self.mixer.cue(index, "stop" if command == "fadeout" else command, fade_ms=fade_ms)

    def _command_all(self, name: str, real: Function, /, *args: Any) -> None:
        self.mixer.command(f"mixer.{name}", real, *args)
        for index in list(self.states):
            self.tell(index, name, *args)

    def _set_count(self, real: Function, count: int) -> None:
        self.mixer.command("mixer.set_num_channels", real, count)
        self._count = count

    def _set_reserved(self, real: Function, count: int) -> Any:
        self.reserved = count
        return self.mixer.session.ask("mixer.set_reserved", lambda: real(count))

    def _find(self, real: Function, force: bool = False) -> Any:
        index = self.mixer.session.ask("mixer.find_channel", lambda: _index_of(real(force)), 0)
        return None if index is None else self.channel_class(index)

    def _patch_sndarray(self, sndarray: Any) -> None:
        def read(real: Function, sound: Any) -> Any:
            self.mixer.open()
            return real(sound)

        replace(sndarray, "array", read)
        replace(sndarray, "samples", read)

    def _resume(self) -> None:
        """Endless sounds start again. The others end now, as a game that waits for them expects."""
        if not self.mixer.format:
            return
        if self._count is not None:
            self._real_set_count(self._count)
        for index, state in self.states.items():
            if index < self._real_count():
                channel = self.real_channel(index)
                channel.set_endevent(state.end_event)
                if state.loops < 0:
                    channel.play(state.sound, -1)
                channel.set_volume(state.volume)


def _sound_class(channels: Channels, files: Files, real_class: Any) -> type:
    mixer, session = channels.mixer, channels.mixer.session

    class Sound(real_class):  # type: ignore[misc]
        _volume = 1.0
        _wave = ""
        _plain: Any = None

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            mixer.open()
            if "file" in kwargs:
                kwargs["file"] = files.for_asset(kwargs["file"])
            paths = (each if isinstance(each, bytes) else files.for_asset(each) for each in args)
            super().__init__(*paths, **kwargs)
            self._length: float = super().get_length()

        def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> Any:
            def start() -> int | None:
                if not session.live:  # A second thread, whose channel is not in the log.
                    return channels.reserved
                return _index_of(real_class.play(self, loops, maxtime or -1, fade_ms))

            index = session.ask("Sound.play", start, 0)
            if index is None:
                return None
            state = channels.states[index]
            state.volume, state.panning = 1.0, (1.0, 1.0)
            channels.started(index, self, loops, maxtime, fade_ms)
            return channels.channel_class(index)

        def stop(self) -> None:
            mixer.command("Sound.stop", self._call, "stop")
            for index in channels.holding(self):
                channels.tell(index, "stop")

        def fadeout(self, time: int) -> None:
            mixer.command("Sound.fadeout", self._call, "fadeout", time)
            for index in channels.holding(self):
                channels.tell(index, "fadeout", time)

        def set_volume(self, value: float) -> None:
            if not session.headless:
                self._call("set_volume", value)
            if value >= 0 and stepped(value) != self._volume:
                self._volume = stepped(value)
                for index in channels.holding(self):
                    mixer.cue(index, "volume", volume=channels.states[index].gains())

        def get_volume(self) -> float:
            return self._volume

        def get_length(self) -> float:
            return self._length

        def get_num_channels(self) -> Any:
            return session.ask("Sound.get_num_channels", super().get_num_channels, 0)

        def get_raw(self) -> Any:
            mixer.open()
            return super().get_raw()

        def copy(self) -> Sound:
            twin = Sound(buffer=self.get_raw())
            twin.set_volume(self._volume)
            return twin

        __copy__ = copy

        def _for_queue(self) -> Any:
            """pygame, unlike pygame-ce, refuses to queue a subclass, so it gets a plain copy."""
            if not session.live or hasattr(real_class, "copy"):
                return self
            # The copy is kept, since `get_sound` can crash while the audio thread frees a sound.
            if self._plain is None:
                self._plain = real_class(buffer=self.get_raw())
                self._plain.set_volume(self._volume)
            return self._plain

        def _call(self, method: str, *args: Any) -> None:
            """Call a real method on this sound, and on its plain copy if it has one."""
            for sound in (self, self._plain):
                if sound is not None:
                    getattr(real_class, method)(sound, *args)

        def _file(self) -> str:
            if not self._wave and session.config.get("cues"):
                self._wave = mixer.wave_of(self.get_raw())
            return self._wave

    return Sound


def _channel_class(channels: Channels) -> type:
    mixer, session = channels.mixer, channels.mixer.session

    class Channel:
        def __init__(self, id: int) -> None:
            mixer.command("Channel", channels.real_channel, id)
            self.id = id
            self._state = channels.states[id]

        def play(
            self,
            Sound: Any,  # noqa: N803  It is pygame's own name for the keyword.
            loops: int = 0,
            maxtime: int = 0,
            fade_ms: int = 0,
        ) -> None:
            self._command("play", Sound, loops, maxtime or -1, fade_ms)
            channels.started(self.id, Sound, loops, maxtime, fade_ms)

        def queue(self, sound: Any) -> None:
            self._command("queue", sound._for_queue())
            self._state.queued = sound
            gains = [sound._volume * self._state.volume * side for side in self._state.panning]
            mixer.cue(self.id, "queue", file=sound._file(), volume=gains)

        def stop(self) -> None:
            self._tell("stop")

        def pause(self) -> None:
            self._tell("pause")

        def unpause(self) -> None:
            self._tell("unpause")

        def fadeout(self, time: int) -> None:
            self._tell("fadeout", time)

        def set_volume(self, left: float, right: float | None = None) -> None:
            self._command("set_volume", *([left] if right is None else [left, right]))
            state = self._state
            if right is not None:
                state.volume, state.panning = 1.0, (stepped(max(0, left)), stepped(max(0, right)))
            elif left >= 0:
                state.volume, state.panning = stepped(left), (1.0, 1.0)
            mixer.cue(self.id, "volume", volume=state.gains())

        def set_source_location(self, angle: float, distance: float) -> None:
            self._command("set_source_location", angle, distance)

        def set_endevent(self, type: int = 0) -> None:
            self._command("set_endevent", type)
            self._state.end_event = type

        def get_endevent(self) -> int:
            return self._state.end_event

        def get_volume(self) -> float:
            return self._state.volume

        def get_busy(self) -> Any:
            return self._ask("get_busy", lambda real: real.get_busy())

        def get_sound(self) -> Any:
            state = self._state
            if state.queued and not self.get_queue():
                state.sound, state.queued = state.queued, None
            return (
                state.sound if self._ask("get_sound", lambda real: bool(real.get_sound())) else None
            )

        def get_queue(self) -> Any:
            waiting = self._ask("get_queue", lambda real: bool(real.get_queue()))
            return self._state.queued if waiting else None

        def _ask(self, name: str, read: Function) -> Any:
            question = f"Channel({self.id}).{name}"
            return session.ask(question, lambda: read(channels.real_channel(self.id)), False)

        def _command(self, name: str, *args: Any) -> None:
            mixer.command(
                f"Channel.{name}", lambda: getattr(channels.real_channel(self.id), name)(*args)
            )

        def _tell(self, name: str, *args: Any) -> None:
            self._command(name, *args)
            channels.tell(self.id, name, *args)

    return Channel
