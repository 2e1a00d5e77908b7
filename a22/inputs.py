from pathlib import Path
from typing import Annotated

import typer

from a22.output import say, warn
from flight.files.input_table import table_lines
from flight.game import Angels22
from replay import ReplayError, open_recording


def run(file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")]) -> None:
    """Print a recording's commands as a CSV table, which `a22 record --inputs` flies again.

    Example: a22 inputs flight.a22 > presses.csv
    """
    recording = open_recording(file)
    if recording.header.game != Angels22.name:
        raise ReplayError(f"{file}: is a recording of another game, {recording.header.game!r}")
    if recording.problem:
        warn(f"{file}: {recording.problem}")
    if any(recording.edits_at(tick) for tick in range(recording.ticks)):
        warn(f"{file}: also holds edits, which a table of inputs cannot")
    for line in table_lines(recording):
        say(line)
