"""Where two captures part ways. Their logs tell, so nothing has to be run."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from replay.capture.hook.channel import to_json
from replay.capture.log import CaptureLog, open_capture
from replay.capture.pictures import TICK_RATE
from replay.capture.program import Program, as_program
from replay.capture.stream import Answer
from replay.capture.verification import replay_to_first_fault
from replay.check.difference import Difference, Kind
from replay.check.states import Field
from replay.errors import ReplayError
from replay.recording import Recording, StrPath

MAX_VALUE_LENGTH = 200


def diff(
    a: CaptureLog | Recording | StrPath,
    b: CaptureLog | Recording | StrPath,
    game: Program | StrPath | None = None,
    *,
    python: StrPath | None = None,
) -> Difference | None:
    """`fields` are the answers that differ at `tick`, and `state_tick` the first such picture.

    With the game, both are replayed, and their pictures compared by whole hashes, not by one byte.
    """
    first, second = open_capture(a), open_capture(b)
    shared = range(min(first.frames, second.frames))
    program = None if game is None else as_program(game, python)
    ours, theirs = _pictures(first, program), _pictures(second, program)
    picture = next((n for n in shared if ours[n] != theirs[n]), None)

    def found(tick: int, kind: Kind, cause: str, *fields: Field) -> Difference:
        return Difference(tick, TICK_RATE, kind, cause, picture, fields)

    starts = [{"seed": log.recording.header.seed, **log.setup._asdict()} for log in (first, second)]
    if names := [name for name in starts[0] if starts[0][name] != starts[1][name]]:
        fields = (Field(name, *(to_json(start[name]) for start in starts)) for name in names)
        return found(0, "start", "they are separate runs, which start differently", *fields)
    for tick in shared:
        if first.answers[tick] != second.answers[tick]:
            unlike = _unlike(first.answers[tick], second.answers[tick])
            return found(tick, "commands", "the game got different answers", *unlike)
        if tick == picture:
            return found(tick, "state", "the answers are the same, but the pictures are not")
    if first.frames != second.frames:
        return found(
            len(shared), "length", f"A has {first.frames} frames and B has {second.frames}"
        )
    digests = first.recording.digest, second.recording.digest
    if all(digests) and digests[0] != digests[1]:
        return found(len(shared), "state", "the answers are the same, but the pictures are not")
    return None


def _pictures(log: CaptureLog, program: Program | None) -> Sequence[object]:
    if program is None:
        return log.checks
    checked = replay_to_first_fault(log, program)
    if checked.fault and checked.fault.tick < log.frames:
        raise ReplayError(
            f"{log.recording.name}: {checked.fault}; to compare it, leave the game out"
        )
    return checked.hashes


def _unlike(a: Sequence[Answer], b: Sequence[Answer]) -> Iterator[Field]:
    ours, theirs = _by_question(a), _by_question(b)
    for question in sorted({*ours, *theirs}):
        if ours.get(question) != theirs.get(question):
            yield Field(question, ours.get(question), theirs.get(question))


def _by_question(answers: Sequence[Answer]) -> dict[str, str]:
    texts = defaultdict(list)
    for question, _, value in answers:
        texts[question].append(to_json(value))
    return {question: ", ".join(each)[:MAX_VALUE_LENGTH] for question, each in texts.items()}
