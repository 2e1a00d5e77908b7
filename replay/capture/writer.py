"""Writes a capture through the ordinary recorder, and finishes one that was cut short."""

from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from replay import limits
from replay.capture.hook.clock import QUESTIONS as CLOCK_QUESTIONS
from replay.capture.log import CaptureEnding, CaptureLog, CaptureSetup, open_capture
from replay.capture.pictures import PictureChecks
from replay.capture.stream import Answer, Entry, Note, StreamWriter
from replay.digests import RunningHashes
from replay.files import writing
from replay.format.header import End, Parent
from replay.format.spans import PackedSpan
from replay.record.buffer import Packer, RecordingBuffer, copy_ticks, new_header
from replay.record.recorder import OnWarning, Recorder
from replay.recording import Recording, StrPath

# An edit for each frame would cost more than the frame's answers, so a batch of frames shares one.
BATCH_S = 0.2
MAX_BATCH_FRAMES = 600
MAX_SUMMARY_WARNINGS = 8


class _CaptureBuffer(RecordingBuffer):
    def repacked(self, span: PackedSpan) -> PackedSpan:
        """The log is its edits joined, so one edit can carry a whole span's, in far fewer bytes."""
        log = b"".join(edit for edits in span.edits.values() for edit in edits)
        fits = 0 < len(log) <= limits.MAX_TICK_EDIT_BYTES
        return span._replace(edits={span.first: (log,)}) if fits else span


class _CaptureRecorder(Recorder):
    """A capture's branch copies no ticks by itself, yet names its parent."""

    def __init__(
        self,
        game: PictureChecks,
        buffer: RecordingBuffer,
        overwrite: bool,
        renumber: bool,
        warn: OnWarning,
    ) -> None:
        self._begin(game, buffer, RunningHashes(1), overwrite, renumber, warn)


class CaptureWriter:
    def __init__(
        self,
        path: Path,
        *,
        setup: CaptureSetup,
        seed: int,
        title: str,
        parent: Parent | None,
        overwrite: bool,
        renumber: bool,
        on_warning: OnWarning,
    ) -> None:
        self._checks = PictureChecks()
        header = replace(new_header(self._checks, setup.encode(), seed, 1, title), parent=parent)
        buffer = _CaptureBuffer(header, path)
        self._recorder = _CaptureRecorder(self._checks, buffer, overwrite, renumber, on_warning)
        self._stream = StreamWriter()
        self._entries: list[Entry] = []
        self._bytes = bytearray()
        self._hashes: list[bytes] = []
        self._noted: dict[tuple[str, str], None] = {}
        self._next_flush = monotonic() + BATCH_S
        self._now_ms = 0
        self._shown_ms: list[int] = []  # The first frame's time and the latest one's.
        self.frames = 0

    @property
    def path(self) -> Path:
        return self._recorder.path

    @property
    def seconds(self) -> float:
        return (self._shown_ms[-1] - self._shown_ms[0]) / 1000 if self._shown_ms else 0.0

    def add_answer(self, answer: Answer) -> None:
        self._entries.append(answer)
        if answer.question in CLOCK_QUESTIONS:
            self._now_ms += answer.value

    def add_note(self, note: Note) -> None:
        """Notes go first, where they do not come between the entries that repeat."""
        if note[:2] not in self._noted:
            self._noted[note.kind, note.name] = None
            self._bytes += self._stream.encode([note], ends_frame=False)

    def end_frame(self, picture_hash: bytes) -> None:
        self._bytes += self._stream.encode(self._entries, ends_frame=True)
        self._entries.clear()
        self._hashes.append(picture_hash)
        self._shown_ms[1:] = [self._now_ms]
        self.frames += 1

    def flush_if_due(self) -> None:
        """One frame is held back, since what follows the last needs a tick to be stored in."""
        if monotonic() >= self._next_flush or len(self._hashes) > MAX_BATCH_FRAMES:
            self._next_flush = monotonic() + BATCH_S
            for picture_hash in self._hashes[:-1]:
                self._step(picture_hash)
            del self._hashes[:-1]

    def close(self, ending: CaptureEnding) -> None:
        self._bytes += self._stream.encode(self._entries, ends_frame=False)
        try:
            for picture_hash in self._hashes:
                self._step(picture_hash)
            while self._bytes:
                self._step(b"")
            warnings = [name for kind, name in self._noted if kind == "warning"]
            self._checks.facts = _summary(ending.facts(), self.seconds, warnings)
        finally:
            self._recorder.close()

    def _step(self, picture_hash: bytes) -> None:
        edit = bytes(self._bytes[: limits.MAX_TICK_EDIT_BYTES])
        del self._bytes[: len(edit)]
        self._checks.next_hash = picture_hash
        self._recorder.step([picture_hash[0] if picture_hash else 0], [edit] if edit else [])


def _summary(facts: dict[str, Any], seconds: float, warnings: list[str]) -> dict[str, Any]:
    listed = {"warnings": warnings[:MAX_SUMMARY_WARNINGS]} if warnings else {}
    return {**facts, "seconds": seconds, **listed}


def recover(
    recording: CaptureLog | Recording | StrPath, path: StrPath, *, overwrite: bool = False
) -> None:
    """Write the good part of a capture as a finished recording. Nothing is run."""
    log = open_capture(recording)
    source = log.recording
    with writing(Path(path), overwrite) as file:
        buffer = _CaptureBuffer(source.header, source.path)
        copy_ticks(source, buffer, source.ticks, source.check_at)
        summary = _summary({"outcome": "recovered"}, log.seconds, log.warnings)
        buffer.finish(source.end or End(buffer.ticks, (), summary))
        file.write(Packer(buffer).whole())
