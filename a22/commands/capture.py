from pathlib import Path
from typing import Annotated

import typer

from a22.interrupts import noting_interrupts
from a22.options import Force, PythonPath, check_output
from a22.output import ExitCode, note, say, warn
from flight.files.folders import new_recording_path
from replay.capture import Program, record
from replay.times import clock_s


def run(
    program: Annotated[str, typer.Argument(metavar="PROGRAM", help="A script or a module's name.")],
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[-- ARGS...]", help="The program's arguments.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to record it.")
    ] = None,
    python: PythonPath = None,
    force: Force = False,
) -> ExitCode:
    """Play any pygame program as usual, and record it. Its code needs no change.

    The recording holds what was typed and the saves that were read. Exits with 1 if the game
    failed; its recording then leads to the same place.

    Example: a22 capture pygame.examples.aliens -o aliens.a22
    """
    chosen = Program(program, python, arguments)
    script = chosen.script
    if output:
        check_output(output, force, *filter(None, [script]))
    path = output or new_recording_path(script.stem if script else program)
    with noting_interrupts() as interrupted:
        result = record(
            chosen, path, overwrite=force, renumber=not output, on_warning=warn, stopped=interrupted
        )
    length = clock_s(result.seconds)
    note(f"Captured {length} ({result.frames} frames); the game {result.ending}")
    say(str(result.path))
    if result.ending.outcome == "interrupted":
        return ExitCode.INTERRUPTED
    fine = result.ending.outcome == "quit" and not result.ending.cause
    return ExitCode.FINE if fine else ExitCode.DIFFERENT
