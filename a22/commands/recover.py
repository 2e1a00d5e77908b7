from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured, played_length, program_for
from a22.options import Force, GameName, Json, PythonPath, check_output, game_class
from a22.output import note, say, say_json, warn
from replay import Recording, Verdict, open_recording, recover


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It is left as it is.")],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The new recording.")],
    game: GameName = None,
    python: PythonPath = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the good part of a cut-short or damaged recording as a finished recording.

    Example: a22 recover crashed.a22 -o saved.a22
    """
    check_output(out, force, file)
    recording = open_recording(file)
    note(f"{file}: {recording.problem or 'nothing is wrong with it'}")
    if is_captured(recording):
        verdict = _recover_capture(recording, out, game, python, force)
    else:
        verdict = recover(recording, game_class(game)(), out, overwrite=force)
    if not verdict.ok:
        warn(f"{out}: {verdict.message}")
    if as_json:
        say_json({"file": out, "ticks": recording.ticks, "status": verdict.status})
    else:
        say(f"{out}: recovered {played_length(recording)} ({recording.ticks} ticks)")


def _recover_capture(
    recording: Recording, out: Path, game: str | None, python: Path | None, force: bool
) -> Verdict:
    """The game is optional. If it is given, the new file is verified."""
    from replay import capture

    program = program_for(recording, game, python) if game else None
    capture.recover(recording, out, overwrite=force)
    return capture.verify(out, program) if program else Verdict("ok", recording.ticks)
