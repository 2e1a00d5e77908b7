"""Does a captured program still do what it did?"""

from collections.abc import Callable
from contextlib import closing

from replay.capture.checked import CheckedReplay
from replay.capture.log import CaptureLog, open_capture
from replay.capture.program import Program, as_program
from replay.check.verdict import Status, Verdict
from replay.errors import ReplayError
from replay.recording import Recording, StrPath

Source = CaptureLog | Recording | StrPath


def verify(recording: Source, game: Program | StrPath, *, python: StrPath | None = None) -> Verdict:
    """Replay with no window, checking every frame. A bad file is a verdict, not an error."""
    program = as_program(game, python)
    try:
        log = open_capture(recording)
    except ReplayError as error:
        return Verdict("unreadable", message=str(error))
    return _verdict(replay_to_first_fault(log, program))


def replay_to_first_fault(log: CaptureLog, program: Program) -> CheckedReplay:
    """The replay is closed, and has its `hashes` and its `fault`."""
    with closing(CheckedReplay(log, program, copies=False)) as checked:
        for _ in checked.play(log.frames):
            if checked.fault:
                break
        if not checked.fault and log.ending and log.ending.outcome not in ("killed", "interrupted"):
            checked.play_ending()
        return checked


def assert_replays(
    recording: Source, game: Program | StrPath, *, python: StrPath | None = None
) -> None:
    """For a test: raises AssertionError, with the frame and the cause, unless all is well."""
    __tracebackhide__ = True
    verdict = verify(recording, game, python=python)
    if not verdict:
        raise AssertionError(verdict.message)


def debug(
    recording: Source,
    game: Program | StrPath,
    *,
    python: StrPath | None = None,
    tick: int | None = None,
    on_stop: Callable[[str], object] = print,
) -> Verdict:
    """Replay at this terminal, and stop in pdb just after a frame is shown.

    With no `tick`, stop where the game fails, first differs, or was stopped when it was recorded.
    The verdict is that of a plain `verify`, which runs first to find the place. `on_stop` is told
    why, before the prompt.
    """
    log, program = open_capture(recording), as_program(game, python)
    first = replay_to_first_fault(log, program)
    verdict = _verdict(first)
    ending, stop = log.ending, None
    if tick is not None:
        shown, stop = min(tick + 1, log.frames), ["here"]
    elif first.fault and first.fault.hung:
        shown, stop = first.fault.tick, ["hang"]
    elif verdict.divergence:
        shown, stop = min(verdict.divergence.tick + 1, log.frames), ["here"]
    else:
        shown = log.frames
        if ending and ending.outcome == "crashed":
            stop = ["line", ending.file, str(ending.line)] if ending.file else ["here"]
        elif ending and ending.outcome in ("killed", "interrupted"):
            stop = ["hang"]
        elif verdict.status != "failed":
            stop = ["here"]
    with closing(CheckedReplay(log, program, copies=False, debug=True)) as checked:
        for _ in checked.play(shown):
            pass
        if tick is not None:
            on_stop(f"Stopping at {log.when(shown - 1)}")
        else:
            on_stop(verdict.message or f"Stopping where the game {ending or 'ends'}")
        if stop:
            checked.replay.order("debug", *stop)
        for _ in checked.replay.play(log.frames + 1, log.frames + 1, log.frames + 1):
            pass
        if stop == ["hang"] and not checked.replay.stopped:  # It was in no loop, after all.
            checked.replay.order("debug", "here")
            checked.replay.order("play", [[]], 0, 0, 0)
            checked.replay.channel.receive()
    return verdict


def _verdict(checked: CheckedReplay) -> Verdict:
    recording, fault = checked.log.recording, checked.fault
    if fault:
        status: Status = "failed" if fault.failed else "diverged"
        return Verdict(status, len(checked.hashes), None, fault.message, fault.divergence())
    if not recording.complete:
        problem = checked.log.problem or "still being recorded"
        return Verdict("incomplete", len(checked.hashes), checked.digest, problem)
    return Verdict("ok", recording.ticks, checked.digest)
