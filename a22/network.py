"""What `a22 host` and `a22 join` share: their options, and flying with no window."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from a22.flying import say_outcome
from a22.interrupts import noting_interrupts
from a22.output import ExitCode, complain, note, say, warn
from flight.session.multiplayer import MatchOptions, SharedFlight, loop_until, run_autopilot_frame
from replay import ReplayError
from replay.net import Lobby

Name = Annotated[str, typer.Option("--name", metavar="NAME", help="What the others call you.")]
Unattended = Annotated[
    bool, typer.Option("--autopilot", help="Open no window, and let the autopilot fly.")
]


def say_now(line: str) -> None:
    """For a line that another program may be waiting on."""
    say(line)
    sys.stdout.flush()


def wait_in(lobby: Lobby, done: Callable[[], object]) -> None:
    """Reports who comes and goes meanwhile."""
    told = lobby.players.copy()

    def turn(elapsed_s: float) -> None:
        lobby.poll(elapsed_s)
        if lobby.offer and len(lobby.players) != len(told):
            told[:] = lobby.players
            note(f"{len(told)} of {lobby.offer.seats} seats: {', '.join(it.name for it in told)}")

    loop_until(done, turn)


def in_a_window(lobby: Lobby, plans: MatchOptions) -> ExitCode:
    from viewer.launch import open_app  # The autopilot is spared pygame.
    from viewer.screens.network.lobby import LobbyScreen
    from viewer.ui.window import NoDisplayError

    try:
        with open_app(warn, on_recorded=lambda path: say(str(path))) as app:
            app.window.run(screen := LobbyScreen(app, lobby, plans))
    except NoDisplayError as error:
        raise ReplayError(f"{error}; --autopilot flies without one") from None
    if screen.failure:
        raise screen.failure
    return ExitCode.DIFFERENT if screen.flight and screen.flight.trouble else ExitCode.FINE


def fly_by_autopilot(flight: SharedFlight) -> ExitCode:
    def turn(elapsed_s: float) -> None:
        run_autopilot_frame(flight, elapsed_s)
        while flight.match.notices:
            warn(flight.match.notices.popleft())

    with noting_interrupts() as interrupted, flight:
        note(f"flying {flight.setup.title} in seat {flight.seat}")
        loop_until(lambda: flight.over or interrupted(), turn)
    say_outcome(flight)
    if flight.trouble:
        complain(flight.trouble)
        return ExitCode.DIFFERENT
    return ExitCode.INTERRUPTED if interrupted() else ExitCode.FINE
