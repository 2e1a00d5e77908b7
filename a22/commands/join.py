from typing import Annotated

import typer

from a22.multiplayer import AutopilotFlag, Name, fly_by_autopilot, run_in_window, wait_in_lobby
from a22.options import Force, Output, check_output
from a22.output import ExitCode, warn
from flight.game import Angels22
from flight.session.multiplayer import MatchOptions
from replay.net import GuestLobby, parse_address


def run(
    address: Annotated[
        str, typer.Argument(metavar="ADDRESS[:PORT]", help="The host's name or IP address.")
    ],
    code: Annotated[str, typer.Option(metavar="WORD", help="The host's join code.")] = "",
    name: Name = "",
    autopilot: AutopilotFlag = False,
    output: Output = None,
    force: Force = False,
) -> ExitCode:
    """Join a flight that someone hosts. The host sends the mission.

    Exits with 2 if the host refuses, and with 1 if the machines come to differ.

    Example: a22 join 192.168.1.20 --code k7mwq2xe
    """
    if output:
        check_output(output, force)
    options = MatchOptions(path=output, overwrite=force)
    with GuestLobby(Angels22(), parse_address(address), code=code, name=name) as lobby:
        # Wait first, so that a refused guest opens no window.
        wait_in_lobby(lobby, lambda: lobby.players)
        if not autopilot:
            return run_in_window(lobby, options)
        lobby.choose(lobby.players[lobby.seat]._replace(ready=True))
        wait_in_lobby(lobby, lambda: lobby.start)
        return fly_by_autopilot(options.flight(lobby, warn))
