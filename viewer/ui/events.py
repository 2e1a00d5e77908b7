"""Fetching the system's events, which can take as long as someone drags the window."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event as Flag

import pygame
from pygame import Event

from viewer.ui import sdl
from viewer.ui.clock import FRAME_S, MAX_FRAME_S

_STALL_S = 0.05
_POOL = ThreadPoolExecutor(1, "stand-in")  # Its thread starts on first use.


def fetch_events(on_stall: Callable[[float], object]) -> tuple[list[Event], bool]:
    """The events, and whether `on_stall` had to be called while waiting for them.

    Windows holds the thread that asks for events until a drag of the window ends. `on_stall` is
    then called on another thread at the frame rate, with the seconds that have passed.
    """
    fetched = Flag()

    def run_while_stalled() -> bool:
        stalled, last_s = False, time.perf_counter()
        while not fetched.wait(FRAME_S if stalled else _STALL_S):
            now_s = time.perf_counter()
            on_stall(min(now_s - last_s, MAX_FRAME_S))
            stalled, last_s = True, now_s
        return stalled

    fallback = _POOL.submit(run_while_stalled)
    try:
        sdl.pump_events()
    finally:
        fetched.set()
    stalled = not fallback.cancel() and fallback.result()
    return pygame.event.get(pump=False), stalled
