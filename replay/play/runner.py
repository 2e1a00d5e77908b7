"""One pass through a recording, comparing the game's digests with the recorded ones."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, final

from replay.digests import RunningHashes
from replay.errors import ReplayError, UnsupportedError, reason
from replay.game import Game, require_instance
from replay.games.plain import use_digest_version
from replay.recording import Recording
from replay.times import clock, clock_and_tick

OnTick = Callable[[int, Sequence[Any]], object]


@final
@dataclass(frozen=True)
class Divergence:
    """The first state that is not the recorded one. The cause lies in the second before."""

    tick: int
    subsystems: tuple[str, ...]
    tick_rate: int

    def __str__(self) -> str:
        where = " and ".join(self.subsystems)
        if self.tick == 0:
            return f"diverged at the start, in {where}"
        last_good = clock((self.tick - 1) // self.tick_rate * self.tick_rate, self.tick_rate)
        first_bad = clock_and_tick(self.tick, self.tick_rate)
        return f"diverged between {last_good} and {first_bad}, in {where}"


@final
@dataclass(frozen=True)
class Failure:
    """The tick on which the game raised, and what it raised."""

    tick: int
    error: Exception
    tick_rate: int

    def __str__(self) -> str:
        when = clock_and_tick(self.tick, self.tick_rate)
        return f"the game failed at {when}: {reason(self.error)}"


def start_game(recording: Recording, game: Game) -> None:
    """Put the game in state 0 of the recording, or say why it cannot play it."""
    require_instance(game)
    header, name = recording.header, recording.name
    if header.game != game.name:
        raise UnsupportedError(f"{name}: a recording of {header.game!r}, not of {game.name!r}")
    if header.ruleset > game.ruleset:
        raise UnsupportedError(
            f"{name}: needs a newer version (ruleset {header.ruleset}; this has {game.ruleset})"
        )
    use_digest_version(game, header.digest_version)
    try:
        game.start(header.setup, header.seed, header.seats, header.ruleset)
    except ReplayError as error:
        raise ReplayError(f"{name}: {error}") from error
    # An older ruleset may have had other values, so these are read after the start.
    if (header.tick_rate, header.subsystems) != (game.tick_rate, tuple(game.subsystems)):
        raise UnsupportedError(f"{name}: its tick rate or subsystems are not those of the game")


class Runner:
    """Goes forward only. It reports what goes wrong in the game, and never raises it."""

    def __init__(self, recording: Recording, game: Game, on_tick: OnTick | None = None) -> None:
        start_game(recording, game)
        self.recording = recording
        self.game = game
        self.tick = 0
        self.events: Sequence[Any] = ()
        self.hashes = RunningHashes(len(recording.header.subsystems))
        self.divergence: Divergence | None = None
        self.failure: Failure | None = None
        self._on_tick = on_tick
        self._end_checked = False

    @property
    def finished(self) -> bool:
        """Whether there is nothing more to do, unless the recording grows."""
        unchecked = self.recording.end is not None and not self._end_checked
        return self.failure is not None or (self.tick == self.recording.ticks and not unchecked)

    def advance(self, stop: int, deadline: float = math.inf) -> None:
        """Step up to state `stop`, or until `perf_counter` passes the deadline."""
        if self.failure:
            return
        game, on_tick, tick_rate = self.game, self._on_tick, self.recording.header.tick_rate
        step, timed = game.step, deadline < math.inf
        for tick, commands, edits in self.recording.inputs(self.tick, stop):
            try:
                if not tick % tick_rate:
                    self._compare(self.hashes.add(game.digests()), self.recording.check_at(tick))
                if edits:
                    for edit in edits:
                        game.apply(edit)
                self.events = step(commands)
            except Exception as error:
                self.failure = Failure(tick, error, tick_rate)
                return
            self.tick = tick + 1
            if on_tick is not None:
                on_tick(tick + 1, self.events)
            if timed and perf_counter() > deadline:
                break
        self._check_end()

    def _check_end(self) -> None:
        end = self.recording.end
        if end is None or end.ticks != self.tick or self._end_checked:
            return
        self._end_checked = True
        try:
            if end.digests:
                self._compare(self.game.digests(), end.digests)
        except Exception as error:
            self.failure = Failure(self.tick, error, self.recording.header.tick_rate)

    def _compare(self, computed: Sequence[object], recorded: Sequence[object]) -> None:
        if computed == recorded or self.divergence:
            return
        header = self.recording.header
        rows = zip(header.subsystems, computed, recorded, strict=True)
        if differing := tuple(name for name, ours, theirs in rows if ours != theirs):
            self.divergence = Divergence(self.tick, differing, header.tick_rate)
