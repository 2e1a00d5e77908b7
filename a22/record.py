import math
from pathlib import Path
from typing import Annotated

import typer

from a22.ground import TerrainImage, with_terrain
from a22.options import Force, MissionName, check_output, parse_time
from a22.output import say, warn
from flight.inputs import read_input_table
from flight.live import Flight
from flight.missions import load_mission
from flight.unattended import fly_unattended
from replay import ReplayError, clock
from replay.limits import HOURS, SEED
from sim.units import TICK_RATE


def run(
    mission: MissionName,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to record the flight.")
    ],
    seed: Annotated[
        int,
        typer.Option(min=0, max=SEED, metavar="N", help="The seed of the map and of chance."),
    ] = 1,
    seconds: Annotated[
        float, typer.Option(parser=parse_time, metavar="S", help="Stop after this long at most.")
    ] = 600,
    inputs: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="Fly from a CSV table, as `a22 inputs` prints it."),
    ] = None,
    jet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fly another jet than the mission's.")
    ] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Run at the pace of play.")] = False,
    terrain: TerrainImage = None,
    force: Force = False,
) -> None:
    """Record a flight with no window. The autopilot flies, unless a table of inputs does.

    Example: a22 record first-strike --seed 7 -o flight.a22
    """
    if not 0 < seconds <= HOURS * 3600:
        raise ReplayError(f"--seconds must be more than 0 and at most {HOURS} hours")
    chosen = with_terrain(load_mission(mission), terrain)
    table = read_input_table(inputs) if inputs else None
    check_output(output, force, Path(mission), *(Path(each) for each in (inputs, terrain) if each))
    seats = table.seats if table else 1
    ticks = max(math.floor(seconds * TICK_RATE + 0.5), 1)
    with Flight(
        chosen, seed, output, jet=jet, seats=seats, overwrite=force, on_warning=warn
    ) as flight:
        fly_unattended(flight, ticks, table, realtime)
    outcome = flight.scene().outcome or "undecided"
    say(f"{flight.recorder.path}: {outcome} after {clock(flight.tick, TICK_RATE)}")
