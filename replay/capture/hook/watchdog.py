"""Ends a replay that shows no further frame, or whose toolkit has gone while it is busy."""

from __future__ import annotations

import sys
from _thread import start_new_thread
from time import sleep
from typing import Any

from .clock import QUESTIONS as CLOCK_QUESTIONS
from .patching import place_of
from .session import Session

MAX_SLOWDOWN = 10  # A frame may take this many times as long as it did, on top of the patience.

_CHECK_S = 0.25


class Watchdog:
    """`answers` are those of the frame in progress, and None between frames.

    Its thread is unknown to `threading`, so the game does not see it, and a fork leaves it behind.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self.answers: list[Any] | None = None
        if session.headless and not session.config.get("debug"):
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
            if waited_s > session.config["patience_s"] + MAX_SLOWDOWN * took_ms / 1000:
                place = place_of(sys._current_frames().get(session.thread or 0))
                session.diverge(
                    f"the game hangs{place}, with no frame for {waited_s:.0f} s", "hung"
                )
