from pathlib import Path
from typing import Annotated

import typer

from a22.captures import played_length
from a22.options import Json
from a22.output import note, say_json, say_table
from a22.recording_info import cause, local_date, recording_fields
from flight.files.folders import list_recordings, recordings_folder
from replay import ReplayError, open_recording


def run(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="DIR", help="By default, where your flights are recorded."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the recordings in a folder and the folders below it, without simulating them.

    Example: a22 list recordings/samples
    """
    paths = list_recordings(folder)
    folder = folder or recordings_folder()
    if not paths:
        note(f"No recordings in {folder}")
    elif as_json:
        for path in paths:
            say_json(_fields(path))
    else:
        say_table([("FILE", "MISSION", "DATE", "LENGTH", "OUTCOME"), *map(_row, paths)])


def _fields(path: Path) -> dict[str, object]:
    try:
        return recording_fields(open_recording(path))
    except ReplayError as error:
        return {"file": path, "error": cause(path, error)}


def _row(path: Path) -> tuple[object, ...]:
    try:
        recording = open_recording(path)
        length = played_length(recording).partition(".")[0]
    except ReplayError as error:
        return path, f"unreadable: {cause(path, error)}"
    outcome = (recording.summary.get("outcome") or "-") if recording.complete else "incomplete"
    return path, recording.header.title, local_date(recording), length, outcome
