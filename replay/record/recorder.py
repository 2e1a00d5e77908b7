"""Records a game as it is played."""

import atexit
import sys
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import index
from pathlib import Path
from typing import Any, Self

from replay.digests import RunningHashes
from replay.errors import ReplayError, reason
from replay.format.header import End, Parent
from replay.format.spans import Commands, Edits, checked_edits
from replay.game import UNSAVED, Game
from replay.games.plain import use_digest_version
from replay.play.playhead import Playhead, try_to_save
from replay.play.runner import Runner, start_game
from replay.record.buffer import RecordingBuffer, copy_ticks, new_header, with_summary
from replay.record.journal import Journal
from replay.recording import Recording, StrPath, as_recording

OnWarning = Callable[[str], object]


def _print_warning(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


class Recorder:
    """Starts a game and steps it on exactly what it records. Use it as a context manager.

    With no path, the recording is kept in memory only. `on_warning` reports a full disk, a limit
    reached or an edit refused; it is called from `step` and `close`, on their thread. With
    `renumber`, a name that is taken gives way to `NAME_2.a22` and so on. An `attachment` is kept
    in the header, for a viewer: the game does not see it, and no digest covers it.
    """

    def __init__(
        self,
        game: Game,
        path: StrPath | None,
        *,
        setup: bytes = b"",
        seed: int = 0,
        seats: int = 1,
        title: str = "",
        overwrite: bool = False,
        renumber: bool = False,
        on_warning: OnWarning = _print_warning,
        attachment: bytes = b"",
    ) -> None:
        header = new_header(game, setup, seed, seats, title, attachment=attachment)
        use_digest_version(game, header.digest_version)
        game.start(header.setup, header.seed, header.seats, header.ruleset)
        hashes = RunningHashes(len(header.subsystems))
        self._begin(
            game, RecordingBuffer(header, _as_path(path)), hashes, overwrite, renumber, on_warning
        )

    @classmethod
    def branch(
        cls,
        source: Recording | StrPath | Playhead,
        game: Game,
        path: StrPath | None,
        *,
        tick: int,
        overwrite: bool = False,
        renumber: bool = False,
        on_warning: OnWarning = _print_warning,
    ) -> Self:
        """A recorder in state `tick` of another flight, whose file will need no other.

        A playhead is sought there and its state copied, so next to nothing is simulated.
        `game` should then be a second game, which leaves the playhead free to play on as a ghost.
        """
        tick = index(tick)
        if not isinstance(source, Playhead):
            source = as_recording(source)
        parent = source.recording if isinstance(source, Playhead) else source
        if not 0 <= tick <= parent.ticks:
            raise ReplayError(f"{parent.name}: no tick {tick} to branch at; it has {parent.ticks}")
        hashes = _fork(source, game, tick)
        old = parent.header
        origin = Parent(old.id, parent.path.name if parent.path else "", tick)
        header = new_header(game, old.setup, old.seed, old.seats, old.title, origin, old.attachment)
        header = replace(header, ruleset=old.ruleset, digest_version=old.digest_version)
        buffer = RecordingBuffer(header, _as_path(path))
        copy_ticks(parent, buffer, tick, lambda at: hashes.check(at // old.tick_rate))
        recorder = cls.__new__(cls)
        recorder._begin(game, buffer, hashes, overwrite, renumber, on_warning)
        return recorder

    def _begin(
        self,
        game: Game,
        buffer: RecordingBuffer,
        hashes: RunningHashes,
        overwrite: bool,
        renumber: bool,
        warn: OnWarning,
    ) -> None:
        self.game = game
        self.warnings: list[str] = []
        self._buffer = buffer
        self._hashes = hashes
        self._tick = buffer.ticks
        self._on_warning = warn
        self._pending_warnings: deque[str] = deque()
        self._mid_step = False
        self._closed = False
        self._journal: Journal | None = None
        if buffer.path:
            self._journal = Journal(
                buffer, buffer.path, overwrite, renumber, self._pending_warnings.append
            )
        atexit.register(self._close_at_exit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def tick(self) -> int:
        """The number of steps done."""
        return self._tick

    @property
    def path(self) -> Path:
        """Where the file is. That changes if it is renamed, or its disk is full at the close."""
        if self._buffer.path is None:
            raise ReplayError("this recording is kept in memory only")
        return self._buffer.path

    @property
    def failing(self) -> bool:
        """Whether part of the flight is in memory only, because the file cannot be written."""
        return self._journal is not None and self._journal.failing

    @property
    def recording(self) -> Recording:
        """The flight so far. It grows with each step, and a playhead can follow it."""
        return self._buffer

    def step(self, commands: Sequence[int], edits: Sequence[bytes] = ()) -> Sequence[Any]:
        """Record a tick, play it and return its events.

        An edit that the game refuses is left out, with a warning. If the game raises anything
        else, the tick is in the recording, which then reproduces the error.
        """
        if self._closed or self._mid_step:
            raise ReplayError("the recording is closed" if self._closed else "the game has failed")
        if self._journal and self._journal.forked:
            raise ReplayError(f"{self.path}: a forked process cannot go on with this recording")
        buffer = self._buffer
        recorded = buffer.as_recorded(commands)
        offered = checked_edits([bytes(memoryview(edit)) for edit in edits]) if edits else ()
        if buffer.end is None and (limit := buffer.limit_reached()):
            self._pending_warnings.append(f"the recording has closed at its limit of {limit}")
            self._end()
        self._mid_step = True
        self._record(recorded, offered)
        events = self.game.step(recorded)
        self._tick += 1
        self._mid_step = False
        if self._pending_warnings:
            self._deliver_warnings()
        return events

    def close(self) -> None:
        """Finish the file. Raises ReplayError only if it could be saved nowhere.

        The flight then stays in memory: another call tries again, and so does the program's exit.
        """
        if self._journal and self._journal.forked:
            return
        self._closed = True
        try:
            if self._buffer.end is None:
                self._end()
            if self._journal:
                self._journal.wait()
            atexit.unregister(self._close_at_exit)
        finally:
            self._deliver_warnings()

    def _close_at_exit(self) -> None:
        failed_before = self._closed
        try:
            self.close()
        except ReplayError as error:
            if not failed_before:
                self._on_warning(str(error))

    def _record(self, commands: Commands, edits: Edits) -> None:
        buffer = self._buffer
        check = None
        if not self._tick % buffer.header.tick_rate and buffer.end is None:
            check = self._hashes.add(self.game.digests())
            if self._journal:
                self._journal.warn_if_stalled()
        kept: list[bytes] = []
        try:
            for edit in edits:
                kept.append(edit)
                try:
                    self.game.apply(edit)
                except ReplayError as error:
                    kept.pop()
                    self._pending_warnings.append(f"an edit was refused: {error}")
        finally:
            if buffer.end is None:
                buffer.append(commands, tuple(kept), check)

    def _end(self) -> None:
        end = End(self._buffer.ticks, (), {})
        try:
            if not self._mid_step:  # A replay never reaches a state in the middle of a tick.
                end = end._replace(digests=tuple(self.game.digests()))
            end = with_summary(end, self.game, self._buffer.header)
        except Exception as error:
            self._pending_warnings.append(f"the recording has no summary: {reason(error)}")
        finally:
            self._buffer.finish(end)
            if self._journal:
                self._journal.stop()

    def _deliver_warnings(self) -> None:
        while self._pending_warnings:
            self.warnings.append(self._pending_warnings.popleft())
            self._on_warning(self.warnings[-1])


def _as_path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)


def _fork(source: Recording | Playhead, game: Game, tick: int) -> RunningHashes:
    """Bring the game to a state of the source, and return the running hashes up to there."""
    if isinstance(source, Playhead):
        source.seek(tick)
        if (saved := try_to_save(source.game)) is UNSAVED:
            source = source.recording
    if isinstance(source, Playhead):
        seconds = source.running_hashes()
        start_game(source.recording, game)
        game.restore(saved)
        recording, reached, failure = source.recording, source.tick, source.failure
    else:
        run = Runner(source, game)
        run.advance(tick)
        recording, reached, failure, seconds = source, run.tick, run.failure, run.hashes.seconds
    if reached < tick:
        raise ReplayError(f"{recording.name}: cannot branch at tick {tick}: {failure}")
    return RunningHashes(len(recording.header.subsystems), seconds)
