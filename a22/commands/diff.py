from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured, program_for
from a22.options import GameName, Json, PythonPath, game_class
from a22.output import ExitCode, say, say_json, say_table, warn
from replay import Difference, Recording, diff, open_recording
from replay.check.traces import is_trace

_FIELDS_SHOWN = 20


def run(
    a: Annotated[Path, typer.Argument(metavar="A", help="A recording or a state trace.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="Another.")],
    game: GameName = None,
    python: PythonPath = None,
    as_json: Json = False,
) -> ExitCode:
    """Name the first tick at which two flights differ, the cause, and the fields that differ.

    If one file plays differently on two machines, write a state trace on each with
    `a22 verify FILE --trace OUT` and compare those. Exits with 0 for the same, 1 for different.

    Example: a22 diff monday.a22 tuesday.a22
    """
    first, second = _opened(a), _opened(b)
    if any(isinstance(side, Recording) and is_captured(side) for side in (first, second)):
        return _diff_captures(first, second, game, python, as_json)
    difference = diff(first, second, lambda: game_class(game)())
    if as_json:
        say_json(_fields(difference))
    elif difference is None:
        say("no difference")
    else:
        say(str(difference))
        if game is None and difference.kind == "commands":
            _name_buttons(a, b, difference.tick)
        _list_fields(difference)
    return ExitCode.DIFFERENT if difference else ExitCode.FINE


def _diff_captures(
    a: Recording | Path, b: Recording | Path, game: str | None, python: Path | None, as_json: bool
) -> ExitCode:
    from replay import capture

    log = capture.open_capture(a)
    difference = capture.diff(log, b, program_for(log.recording, game, python) if game else None)
    if as_json:
        say_json(_fields(difference))
    elif difference is None:
        say("no difference")
    else:
        say(f"first difference at {log.when(difference.tick)}: {difference.cause}")
        if difference.fields:
            _say_fields(difference)
        if difference.state_tick is not None:
            say(f"the pictures first differ at {log.when(difference.state_tick)}")
    return ExitCode.DIFFERENT if difference else ExitCode.FINE


def _opened(path: Path) -> Recording | Path:
    if is_trace(path):
        return path
    recording = open_recording(path)
    if recording.problem:
        warn(f"{path}: {recording.problem}")
    return recording


def _fields(difference: Difference | None) -> dict[str, object]:
    if difference is None:
        return {"tick": None, "kind": None, "cause": None, "state_tick": None, "fields": []}
    return {
        "tick": difference.tick,
        "kind": difference.kind,
        "cause": difference.cause,
        "state_tick": difference.state_tick,
        "fields": [field._asdict() for field in difference.fields],
    }


def _name_buttons(a: Path, b: Path, tick: int) -> None:
    # Imported here, since another game's diff does not need the rules.
    from flight.files.input_table import describe_command

    ours, theirs = (open_recording(path).commands_at(tick) for path in (a, b))
    for seat, (one, other) in enumerate(zip(ours, theirs, strict=True)):
        if one != other:
            in_a, in_b = describe_command(one), describe_command(other)
            say(f"seat {seat} holds {in_a} in A, and {in_b} in B")


def _list_fields(difference: Difference) -> None:
    if not difference.fields:
        say("played here, their states are the same for as long as both last")
        return
    when = f"after {difference.state_tick} steps" if difference.state_tick else "at the start"
    say(f"the states first differ {when}:")
    _say_fields(difference)


def _say_fields(difference: Difference) -> None:
    shown = difference.fields[:_FIELDS_SHOWN]
    rows = [("", field.name, field.a or "(none)", field.b or "(none)") for field in shown]
    say_table([("", "FIELD", "A", "B"), *rows])
    if hidden := len(difference.fields) - len(shown):
        say(f"  and {hidden} more; --json lists them all")
