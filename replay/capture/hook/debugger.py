"""Stops a replay in pdb."""

from __future__ import annotations

import os
import signal
import sys
import threading
from _thread import interrupt_main
from types import FrameType, TracebackType
from typing import Any

from .patching import game_frame
from .session import Session, leave

HANG_S = 2.0


def stop(session: Session, how: str, file: str = "", line: str = "0") -> None:
    """Stop `here`, at the next visit to a `line`, or where this frame ends or seems to `hang`."""
    if how == "here":
        _trace(session, game_frame())
    elif how == "line":
        _trace_at(session, os.path.basename(file), int(line))
    else:
        # The game may have a handler of its own, or have been started to ignore Ctrl-C.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        timer = threading.Timer(HANG_S, interrupt_main)
        timer.daemon = True
        with session.pause():
            timer.start()
        session.before_frame.append(timer.cancel)


def post_mortem(session: Session, traceback: TracebackType | None) -> None:
    with session.pause():
        debugger = _new_debugger()
        debugger.reset()
        debugger.interaction(None, traceback)


def _new_debugger() -> Any:
    import pdb

    class Debugger(pdb.Pdb):
        def set_quit(self) -> None:
            """pdb would raise through the game, which may catch that and go on."""
            leave()

    return Debugger(skip=["_a22_hook.*"], nosigint=True)


def _trace(session: Session, frame: FrameType | None) -> Any:
    with session.pause():
        debugger = _new_debugger()
    debugger.set_trace(frame)
    return debugger


def _trace_at(session: Session, name: str, line: int) -> None:
    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if os.path.basename(frame.f_code.co_filename) != name:
            return None
        if event == "line" and frame.f_lineno == line:
            return _trace(session, frame).trace_dispatch(frame, event, argument)
        return watch

    frame = game_frame()
    while frame:
        frame.f_trace, frame = watch, frame.f_back
    sys.settrace(watch)
