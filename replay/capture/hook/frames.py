"""What happens between two of the game's frames: the picture goes out, and orders come in."""

from __future__ import annotations

from collections import deque
from typing import Any, Callable

from . import debugger
from .forking import fork_on_request
from .pictures import RawFrame, SharedPictures
from .session import Session, leave
from .watchdog import Watchdog


class Frames:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._pictures = SharedPictures(session.scratch, session.config["hash_library"])
        self._watchdog = Watchdog(session)
        self._queued: deque[list[Any]] = deque()
        self._draw_from = self._hash_from = self._keep_from = 0
        session.before_fork.append(self._pictures.close)

    def end(self, take_picture: Callable[[], RawFrame]) -> None:
        session = self._session
        if not session.is_game():
            if not session.paused:
                session.warn("the game draws from a second thread, whose frames are not recorded")
            return
        for prepare in session.before_frame:
            prepare()
        unasked = session.settle_unasked()
        if session.live or session.tick >= self._hash_from:
            keep = not session.live and session.tick >= self._keep_from
            with session.pause():
                shared = self._pictures.share(take_picture(), keep, self._keep_alive)
            session.send("frame", session.tick, shared, unasked)
        elif not self._queued:
            session.send("frame", session.tick, None, unasked)
        session.tick += 1
        self.begin()

    def begin(self) -> None:
        """On replay, wait for the next frame's answers, and obey any other order meanwhile."""
        session = self._session
        stop = self._watchdog.answers = None
        while not session.live and not self._queued:
            order, *details = session.channel.receive() or leave()
            if order == "play":
                answers, self._draw_from, self._hash_from, self._keep_from = details
                self._queued.extend(answers)
                self._watchdog.start()
            elif order == "fork":
                fork_on_request(session, details[0])
            elif order == "live":
                session.go_live()
            elif order == "debug":
                stop = details
        self._watchdog.answers = answers = [] if session.live else self._queued.popleft()
        session.begin_frame(answers)
        # Before the first frame there is no screen to stop drawing on.
        if session.skips_drawing != (0 < session.tick < self._draw_from):
            session.skips_drawing = not session.skips_drawing
            for follow in session.before_drawing:
                follow()
        if stop:
            debugger.stop(session, *stop)

    def _keep_alive(self) -> None:
        """Sending fails, and so ends this process, if the toolkit has gone."""
        self._session.send("waiting")
