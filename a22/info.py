from pathlib import Path
from typing import Annotated

import typer

from a22.facts import cause, facts, local_date
from a22.options import Json
from a22.output import say_json, say_table
from replay import Recording, ReplayError, clock, open_recording


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")],
    as_json: Json = False,
) -> None:
    """Describe a recording, without simulating it.

    Example: a22 info flight.a22
    """
    try:
        recording = open_recording(file)
    except ReplayError as error:
        if as_json:
            say_json({"file": file, "error": cause(file, error)})
        raise
    if as_json:
        say_json(facts(recording))
    else:
        say_table([row for row in _rows(recording) if row[1] is not None])


def _rows(recording: Recording) -> list[tuple[str, object]]:
    header, parent, ticks = recording.header, recording.header.parent, recording.ticks
    origin = parent and f"{parent.file or parent.id} at {clock(parent.tick, header.tick_rate)}"
    return [
        ("file", recording.path),
        ("mission", header.title or None),
        ("date", local_date(recording)),
        ("length", f"{clock(ticks, header.tick_rate)} ({ticks} ticks at {header.tick_rate} Hz)"),
        *((key, _listed(value)) for key, value in recording.summary.items()),
        ("seed", header.seed),
        ("seats", header.seats),
        ("branch of", origin),
        ("game", f"{header.game}, ruleset {header.ruleset}, format {header.format}"),
        ("complete", "yes" if recording.complete else f"no; {recording.problem}"),
        ("digest", recording.digest),
    ]


def _listed(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value
