from pathlib import Path
from typing import Annotated

import typer

from a22.options import Force, GameName, Json, check_output, game_class
from a22.output import note, say, say_json, warn
from replay import clock, open_recording, recover


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It is left as it is.")],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The new recording.")],
    game: GameName = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the good part of a cut-short or damaged recording as a finished recording.

    Example: a22 recover crashed.a22 -o saved.a22
    """
    check_output(out, force, file)
    recording = open_recording(file)
    note(f"{file}: {recording.problem or 'nothing is wrong with it'}")
    verdict = recover(recording, game_class(game)(), out, overwrite=force)
    if not verdict.ok:
        warn(f"{out}: {verdict.message}")
    if as_json:
        say_json({"file": out, "ticks": recording.ticks, "status": verdict.status})
    else:
        length = clock(recording.ticks, recording.header.tick_rate)
        say(f"{out}: recovered {length} ({recording.ticks} ticks)")
