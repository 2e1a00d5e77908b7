"""Ends a replay that shows no further frame, or whose toolkit has gone while it is busy."""

from __future__ import annotations

import os
import sys
from _thread import start_new_thread
from time import sleep
from typing import Any

from .clock import QUESTIONS as CLOCK_QUESTIONS
from .patching import place_of
from .session import Session

MAX_SLOWDOWN = 10  # A frame may take this many times as long as it did, on top of the patience.
# A game that reads its screen, as a flood fill does, may loop for ever once drawing is skipped.
SKIPPING_PATIENCE_S = 0.5

_CHECK_S = 0.25


class Watchdog:
    """`answers` are those of the frame in progress, and None between frames.

    Its thread is unknown to `threading`, so the game does not see it.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self.answers: list[Any] | None = None
        self._patience_s: float = session.config.get("patience_s", 0)
        self._watched_pid = 0
        session.before_drawing.append(lambda: setattr(self, "_patience_s", SKIPPING_PATIENCE_S))

    def start(self) -> None:
        """Once in each process, since a fork leaves the thread behind."""
        session = self._session
        if (
            session.headless
            and not session.config.get("debug")
            and self._watched_pid != os.getpid()
        ):
            self._watched_pid = os.getpid()
            start_new_thread(self._watch, ())

    def _watch(self) -> None:
        session, waited_s = self._session, 0.0
        while True:
            answers = self.answers
            sleep(_CHECK_S)
            if answers is None or answers is not self.answers:
                waited_s = 0.0
                continue
            waited_s += _CHECK_S
            session.send("waiting")  # This fails, and so ends the process, if the toolkit has gone.
            took_ms = sum(step for question, _, step in answers if question in CLOCK_QUESTIONS)
            if waited_s > self._patience_s + MAX_SLOWDOWN * took_ms / 1000:
                place = place_of(sys._current_frames().get(session.thread or 0))
                session.diverge(
                    f"the game hangs{place}, with no frame for {waited_s:.0f} s", "hung"
                )
