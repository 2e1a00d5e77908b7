"""What `a22 host` and `a22 join` share: their options, and flying with no window."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from a22.headless import say_outcome
from a22.interrupts import noting_interrupts
from a22.output import ExitCode, complain, note, say, say_path, warn
from flight.session.multiplayer import MatchOptions, SharedFlight, loop_until, run_autopilot_frame
from replay import ReplayError
from replay.net import Lobby

Name = Annotated[str, typer.Option("--name", metavar="NAME", help="What the others call you.")]
AutopilotFlag = Annotated[
    bool, typer.Option("--autopilot", help="Open no window, and let the autopilot fly.")
]


def say_and_flush(line: str) -> None:
    """For a line that another program may be waiting on."""
    say(line)
    sys.stdout.flush()


def wait_in_lobby(lobby: Lobby, done: Callable[[], object]) -> None:
    """Polls until `done`, and reports players who join, leave or need to update."""
    reported = lobby.players.copy()

    def frame(elapsed_s: float) -> None:
        notice = lobby.notice
        lobby.poll(elapsed_s)
        if lobby.notice != notice:
            note(lobby.notice)
        if lobby.offer and len(lobby.players) != len(reported):
            reported[:] = lobby.players
            names = ", ".join(player.name for player in reported)
            note(f"{len(reported)} of {lobby.offer.seats} seats: {names}")

    loop_until(done, frame)


def run_in_window(lobby: Lobby, options: MatchOptions) -> ExitCode:
    from viewer.launch import open_app  # A headless flight does not import pygame.
    from viewer.screens.network.lobby import LobbyScreen
    from viewer.ui.display import NoDisplayError

    try:
        with open_app(warn, say_path) as app:
            app.window.run(screen := LobbyScreen(app, lobby, options))
    except NoDisplayError as error:
        raise ReplayError(f"{error}; --autopilot flies without one") from None
    if screen.failure:
        raise screen.failure
    return ExitCode.DIFFERENT if screen.flight and screen.flight.trouble else ExitCode.FINE


def fly_by_autopilot(flight: SharedFlight) -> ExitCode:
    def frame(elapsed_s: float) -> None:
        run_autopilot_frame(flight, elapsed_s)
        while flight.match.notices:
            warn(flight.match.notices.popleft())

    with noting_interrupts() as interrupted, flight:
        note(f"flying {flight.setup.title} in seat {flight.seat}")
        loop_until(lambda: flight.over or interrupted(), frame)
    say_outcome(flight)
    if flight.trouble:
        complain(flight.trouble)
        return ExitCode.DIFFERENT
    return ExitCode.INTERRUPTED if interrupted() else ExitCode.FINE
