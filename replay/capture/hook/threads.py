"""A thread replays if it is over before the game goes on, so a new one gets a moment to finish.

One that outlives its frame may not replay, and gets a warning.
"""

from __future__ import annotations

import sys
import threading
from time import perf_counter

from .outside import CONSEQUENCE
from .patching import Function, is_standard, place_of, replace_method
from .session import Session

# Loading at the start may take a while, but later on the player must not feel a pause.
MAX_LOADING_S = 5.0
MAX_PAUSE_S = 0.01
LOADING_FRAMES = 10

_LOOK_S = 0.005
# Functions of the standard library and the hook in which a thread does nothing but wait.
_WAITING = frozenset({"wait", "_worker", "select", "accept", "_sleep", "_tick", "ask_input"})


def install(session: Session) -> None:
    running: list[tuple[threading.Thread, str]] = []
    slow_places: set[str] = set()

    def start(real: Function, thread: threading.Thread) -> None:
        real(thread)
        if session.paused:
            return
        place = place_of()
        if session.is_game():
            if session.live and place not in slow_places:
                _wait_for(thread, MAX_LOADING_S if session.tick < LOADING_FRAMES else MAX_PAUSE_S)
            if session.poll("thread.ended", lambda: not thread.is_alive(), True):
                thread.join()
                return
            slow_places.add(place)
        if session.live:
            running.append((thread, place))

    def check() -> None:
        while running:
            thread, place = running.pop()
            if thread.is_alive():
                session.warn(f"a thread runs beside the game's frames{place}, {CONSEQUENCE}")

    replace_method(threading.Thread, "start", start)
    session.before_frame.append(check)


def _wait_for(thread: threading.Thread, most_s: float) -> None:
    """Until it ends, or shows that it is the kind that waits."""
    deadline = perf_counter() + most_s
    while thread.is_alive() and perf_counter() < deadline:
        thread.join(_LOOK_S)
        frame = sys._current_frames().get(thread.ident or 0)
        if frame and frame.f_code.co_name in _WAITING and is_standard(frame.f_code.co_filename):
            return
