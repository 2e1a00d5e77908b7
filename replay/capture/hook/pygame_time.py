"""`pygame.time` on the game's clock. Its timers are with the events."""

from __future__ import annotations

from typing import Any

from .clock import GameClock
from .patching import Function, replace
from .session import Session

_FPS_FRAMES = 10  # pygame averages over this many.


def install(session: Session, clock: GameClock, pygame: Any) -> None:
    start_ms: int | None = None
    real_clock = pygame.time.Clock

    def get_ticks(real: Function) -> Any:
        nonlocal start_ms
        if not session.is_game():
            return real() if start_ms is None else clock.ms - start_ms
        now_ms = clock.read_ms()
        if start_ms is not None:
            return now_ms - start_ms
        ticks = session.ask("time.get_ticks", real, 0)  # It is 0 until pygame is started.
        if ticks:
            start_ms = now_ms - ticks
        return ticks

    def wait(real: Function, milliseconds: int) -> Any:
        if not session.is_game() or not isinstance(milliseconds, int):
            return real(milliseconds)
        return clock.wait(lambda: real(milliseconds))

    class Clock:
        def __init__(self) -> None:
            self._real = real_clock()
            self._last_ms: int = clock.read_ms() if session.is_game() else clock.ms
            self._passed_ms: int = 0
            self._fps = 0.0
            self._fps_since_ms: int | None = None
            self._fps_frames = 0

        def __repr__(self) -> str:
            return f"<Clock(fps={self._fps:.2f})>"

        def tick(self, framerate: float = 0) -> int:
            return self._tick(self._real.tick, framerate)

        def tick_busy_loop(self, framerate: float = 0) -> int:
            return self._tick(self._real.tick_busy_loop, framerate)

        def get_time(self) -> int:
            return self._passed_ms

        def get_rawtime(self) -> Any:
            return session.ask("Clock.get_rawtime", self._real.get_rawtime, 0)

        def get_fps(self) -> float:
            return self._fps

        def _tick(self, real: Function, framerate: float) -> int:
            if not session.is_game():
                self._passed_ms = int(real(framerate))
                return self._passed_ms
            clock.wait(lambda: real(framerate), paces=framerate > 0)
            self._passed_ms, self._last_ms = clock.ms - self._last_ms, clock.ms
            self._fps_frames += 1
            if self._fps_since_ms is None:
                self._fps_since_ms, self._fps_frames = clock.ms, 0
            elif self._fps_frames >= _FPS_FRAMES:
                self._fps = self._fps_frames * 1000 / max(1, clock.ms - self._fps_since_ms)
                self._fps_since_ms, self._fps_frames = clock.ms, 0
            return self._passed_ms

    replace(pygame.time, "get_ticks", get_ticks)
    replace(pygame.time, "wait", wait)
    replace(pygame.time, "delay", wait)
    pygame.time.Clock = Clock
    if hasattr(pygame, "Clock"):
        pygame.Clock = Clock
    pygame.sprite.get_ticks = pygame.time.get_ticks
