import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured, is_captured_file, names_program, program_for
from a22.options import Force, GameName, Json, PythonPath, check_output, game_class, time_option
from a22.output import ExitCode, note, say, say_json
from a22.recording_info import cause
from flight.files.folders import list_recordings
from replay import ReplayError, Verdict, open_recording, verify, write_trace
from replay.cores import map_in_workers, usable_cores

# Of several results, the first in this table gives the exit code.
_EXIT_CODES = {
    "unreadable": ExitCode.REFUSED,
    "diverged": ExitCode.DIFFERENT,
    "failed": ExitCode.DIFFERENT,
    "incomplete": ExitCode.INCOMPLETE,
    "ok": ExitCode.FINE,
}


def run(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Recordings, or folders of them.")
    ],
    game: GameName = None,
    python: PythonPath = None,
    pdb: Annotated[
        bool, typer.Option("--pdb", help="Stop a captured game in pdb, where it fails or differs.")
    ] = False,
    at_s: Annotated[float | None, time_option("--at", "Where --pdb stops instead.")] = None,
    trace: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Also write the state at every tick, for a22 diff."),
    ] = None,
    from_s: Annotated[float | None, time_option("--from", "Where the trace starts.")] = None,
    to_s: Annotated[float | None, time_option("--to", "Where the trace ends.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> ExitCode:
    """Replay recordings on all cores, and check that they come out as they were flown.

    Exits with 0 if all do, 1 if one diverged or the game failed, 2 if one is unreadable, and 3 if
    one is cut short or damaged but has a good part.

    Example: a22 verify recordings/
    """
    files = [file for path in paths for file in _files_in(path)]
    _check_game(game, files)
    if not files:
        raise ReplayError(f"no recordings in {', '.join(map(str, paths))}")
    if at_s is not None and not pdb:
        raise ReplayError("--at needs --pdb")
    if trace is not None:
        _trace(files, game, trace, from_s, to_s, force)
    elif from_s is not None or to_s is not None:
        raise ReplayError("--from and --to need --trace")
    statuses: Counter[str] = Counter()
    verdicts = [_debug(files, game, python, at_s)] if pdb else _verdicts(files, game, python)
    for file, verdict in zip(files, verdicts, strict=True):
        statuses[verdict.status] += 1
        _report(file, verdict, as_json)
    if len(files) > 1 and not as_json:
        note(", ".join(f"{count} {status}" for status, count in statuses.items()))
    return next(code for status, code in _EXIT_CODES.items() if status in statuses)


def _files_in(path: Path) -> list[Path]:
    try:
        return list_recordings(path)
    except ReplayError:
        return [path]  # It is not a readable folder, and its verdict will say why.


def _check_game(game: str | None, files: Sequence[Path]) -> None:
    """A bad name is one error, not one for each file."""
    if game is not None and names_program(game):
        if Path(game).exists() or any(map(is_captured_file, files)):
            return
        if files and not any(map(os.path.exists, files)):
            hint = f"unless it is a capture, write {game!r} as module:Class or file.py:Class"
            raise ReplayError(f"{files[0]}: no such file or directory; {hint}")
    game_class(game)


def _verdicts(files: Sequence[Path], game: str | None, python: Path | None) -> Iterator[Verdict]:
    workers = min(len(files), usable_cores())
    if workers == 1:
        yield from map(partial(_verify, game, python), files)
    else:
        yield from map_in_workers(partial(_verify, game, python), files, workers)


def _verify(game: str | None, python: Path | None, file: Path) -> Verdict:
    try:
        recording = open_recording(file)
        captured = is_captured(recording) or names_program(game)
        program = program_for(recording, game, python) if captured else None
    except ReplayError as error:
        return Verdict("unreadable", message=str(error))
    if program is None:
        return verify(recording, game_class(game)())
    from replay import capture

    return capture.verify(recording, program)


def _debug(
    files: Sequence[Path], game: str | None, python: Path | None, at_s: float | None
) -> Verdict:
    from replay.capture import debug, open_capture

    if len(files) > 1:
        raise ReplayError("--pdb takes one recording")
    log = open_capture(files[0])
    if at_s is not None and at_s > log.seconds:
        end = log.when(log.frames - 1)
        raise ReplayError(f"{files[0]}: --at lies past its end, which is at {end}")
    program = program_for(log.recording, game, python)
    return debug(log, program, tick=None if at_s is None else log.tick_at(at_s), on_stop=note)


def _report(file: Path, verdict: Verdict, as_json: bool) -> None:
    message, divergence = cause(file, verdict.message), verdict.divergence
    if as_json:
        say_json(
            {
                "file": file,
                "status": verdict.status,
                "ticks": verdict.ticks,
                "digest": verdict.digest,
                "message": message or None,
                "diverged_tick": divergence and divergence.tick,
                "subsystems": divergence and divergence.subsystems,
            }
        )
    else:
        lead = "" if verdict.status in message else f"{verdict.status}: "
        digest = verdict.digest and f"{verdict.ticks} ticks, digest {verdict.digest}"
        say(f"{file}: {lead}{'; '.join(filter(None, [message, digest]))}")
    sys.stdout.flush()


def _trace(
    files: Sequence[Path],
    game: str | None,
    out: Path,
    from_s: float | None,
    to_s: float | None,
    force: bool,
) -> None:
    if len(files) > 1:
        raise ReplayError("--trace takes one recording")
    check_output(out, force, *files)
    recording = open_recording(files[0])
    if is_captured(recording):
        raise ReplayError(f"{files[0]}: a capture holds pictures and no state to trace; try --pdb")
    tick_rate = recording.header.tick_rate
    start, stop = (
        round((from_s or 0) * tick_rate),
        None if to_s is None else round(to_s * tick_rate),
    )
    ticks = write_trace(recording, game_class(game)(), out, start=start, stop=stop, overwrite=force)
    note(f"Wrote the states of ticks {ticks[0]} to {ticks[-1]} to {out}")
