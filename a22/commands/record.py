from pathlib import Path
from typing import Annotated

import typer

from a22.headless import say_outcome, ticks_in
from a22.interrupts import noting_interrupts
from a22.options import DifficultyName, Force, JetName, MissionName, check_output, parse_time
from a22.output import ExitCode, warn
from a22.terrain_options import MaxHeight, TerrainImage, TileEncoding, with_terrain
from flight.files.input_table import read_input_table
from flight.missions.difficulty import NORMAL
from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight
from replay.limits import MAX_SEED


def run(
    mission: MissionName,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to record the flight.")
    ],
    seed: Annotated[
        int,
        typer.Option(min=0, max=MAX_SEED, metavar="N", help="The seed of the map and of chance."),
    ] = 1,
    seconds: Annotated[
        float, typer.Option(parser=parse_time, metavar="S", help="Stop after this long at most.")
    ] = 600,
    inputs: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="Fly from a CSV table, as `a22 inputs` prints it."),
    ] = None,
    jet: JetName = None,
    difficulty: DifficultyName = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Run at the pace of play.")] = False,
    terrain: TerrainImage = None,
    max_height: MaxHeight = None,
    encoding: TileEncoding = None,
    force: Force = False,
) -> ExitCode:
    """Record a flight with no window. The autopilot flies, unless a table of inputs does.

    Ctrl-C or `kill` ends the flight early, with its file finished.

    Example: a22 record first-strike --seed 7 -o flight.a22
    """
    ticks = ticks_in(seconds)
    chosen = with_terrain(load_mission(mission), terrain, max_height, encoding)
    chosen = chosen.at(difficulty or NORMAL)
    table = read_input_table(inputs) if inputs else None
    check_output(output, force, Path(mission), *(Path(each) for each in (inputs, terrain) if each))
    seats = table.seats if table else 1
    with (
        noting_interrupts() as interrupted,
        Flight(
            chosen, seed, output, jet=jet, seats=seats, overwrite=force, on_warning=warn
        ) as flight,
    ):
        fly_headless(flight, ticks, table, realtime, stopped=interrupted)
    say_outcome(flight)
    return ExitCode.INTERRUPTED if interrupted() else ExitCode.FINE
