"""What the commands share about captured programs. The capture package is loaded only for those."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from replay import Recording, ReplayError, clock, open_recording
from replay.times import clock_s

if TYPE_CHECKING:
    from replay.capture import Program


def is_captured(recording: Recording) -> bool:
    if recording.header.game != "pygame":
        return False
    from replay.capture import is_capture

    return is_capture(recording)


def is_captured_file(path: Path) -> bool:
    try:
        return is_captured(open_recording(path))
    except ReplayError:
        return False


def names_program(game: str | None) -> bool:
    """Whether `--game` is a script or a module, as opposed to `module:Class`."""
    return game is not None and (":" not in game or Path(game).is_file())


def program_for(recording: Recording, game: str | None, python: Path | None) -> "Program":
    """What `--game` and `--python` name, for a recording that is a capture."""
    from replay.capture import Program

    if game is None or not names_program(game):
        captured = f"a capture of {recording.header.title!r}"
        raise ReplayError(f"{recording.name}: {captured}; name its script or module with --game")
    return Program.parse(game, python)


def game_for(
    command: str, file: Path, game: str | None, python: Path | None
) -> "str | Program | None":
    """What replays a file for `watch` or `export`: a program, a class, or None for a flight."""
    if not is_captured_file(file):
        if python is not None and os.path.lexists(file):
            raise ReplayError(f"{file}: not a captured program, so --python does not apply")
        return game
    from replay.capture import Program
    from replay.capture.program import ask_for_program

    if game is None or not names_program(game):
        raise ReplayError(ask_for_program(open_recording(file), command))
    return Program.parse(game, python)


def played_length(recording: Recording) -> str:
    """The length as a clock time. A capture's ticks are frames of varying duration."""
    if not is_captured(recording):
        return clock(recording.ticks, recording.header.tick_rate)
    from replay.capture import open_capture

    seconds = recording.summary.get("seconds")
    if not isinstance(seconds, float) or not 0 <= seconds < 1e9:
        seconds = open_capture(recording).seconds
    return clock_s(seconds)
