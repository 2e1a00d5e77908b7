"""Installs every stand-in for pygame, at the moment when the game imports it."""

from __future__ import annotations

import platform
import sys
from typing import Any

from . import assets, devices, pygame_time
from .clock import GameClock
from .display import Display
from .events import Events
from .files import Files
from .frames import Frames
from .mixer import Mixer
from .music import Music
from .patching import Function, replace
from .session import Session
from .sounds import Channels
from .values import ERRORS


def install(session: Session, clock: GameClock, files: Files, frames: Frames, pygame: Any) -> None:
    library = "pygame-ce" if getattr(pygame, "IS_CE", False) else "pygame"
    python = f"Python {platform.python_version()} on {sys.platform}"
    session.send("versions", f"{library} {pygame.version.ver}, {python}")
    if pygame.version.vernum[0] < 2:
        sys.exit("capture needs pygame 2 or later, or pygame-ce")
    ERRORS["pygame.error"] = pygame.error
    pygame_time.install(session, clock, pygame)
    events = Events(session, clock, pygame)
    devices.install(session, events, pygame)
    display = Display(session, frames, events, pygame)
    assets.install(session, files, pygame)
    mixer = None
    if type(pygame.mixer) is type(pygame):  # pygame may have been built without it.
        mixer = Mixer(session, clock, pygame)
        Channels(mixer, files, pygame)
        Music(mixer, files, pygame)

    def init(real: Function) -> Any:
        if not session.live:
            with session.pause():
                display.start(real)
        counts = session.ask("init", real)
        if mixer:
            mixer.follow_device()
        return counts

    def quit(real: Function) -> None:
        if mixer:
            mixer.quit()
        if session.forked:  # SDL would wait for threads that a forked copy does not have.
            pygame.display.quit()
            pygame.font.quit()
        else:
            real()

    replace(pygame, "init", init)
    replace(pygame, "quit", quit)
    session.answer_for(pygame, "pygame", "get_init")
