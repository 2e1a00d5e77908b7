"""Any frame of a captured program, with no window. The theatre and the export are built on this."""

import math
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from time import perf_counter
from typing import Self

from replay.capture.checked import CheckedReplay, ReplayFault
from replay.capture.checkpoints import Checkpoints
from replay.capture.cues import Cue
from replay.capture.frame_cache import FrameCache
from replay.capture.inputs import HeldInput, held_inputs
from replay.capture.log import CaptureLog, open_capture
from replay.capture.pictures import Frame
from replay.capture.process import GameProcess
from replay.capture.program import Program, as_program
from replay.capture.replays import Replay, Shown, start_replay
from replay.errors import ReplayError
from replay.recording import Recording, StrPath

BUDGET_BYTES = 440 << 20
MAX_REVERSE_FRAMES = 30  # Kept on the way to a step back, when a checkpoint is near.
MAX_REVERSE_FRAMES_UNFORKED = 240

_DRAWN_FRAMES = 2  # Drawn in full before a frame that is wanted, after others were skipped.
_TIMED_STRIDE = 8  # Frames between looks at a deadline.


class CapturePlayer:
    """`frame` is always the picture of frame `tick`. Use it as a context manager, on one thread.

    One process runs through the recording once, checking every frame and leaving checkpoints.
    Another goes back over that ground, and each of its pictures is checked against the first's.
    On the way it skips drawing, for as long as that mostly leads to the right picture.
    With `fork=False`, and wherever forking is not safe, going back starts the game again.
    """

    def __init__(
        self,
        recording: CaptureLog | Recording | StrPath,
        game: Program | StrPath,
        *,
        python: StrPath | None = None,
        budget_bytes: int = BUDGET_BYTES,
        fork: bool = True,
    ) -> None:
        self.log = open_capture(recording)
        self.program = as_program(game, python)
        if not self.log.frames:
            raise ReplayError(f"{self.log.recording.name}: the program showed no frame")
        self.forks = fork and sys.platform == "linux" and not self.log.notes["driver"]
        cache_bytes = budget_bytes // 6 if self.forks else budget_bytes // 2
        self._cache = FrameCache(cache_bytes, packed=not self.forks)
        self._checkpoints = Checkpoints(budget_bytes - cache_bytes, self.log.frames)
        self._viewer: Replay | None = None
        self._viewer_process: GameProcess | None = None
        self._viewer_fault: ReplayFault | None = None
        self._viewer_skipped = False
        self._skip_credit = 4  # Skipping gains 1 when it works, loses 2 when not, and ends at 0.
        self._unskippable: int | None = None
        self._first = CheckedReplay(self.log, self.program, copies=True, cues=True)
        self.tick = 0
        try:
            frames = [shown.frame for shown in self._explore(1, 0, math.inf) if shown.frame]
            if not frames:
                raise ReplayError(f"{self.log.recording.name}: {self.fault}")
        except BaseException:
            self.close()
            raise
        self.frame: Frame = frames[0]
        self._opening = self.frame  # No checkpoint comes before it, so it is always kept.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def length(self) -> int:
        """The last tick that can be reached: the recording's, unless the game stops sooner."""
        return self.indexed if self._first.replay.stopped else self.log.frames - 1

    @property
    def indexed(self) -> int:
        """The furthest tick ever reached. Seeking is quick, and `cues` whole, up to here."""
        return len(self._first.hashes) - 1

    @property
    def fault(self) -> ReplayFault | None:
        """The first frame that is not as recorded, with `tick` and `message`. Playing goes on."""
        return self._first.fault or self._viewer_fault

    @property
    def cues(self) -> Sequence[Cue]:
        """In order. It grows as the recording is indexed."""
        return self._first.cues

    def time_at(self, tick: int) -> float:
        """When a frame was shown, in seconds after the first."""
        return self.log.time_at(tick)

    def tick_at(self, seconds: float) -> int:
        return self.log.tick_at(seconds)

    def held_at(self, tick: int) -> HeldInput:
        return self._held[max(0, min(tick, len(self._held) - 1))]

    def step(self) -> None:
        self.seek(self.tick + 1)

    def seek(self, tick: int, seconds: float = math.inf) -> bool:
        """Go to a tick, or to the nearer end. False if `seconds` ran out first: then call again."""
        deadline = perf_counter() + seconds
        while self.tick != (tick := max(0, min(tick, self.length))):
            if frame := self._cache.get(tick) if tick else self._opening:
                self.tick, self.frame = tick, frame
                break
            if tick > self.indexed:
                pictures = self._explore(tick + 1, tick, deadline)
            else:
                pictures = self._revisit(tick, deadline)
            for shown in pictures:
                if shown.frame and (self.forks or tick < self.tick):  # Packing would slow play.
                    self._cache.add(shown.tick, shown.frame)
                if shown.frame and shown.tick == tick:
                    self.tick, self.frame = tick, shown.frame
            if self.tick != tick and perf_counter() > deadline:
                return False
        return True

    def index(self, seconds: float) -> bool:
        """Run ahead for about this long, without moving. True once all is indexed."""
        for _ in self._explore(self.log.frames, sys.maxsize, perf_counter() + seconds):
            pass
        return self.indexed == self.length

    def memory_bytes(self) -> int:
        """What the checkpoints and the kept pictures take now."""
        return self._checkpoints.memory_bytes() + self._cache.used_bytes

    def close(self) -> None:
        self._close_viewer()
        self._checkpoints.close()
        self._first.close()

    @cached_property
    def _held(self) -> list[HeldInput]:
        return held_inputs(self.log)

    def _explore(self, stop: int, keep_from: int, deadline: float) -> Iterator[Shown]:
        replay, checkpoints = self._first.replay, self._checkpoints
        while replay.done < stop and not replay.stopped:
            if self.forks and replay.done >= checkpoints.due:
                checkpoints.add(replay)
            end = min(stop, checkpoints.due) if self.forks else stop
            yield from self._first.play(_stride(replay, end, deadline), keep_from)
            if perf_counter() > deadline:
                return

    def _revisit(self, tick: int, deadline: float) -> Iterator[Shown]:
        most = MAX_REVERSE_FRAMES if self.forks else MAX_REVERSE_FRAMES_UNFORKED
        reach = min(most, self._cache.room * 3 // 4)
        keep_from = max(0, tick - reach) if 0 < self.tick - tick <= most else tick
        viewer = self._viewer_for(tick)
        may_skip = self._skip_credit > 0 and tick != self._unskippable
        draw_from = keep_from - _DRAWN_FRAMES if may_skip else 0
        skips = viewer.done < draw_from
        self._viewer_skipped |= skips
        while viewer.done <= tick:
            stop = _stride(viewer, tick + 1, deadline)
            for shown in viewer.play(stop, keep_from, keep_from, draw_from):
                if shown.hash != self._first.hashes[shown.tick]:
                    self._distrust(shown.tick, tick)
                    if self._viewer is None:
                        return
                yield shown
            if viewer.stopped:
                self._distrust(viewer.done, tick, stopped=True)
            if self._viewer is None or perf_counter() > deadline:
                return
        self._skip_credit += skips

    def _viewer_for(self, tick: int) -> Replay:
        checkpoint, viewer = self._checkpoints.before(tick), self._viewer
        # A fork costs about as much as a few frames.
        if viewer and (checkpoint.done - _TIMED_STRIDE if checkpoint else 0) <= viewer.done <= tick:
            return viewer
        self._close_viewer()
        while checkpoint and not (viewer := checkpoint.fork()):
            self._checkpoints.drop(checkpoint)
            checkpoint = self._checkpoints.before(tick)
        if checkpoint is None or viewer is None:
            self._viewer_process, viewer = start_replay(self.log, self.program, copies=True)
        self._viewer = viewer
        return viewer

    def _distrust(self, tick: int, wanted: int, stopped: bool = False) -> None:
        """A second pass differs from the first. Try without skipping, then forking; else say so."""
        if self._viewer_skipped:
            self._skip_credit -= 2
            self._unskippable = wanted
            self._close_viewer()
            return
        if self._viewer_process is None:
            self.forks = False
            self._close_viewer()
            self._checkpoints.close()
            return
        message = f"diverged at {self.log.when(tick)}: the game differs from one replay to the next"
        self._viewer_fault = self._viewer_fault or ReplayFault(tick, message)
        if stopped:
            self._close_viewer()
            raise ReplayError(f"{self.log.recording.name}: {message}")

    def _close_viewer(self) -> None:
        if self._viewer:
            self._viewer.close()
        if self._viewer_process:
            self._viewer_process.close()
        self._viewer = self._viewer_process = None
        self._viewer_skipped = False


def _stride(replay: Replay, stop: int, deadline: float) -> int:
    return stop if deadline == math.inf else min(stop, replay.done + _TIMED_STRIDE)
