import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured
from a22.output import say, warn
from flight.files.input_table import table_lines
from flight.game import Angels22
from replay import Recording, ReplayError, open_recording


def run(file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")]) -> None:
    """Print a recording's commands as a CSV table, which `a22 record --inputs` flies again.

    For a captured program, the table has what was held, whenever that changes.

    Example: a22 inputs flight.a22 > presses.csv
    """
    recording = open_recording(file)
    captured = is_captured(recording)
    if not captured and recording.header.game != Angels22.name:
        raise ReplayError(f"{file}: is a recording of another game, {recording.header.game!r}")
    if recording.problem:
        warn(f"{file}: {recording.problem}")
    if not captured and any(recording.edits_at(tick) for tick in range(recording.ticks)):
        warn(f"{file}: also holds edits, which a table of inputs cannot")
    for line in _capture_lines(recording) if captured else table_lines(recording):
        say(line)


def _capture_lines(recording: Recording) -> Iterator[str]:
    from replay.capture import HeldInput, open_capture
    from replay.capture.inputs import held_inputs

    log, before = open_capture(recording), HeldInput()
    yield "tick,seconds,keys,mouse_buttons,x,y,joystick_buttons"
    for tick, held in enumerate(held_inputs(log)):
        if held != before:
            keys = " ".join(f"[{name}]" for name in held.keys)  # A bare `=` would be a formula.
            mouse, joystick = (
                " ".join(map(str, each)) for each in (held.mouse_buttons, held.joystick_buttons)
            )
            row = [tick, log.time_at(tick), keys, mouse, *(held.pointer or ("", "")), joystick]
            csv.writer(line := io.StringIO(), lineterminator="").writerow(row)
            yield line.getvalue()
        before = held
