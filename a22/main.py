"""The entry point. It loads only the command that was asked for, and turns errors into one line."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from a22 import __version__
from a22.completion import words_typed
from a22.interrupts import treat_ctrl_break_as_ctrl_c
from a22.output import ExitCode, complain, say, warn
from a22.streams import OutputError, guard_streams
from a22.wildcards import expand_arguments
from flight.files.notices import showing_notices
from replay import ReplayError
from replay.errors import reason

# Command NAME is `run` in a22/commands/NAME.py. Its docstring is its help, and ends with an
# example. It returns an ExitCode, or None for success.
COMMANDS = {
    "play": "Fly a mission in a window, and record it.",
    "host": "Host a flight for two to eight players.",
    "join": "Join a flight that someone hosts.",
    "demo": "Let the autopilot fly, then verify the recording and film it.",
    "record": "Record a flight by the autopilot, or from a table of inputs.",
    "capture": "Play any pygame program, unchanged, and record it.",
    "watch": "Watch a recording, or choose one from the library.",
    "export": "Turn a recording into a video, a still or flight data.",
    "list": "List the recordings in a folder.",
    "scores": "Rank the flights in a folder, by simulating them.",
    "info": "Describe a recording.",
    "events": "Print what happened in a recording.",
    "inputs": "Print a recording's commands as a table.",
    "verify": "Replay recordings and check that they come out the same.",
    "diff": "Find where two recordings or state traces part ways.",
    "recover": "Save the good part of a damaged recording.",
    "missions": "List the built-in missions.",
    "check": "Report every fault in a mission file or a film.",
    "edit": "Edit a mission, and try it out as you go.",
    "terrain": "Print the heights along one row of a height image.",
}


def main() -> NoReturn:
    # Before any import of pygame, whose greeting would land among the results.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    guard_streams()
    treat_ctrl_break_as_ctrl_c()
    arguments = sys.argv[1:]
    code = run(list(expand_arguments(arguments)) if sys.platform == "win32" else arguments)
    with suppress(OutputError):  # The command has failed already, and has said why.
        sys.stdout.flush()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    words = arguments or words_typed()
    chosen = words[0] if words and words[0] in COMMANDS else None
    try:
        with showing_notices(warn):
            code = _dispatch(chosen, arguments)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return ExitCode.INTERRUPTED
    except typer.TyperException as error:
        manual = f"a22 {chosen} --help" if chosen else "a22 --help"
        complain(f"{' '.join(error.format_message().split())} (see {manual})")
    except ReplayError as error:
        complain(str(error))
    except OutputError as error:
        if not error.reader_left:
            complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {reason(error)}" if error.filename else reason(error))
    else:
        return int(code or ExitCode.FINE)
    return ExitCode.REFUSED


def _dispatch(chosen: str | None, arguments: Sequence[str]) -> int | None:
    match [argument for argument in arguments if argument != "--json"]:
        # Building typer's parser takes longer than all the rest of `a22 info FILE`.
        case ["info" | "list", path] if chosen and not path.startswith("-"):
            shortcut: Callable[..., int | None] = import_module(f"a22.commands.{chosen}").run
            return shortcut(Path(path), as_json="--json" in arguments)
    command = typer.main.get_command(_application(chosen))
    code: int | None = command.main(list(arguments), prog_name="a22", standalone_mode=False)
    return code


def _application(chosen: str | None) -> typer.Typer:
    application = typer.Typer(
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    application.callback(invoke_without_command=True)(_root)
    if chosen:
        application.command(chosen)(import_module(f"a22.commands.{chosen}").run)
    else:
        for name, summary in COMMANDS.items():
            application.command(name, short_help=summary)(_placeholder_command)
    return application


def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and the engine.")
    ] = False,
) -> int | None:
    """Angels 22: fly a jet or capture any pygame game, then watch and film the replay.

    With no command, it opens the menu.

    Example: a22 play first-strike
    """
    if version:
        from sim import ENGINE

        say(f"a22 {__version__} ({ENGINE} engine)")
        raise typer.Exit
    if context.invoked_subcommand is not None:
        return None
    code: int | None = import_module("a22.commands.menu").menu()
    return code


def _placeholder_command() -> None:
    """Stands in for a command in the list of all, so that listing them loads none."""
    raise ReplayError("the command must come first (see a22 --help)")
