"""A replay whose every frame is compared with the recording."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from replay.capture.changes import likely_causes
from replay.capture.cues import Cue
from replay.capture.log import CaptureEnding, CaptureLog
from replay.capture.pictures import PictureChecks
from replay.capture.program import Program
from replay.capture.replays import Mode, Shown, start_replay
from replay.digests import combine
from replay.play.runner import Divergence, Runner


@dataclass(frozen=True)
class ReplayFault:
    """The first frame that is not as recorded. `failed` means that the game raised or crashed."""

    tick: int
    message: str
    failed: bool = False
    hung: bool = False

    def __str__(self) -> str:
        return self.message

    def divergence(self) -> Divergence | None:
        rate, subsystems = PictureChecks.tick_rate, PictureChecks.subsystems
        return None if self.failed else Divergence(self.tick, subsystems, rate)


class CheckedReplay:
    """A replay from the start, in a new process, that compares every frame with the recording."""

    def __init__(
        self, log: CaptureLog, program: Program, mode: Mode = "replay", **options: bool
    ) -> None:
        self.log = log
        self.process, self.replay = start_replay(log, program, mode, **options)
        self.replay.on_message = self._take
        self.hashes: list[bytes] = []
        self.cues: list[Cue] = []
        self.fault: ReplayFault | None = None
        self.versions = ""
        self._program = program
        self._checks = PictureChecks()
        self._run = Runner(log.recording, self._checks)

    @property
    def digest(self) -> str:
        return combine(self._checks.digests())

    def play(self, stop: int, keep_from: int = sys.maxsize) -> Iterator[Shown]:
        stop = min(stop, self.log.frames)
        for shown in self.replay.play(stop, 0, keep_from):
            self.hashes.append(shown.hash)
            self._checks.next_hash = shown.hash
            self._run.advance(shown.tick + 1)
            if len(self.hashes) == self.log.frames:
                self._run.advance(self.log.recording.ticks)  # The last ticks may have no picture.
            self.fault = self.fault or self._compare(shown)
            yield shown
        if self.replay.done < stop:
            self.fault = self.fault or self._stopped_early()

    def play_ending(self) -> None:
        """Run on from the last frame, to see that the game ends as it did."""
        recorded, tick = self.log.ending, self.log.frames
        for _ in self.replay.play(tick + 1, tick + 1, tick + 1):
            pass
        # A game that catches its own error tells of it only by an exit code.
        had_fault = bool(recorded and recorded.cause)
        if self.replay.refusal_kind == "unanswered" and had_fault:
            return  # It has got past where it failed, and the log has no more.
        if self.replay.refusal:
            self.fault = self._diverged(tick, self.replay.refusal)
        elif not self.replay.stopped:
            if not had_fault:
                self.fault = self._diverged(tick, "the game went on where it had quit")
        elif (ending := self.process.ending()).failed:
            self.fault = self._stopped_early()
        elif recorded and recorded.outcome == "quit" and ending.cause and ending != recorded:
            self.fault = self._diverged(tick, f"the game {ending}, where it had {recorded}")

    def close(self) -> None:
        self.replay.close()
        self.process.close()

    def _take(self, message: list[Any]) -> None:
        kind, *details = message
        if kind == "versions":
            self.versions = details[0]
        elif kind == "raised":
            self.process.note_raised(*details)
        elif kind == "cue":
            tick, clock_ms, channel, action, more = details
            cue = Cue(tick, self.log.time_of_clock(clock_ms), channel, action, **more)
            left, right = cue.volume
            self.cues.append(cue._replace(file=cue.file and Path(cue.file), volume=(left, right)))

    def _compare(self, shown: Shown) -> ReplayFault | None:
        causes = []
        if shown.hash[0] != self.log.checks[shown.tick]:
            causes.append("the picture differs")
        elif self._run.divergence:
            causes.append("the picture differs, here or shortly before")
        if shown.unasked:
            asked = ", ".join(shown.unasked)
            causes.append(f"the game did not ask for {asked} as it did when recorded")
        return self._diverged(shown.tick, ", and ".join(causes)) if causes else None

    def _stopped_early(self) -> ReplayFault:
        tick, recorded = self.replay.done, self.log.ending
        if self.replay.refusal:
            return self._diverged(tick, self.replay.refusal)
        ending = self.process.ending()
        if ending.outcome == "quit":
            return self._diverged(tick, f"the game {ending} before its time")
        message = f"the game failed at {self.log.when(tick)}: it {ending}"
        if (
            recorded
            and tick == self.log.frames
            and _kind_and_place(ending) == _kind_and_place(recorded)
        ):
            return ReplayFault(tick, f"{message}, as it did when recorded", failed=True)
        return ReplayFault(tick, "; ".join([message, *self._causes()]), failed=True)

    def _diverged(self, tick: int, what: str) -> ReplayFault:
        message = "; ".join([f"diverged at {self.log.when(tick)}: {what}", *self._causes()])
        return ReplayFault(tick, message, hung=self.replay.refusal_kind == "hung")

    def _causes(self) -> list[str]:
        return likely_causes(self.log, self._program, self.process.root, self.versions)


def _kind_and_place(ending: CaptureEnding) -> tuple[str, str, int]:
    """An error's own text may hold an address, which differs from run to run."""
    return ending.cause.partition(":")[0], ending.file, ending.line
