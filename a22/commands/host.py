import shlex
from pathlib import Path
from typing import Annotated

import typer

from a22.headless import ticks_in
from a22.multiplayer import (
    AutopilotFlag,
    Name,
    fly_by_autopilot,
    run_in_window,
    say_and_flush,
    wait_in_lobby,
)
from a22.options import (
    DifficultyName,
    Force,
    MissionName,
    Output,
    RandomSeed,
    check_output,
    parse_time,
)
from a22.output import ExitCode, note, warn
from flight.game import Angels22
from flight.missions.difficulty import NORMAL
from flight.missions.mission import load_mission
from flight.session.lobby_choices import offer_of
from flight.session.multiplayer import MatchOptions
from flight.session.preflight import try_hosting
from replay import ReplayError
from replay.limits import MAX_SEATS
from replay.net import PORT, Address, HostLobby


def run(
    mission: MissionName,
    bind: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="Where to listen; 0.0.0.0 opens it to other machines."
        ),
    ] = Address().host,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = PORT,
    seats: Annotated[
        int, typer.Option(min=2, max=MAX_SEATS, metavar="N", help="Yours included.")
    ] = 2,
    code: Annotated[
        str,
        typer.Option(metavar="WORD", help="The join code. An open host without one makes one up."),
    ] = "",
    name: Name = "",
    seed: RandomSeed = None,
    difficulty: DifficultyName = None,
    autopilot: AutopilotFlag = False,
    seconds: Annotated[
        float | None,
        typer.Option(parser=parse_time, metavar="S", help="Stop after this long at most."),
    ] = None,
    output: Output = None,
    force: Force = False,
) -> ExitCode:
    """Host a flight for two to eight players. It prints its address, and its join code if any.

    Only this machine can join, unless --bind opens it. With --autopilot it starts once the seats
    are full and all are ready. Exits with 1 if the machines come to differ.

    Example: a22 host dogfight --bind 0.0.0.0 --seats 4
    """
    last_tick = None if seconds is None else ticks_in(seconds)
    if bind.count(":") == 1 or "]:" in bind:
        raise ReplayError(f"--bind takes an address alone, not {bind!r}; --port gives the port")
    chosen = load_mission(mission).at(difficulty or NORMAL)
    if output:
        check_output(output, force, Path(mission))
    try:
        try_hosting(chosen, seats)
    except ReplayError as error:
        if autopilot:
            raise
        warn(str(error))  # Fewer players, or other sides, may still be able to start.
    options = MatchOptions(chosen, seed, last_tick, output, force)
    offer, address = offer_of(chosen, seats), Address(bind, port)
    with HostLobby(Angels22(), offer, address, code=code, name=name) as lobby:
        say_and_flush(f"listening on {lobby.address}")
        if lobby.code:
            say_and_flush(f"join code: {lobby.code}")
        code_option = f" --code {shlex.quote(lobby.code)}" if lobby.code else ""
        note(f"the others run: a22 join {lobby.address_for_guests}{code_option}")
        if not autopilot:
            return run_in_window(lobby, options)
        lobby.choose(lobby.players[0]._replace(ready=True))
        wait_in_lobby(lobby, lambda: lobby.ready and lobby.full)
        return fly_by_autopilot(options.flight(lobby, warn))
