"""A capture as it is read from its recording: how it started, each frame's answers, and its end."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

from replay.capture.hook.clock import QUESTIONS as CLOCK_QUESTIONS
from replay.capture.pictures import GAME, PictureChecks
from replay.capture.stream import Answer, Note, StreamReader
from replay.errors import DamageError, ReplayError, UnsupportedError
from replay.recording import Recording, StrPath, as_recording
from replay.times import clock

Outcome = Literal["quit", "raised", "crashed", "killed", "interrupted"]

MAX_HASH_SEED = 2**32 - 1
MAX_CLOCK_STEP_MS = 2**40


class CaptureSetup(NamedTuple):
    """`folder` is the working folder, relative to the script's; None if the two were unrelated."""

    arguments: list[str]
    folder: str | None
    epoch: int
    hash_seed: int

    def encode(self) -> bytes:
        return json.dumps(self._asdict(), separators=(",", ":")).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        try:
            fields = json.loads(data)
            setup = cls(*(fields[name] for name in cls._fields))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise DamageError("its setup is malformed") from None
        if not (
            isinstance(setup.arguments, list)
            and all(isinstance(argument, str) for argument in setup.arguments)
            and isinstance(setup.folder, str | None)
            and type(setup.epoch) is type(setup.hash_seed) is int
            and 0 <= setup.hash_seed <= MAX_HASH_SEED
        ):
            raise DamageError("its setup is malformed")
        return setup


class CaptureEnding(NamedTuple):
    """How the program stopped. `cause` is an error or a signal, and `file` and `line` its place."""

    outcome: Outcome
    cause: str = ""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        verbs = {"raised": "raised", "crashed": "crashed with", "killed": "was killed by"}
        verb = verbs.get(self.outcome)
        what = f"{verb} {self.cause}" if verb else self.outcome.replace("int", "was int")
        what += f" with {self.cause}" if self.cause and self.outcome == "quit" else ""
        return f"{what}, at {self.file}:{self.line}" if self.file else what

    @property
    def failed(self) -> bool:
        return self.outcome in ("raised", "crashed")

    def facts(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value}

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> Self | None:
        if facts.get("outcome") not in get_args(Outcome):
            return None
        cause, file, line = (facts.get(name, "") for name in ("cause", "file", "line"))
        return cls(facts["outcome"], str(cause), str(file), line if type(line) is int else 0)


class CaptureLog:
    """Frame n, counted from 0, is tick n. Reading a log runs nothing."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.setup = CaptureSetup.decode(recording.header.setup)
        self.ending = CaptureEnding.from_facts(recording.summary)
        self.notes: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        # One list for each frame, and a last one for what the game asked after its last frame.
        self.answers: list[list[Answer]] = [[]]
        self.checks = bytearray()
        self._clock_ms: list[int] = []
        edits: list[bytes] = []
        for _, commands, tick_edits in recording.inputs():
            self.checks.append(commands[0] & 0xFF)
            edits += tick_edits or ()
        self._read(b"".join(edits))

    @property
    def frames(self) -> int:
        return len(self._clock_ms)

    @property
    def seconds(self) -> float:
        """From the first frame to the last, as played."""
        return self.time_at(self.frames - 1)

    @property
    def warnings(self) -> list[str]:
        """What the capture said may not replay."""
        return list(self.notes["warning"])

    @property
    def problem(self) -> str | None:
        """As the recording's own, which counts time in ticks, but with the time as played."""
        problem = self.recording.problem
        return problem and f"good up to {self.when(self.frames)}: {problem.partition('): ')[2]}"

    def time_at(self, tick: int) -> float:
        """When a frame was shown, in seconds after the first."""
        if not self._clock_ms:
            return 0.0
        return self.time_of_clock(self._clock_ms[max(0, min(tick, self.frames - 1))])

    def tick_at(self, seconds: float) -> int:
        """The frame that was on the screen at a time."""
        start_ms = self._clock_ms[0] if self._clock_ms else 0
        return max(0, bisect_right(self._clock_ms, start_ms + seconds * 1000 + 1e-6) - 1)

    def time_of_clock(self, clock_ms: int) -> float:
        return (clock_ms - (self._clock_ms[0] if self._clock_ms else 0)) / 1000

    def when(self, tick: int) -> str:
        return f"{clock(round(self.time_at(tick) * 1000), 1000)} (frame {tick})"

    def _read(self, stream: bytes) -> None:
        now_ms = 0
        for entry in StreamReader(stream).entries():
            if isinstance(entry, Note):
                self.notes[entry.kind].setdefault(entry.name, entry.value)
            elif entry is not None:
                self.answers[-1].append(entry)
                if entry.question in CLOCK_QUESTIONS:
                    if type(entry.value) is not int or not 0 <= entry.value < MAX_CLOCK_STEP_MS:
                        raise DamageError("its log has a malformed time")
                    now_ms += entry.value
            elif self.frames < len(self.checks):
                self._clock_ms.append(now_ms)
                self.answers.append([])
            else:
                break


def is_capture(recording: Recording | StrPath) -> bool:
    header = as_recording(recording).header
    return (header.game, header.subsystems) == (GAME, PictureChecks.subsystems)


def open_capture(recording: CaptureLog | Recording | StrPath) -> CaptureLog:
    """Raises ReplayError for a file that is no capture, or is unreadable."""
    if isinstance(recording, CaptureLog):
        return recording
    recording = as_recording(recording)
    header, name = recording.header, recording.name
    if not is_capture(recording):
        raise UnsupportedError(f"{name}: a recording of {header.game!r}, not a captured program")
    if header.ruleset > PictureChecks.ruleset:
        newest = f"ruleset {header.ruleset}; this has {PictureChecks.ruleset}"
        raise UnsupportedError(f"{name}: needs a newer version ({newest})")
    try:
        return CaptureLog(recording)
    except ReplayError as error:
        raise type(error)(f"{name}: {error}") from None
