from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured, played_length
from a22.options import Json
from a22.output import say_json, say_table
from a22.recording_info import cause, local_date, recording_fields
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
        say_json(recording_fields(recording))
    else:
        rows = _capture_rows(recording) if is_captured(recording) else _rows(recording)
        say_table([row for row in rows if row[1] is not None])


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


def _capture_rows(recording: Recording) -> list[tuple[str, object]]:
    from replay.capture import open_capture
    from replay.capture.listing import stored_files

    log, header, parent = open_capture(recording), recording.header, recording.header.parent
    return [
        ("file", recording.path),
        ("program", " ".join([header.title, *log.setup.arguments])),
        ("date", local_date(recording)),
        ("length", f"{played_length(recording)} ({log.frames} frames)"),
        ("outcome", log.ending or recording.summary.get("outcome")),
        *(("warning", warning) for warning in log.warnings),
        ("holds files", ", ".join(stored_files(log)) or None),
        ("captured with", ", ".join(log.notes["versions"]) or None),
        ("branch of", parent and f"{parent.file or parent.id} at {log.when(parent.tick)}"),
        ("game", f"{header.game}, ruleset {header.ruleset}, format {header.format}"),
        ("complete", "yes" if recording.complete else f"no; {log.problem}"),
        ("digest", recording.digest),
    ]


def _listed(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value
