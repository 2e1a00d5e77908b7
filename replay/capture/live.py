"""Runs a program in its own window and records it: from its start, or on from another recording."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from replay.capture.checked import CheckedReplay
from replay.capture.log import MAX_HASH_SEED, CaptureEnding, CaptureLog, CaptureSetup, open_capture
from replay.capture.pictures import PictureReader
from replay.capture.process import GameProcess
from replay.capture.program import Program, as_program
from replay.capture.stream import Answer, Note
from replay.capture.writer import CaptureWriter
from replay.errors import ReplayError
from replay.files import check_target
from replay.format.header import Parent
from replay.record.recorder import OnWarning
from replay.recording import Recording, StrPath

POLL_S = 0.05
# Ctrl-C reaches the game by itself. If it has not ended by then, it is asked to, and then made to.
TERMINATE_AFTER_S = 0.5
KILL_AFTER_S = 3.0


class CaptureResult(NamedTuple):
    path: Path
    frames: int
    seconds: float
    ending: CaptureEnding


def _print_warning(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def record(
    game: Program | StrPath,
    path: StrPath,
    *,
    python: StrPath | None = None,
    overwrite: bool = False,
    renumber: bool = False,
    on_warning: OnWarning = _print_warning,
    stopped: Callable[[], bool] = lambda: False,
) -> CaptureResult:
    """Run a program until it ends or `stopped()` is true, and record it."""
    program, path = as_program(game, python), Path(path)
    check_target(path, overwrite or renumber)
    seed = int.from_bytes(os.urandom(8))
    fixed = os.environ.get("PYTHONHASHSEED", "")
    hash_seed = (int(fixed) if fixed.isdecimal() else seed) & MAX_HASH_SEED
    setup = CaptureSetup(
        [*(program.arguments or ())], program.working_folder(), int(time.time()), hash_seed
    )
    config = {"mode": "capture", "arguments": setup.arguments, "seed": seed, "epoch": setup.epoch}
    with closing(GameProcess(program, config, Path.cwd(), hash_seed, quiet=False)) as process:
        writer = CaptureWriter(
            path,
            setup=setup,
            seed=seed,
            title=program.title,
            parent=None,
            overwrite=overwrite,
            renumber=renumber,
            on_warning=on_warning,
        )
        with closing(PictureReader(process.scratch)) as pictures:
            return _follow(process, pictures, writer, on_warning, stopped)


def branch(
    recording: CaptureLog | Recording | StrPath,
    game: Program | StrPath,
    path: StrPath,
    *,
    tick: int,
    python: StrPath | None = None,
    overwrite: bool = False,
    renumber: bool = False,
    on_warning: OnWarning = _print_warning,
    on_progress: Callable[[int], object] = lambda tick: None,
    stopped: Callable[[], bool] = lambda: False,
) -> CaptureResult:
    """Replay the frames before `tick` in the game's own window, and then play on from there.

    The new recording needs no other. This returns when the game ends, so a window of your own
    should call it on a thread. `on_progress` hears of each frame on the way to `tick`.
    """
    log, program, path = open_capture(recording), as_program(game, python), Path(path)
    source = log.recording
    if not 0 <= tick <= log.frames:
        raise ReplayError(f"{source.name}: no frame {tick} to branch at; it has {log.frames}")
    check_target(path, overwrite or renumber)
    with closing(CheckedReplay(log, program, "branch", copies=True)) as checked:
        for shown in checked.play(tick):
            on_progress(shown.tick + 1)
            if checked.fault or stopped():
                break
        if checked.fault or len(checked.hashes) < tick:
            cause = checked.fault or "it was stopped"
            raise ReplayError(f"{source.name}: cannot branch at frame {tick}: {cause}")
        writer = CaptureWriter(
            path,
            setup=log.setup._replace(arguments=program.arguments_for(log)),
            seed=source.header.seed,
            title=source.header.title,
            parent=Parent(source.header.id, source.path.name if source.path else "", tick),
            overwrite=overwrite,
            renumber=renumber,
            on_warning=on_warning,
        )
        _copy_frames(log, checked.hashes, writer)
        checked.replay.order("live")
        return _follow(checked.process, checked.replay.pictures, writer, on_warning, stopped)


def _copy_frames(log: CaptureLog, hashes: list[bytes], writer: CaptureWriter) -> None:
    for kind, notes in log.notes.items():
        for name, value in notes.items():
            writer.add_note(Note(kind, name, value))
    for answers, picture_hash in zip(log.answers, hashes, strict=False):
        for answer in answers:
            writer.add_answer(answer)
        writer.end_frame(picture_hash)
        writer.flush_if_due()


def _follow(
    process: GameProcess,
    pictures: PictureReader,
    writer: CaptureWriter,
    warn: OnWarning,
    stopped: Callable[[], bool],
) -> CaptureResult:
    ending = CaptureEnding("interrupted")
    try:
        for kind, *details in _messages(process, writer.flush_if_due, stopped):
            if kind == "answer":
                writer.add_answer(Answer(*details))
            elif kind == "frame":
                writer.end_frame(pictures.read(details[1], keep=False)[0])
            elif kind == "note":
                writer.add_note(note := Note(*details))
                if note.kind == "warning":
                    warn(note.name)
            elif kind == "versions":
                writer.add_note(Note(kind, details[0], None))
            elif kind == "raised":
                process.note_raised(*details)
        if not stopped():
            ending = process.ending()
    finally:
        writer.close(ending)
    if not writer.frames and ending.outcome == "quit":
        warn("the program showed no frame with pygame, so there is nothing to check or watch")
    return CaptureResult(writer.path, writer.frames, writer.seconds, ending)


def _messages(
    process: GameProcess, on_turn: Callable[[], object], stopped: Callable[[], bool]
) -> Iterator[list[Any]]:
    """A thread reads, so that a game that shows no frame holds up neither the file nor a stop."""
    messages: SimpleQueue[list[Any] | None] = SimpleQueue()

    def read() -> None:
        while message := process.channel.receive():
            messages.put(message)
        messages.put(None)

    reader = threading.Thread(target=read, name="capture", daemon=True)
    reader.start()
    stopping_since, terminated = None, False
    while True:
        on_turn()
        if stopped():
            stopping_since = stopping_since or time.monotonic()
            waited_s = time.monotonic() - stopping_since
            if waited_s > KILL_AFTER_S:
                process.kill()
            elif waited_s > TERMINATE_AFTER_S and not terminated:
                process.terminate()
                terminated = True
        try:
            message = messages.get(timeout=POLL_S)
        except Empty:
            continue
        if message is None:
            return
        yield message
