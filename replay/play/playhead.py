"""Moves a game to any tick of a recording, forward or back."""

import math
from collections.abc import Sequence
from pickle import PicklingError
from time import perf_counter
from typing import Any

from replay.errors import ReplayError
from replay.game import UNSAVED, Game, save_exactly
from replay.play.keyframes import Keyframes, stepping_stones
from replay.play.runner import Divergence, Failure, OnTick, Runner, start_game
from replay.recording import Recording, StrPath, as_recording

_BUDGET_BYTES = 160 << 20
_USUAL_SAVED_BYTES = 40_000
_FOLLOW_PERIOD_S = 0.1


class Playhead:
    """`game` is always in state `tick`, exactly as if it had been played straight there.

    `on_tick(tick, events)` is called once for each tick, in order, straight after it is first
    simulated. Its `tick` is the state that the game is then in: 1 after the first step.

    If the game cannot be saved, going back starts it again and plays up to the tick.
    """

    def __init__(
        self,
        recording: Recording | StrPath,
        game: Game,
        *,
        on_tick: OnTick | None = None,
        budget_bytes: int = _BUDGET_BYTES,
    ) -> None:
        self.recording = as_recording(recording)
        self.game = game
        self._run = Runner(self.recording, game, on_tick)
        self._tick = 0
        self._keyframes = Keyframes(try_to_save(self.game), budget_bytes)
        self._frontier: Any = None  # State `indexed`, saved whenever the game leaves it.
        self._cannot_index = False
        self._next_follow = 0.0

    @property
    def tick(self) -> int:
        """The number of steps done."""
        return self._tick

    @property
    def indexed(self) -> int:
        """The furthest tick ever reached. Seeking is quick up to here.

        Once `index` has found that it can do nothing, this is the end, so that nobody waits for it.
        """
        return self.length if self._cannot_index else self._run.tick

    @property
    def length(self) -> int:
        """The last tick that can be reached: the recording's end, or where the game failed."""
        return self.failure.tick if self.failure else self.recording.ticks

    @property
    def divergence(self) -> Divergence | None:
        """Where the game first differed from the recorded flight. Playing goes on regardless."""
        return self._run.divergence

    @property
    def failure(self) -> Failure | None:
        """Where the game raised, if it did. The playhead stops before that tick."""
        return self._run.failure

    def step(self) -> Sequence[Any]:
        """Go one tick forward and return its events. At the end, stay and return none."""
        tick = self._tick
        if tick < self._run.tick:
            return self._repeat(tick + 1)
        self._explore(tick + 1)
        return self._run.events if self._tick > tick else ()

    def seek(self, tick: int) -> None:
        """Go to a tick, or to the nearer end if it lies outside the recording."""
        tick = max(0, min(tick, self.length))
        self._revisit(min(tick, self._run.tick))
        if tick > self._tick:
            self._explore(tick)

    def index(self, seconds: float) -> bool:
        """Simulate ahead for about this long, without moving. True once all is indexed.

        This also picks up what was added to a file that is still being written. A game that
        cannot be saved could not come back, so it has nothing to index.
        """
        now = perf_counter()
        if now >= self._next_follow:
            self._next_follow = now + _FOLLOW_PERIOD_S
            self.recording.refresh()
        if not self._run.finished:
            tick, saved = self._tick, try_to_save(self.game)
            self._cannot_index = saved is UNSAVED
            if self._cannot_index:
                return True
            try:
                self._revisit(self._run.tick)
                self._explore(self.length, now + seconds)
            finally:
                self._jump(tick, saved)
        return self._run.finished

    def running_hashes(self) -> list[bytes]:
        """What a branch from this tick needs to carry on the recording's digests."""
        return self._run.hashes.seconds[: -(-self._tick // self.recording.header.tick_rate)]

    def _revisit(self, tick: int) -> None:
        """Go to a state that has been reached before."""
        if tick == self._tick:
            return
        if tick == self._run.tick and self._frontier is not UNSAVED:
            self._jump(tick, self._frontier)
            return
        reversing = 0 < self._tick - tick <= self._keyframes.spacing
        start, saved = self._keyframes.before(tick)
        if not start <= self._tick < tick:
            self._jump(start, saved)
        if reversing:
            for stone in stepping_stones(start, tick):
                self._repeat(stone)
                self._keyframes.add_to_trail(stone, try_to_save(self.game))
        self._repeat(tick)

    def _jump(self, tick: int, saved: Any) -> None:
        if self._tick == self._run.tick:
            self._frontier = try_to_save(self.game)
        self._restore(tick, saved)

    def _restore(self, tick: int, saved: Any) -> None:
        if saved is UNSAVED:
            start_game(self.recording, self.game)
        else:
            self.game.restore(saved)
        self._tick = tick

    def _repeat(self, stop: int) -> Sequence[Any]:
        """Step again over ticks that are indexed already."""
        game = self.game
        events: Sequence[Any] = ()
        for _, commands, edits in self.recording.inputs(self._tick, stop):
            for edit in edits or ():
                game.apply(edit)
            events = game.step(commands)
        self._tick = stop
        return events

    def _explore(self, stop: int, deadline: float = math.inf) -> None:
        """Step on from state `indexed`, checking digests and leaving keyframes."""
        run, keyframes = self._run, self._keyframes
        while not run.failure:
            start = run.tick
            if start == keyframes.due:
                saved, size = try_to_save(self.game), _USUAL_SAVED_BYTES
                if saved is not UNSAVED:
                    size = getattr(self.game, "saved_bytes", size)
                keyframes.add_due(saved, size)
            try:
                run.advance(min(stop, keyframes.due), deadline)
            finally:
                self._tick = run.tick
            if run.failure:  # The game may have stopped halfway through the tick.
                self._restore(*keyframes.before(run.tick))
                self._repeat(run.tick)
            if run.tick in (start, stop) or perf_counter() > deadline:
                return


def try_to_save(game: Game) -> Any:
    """The game's state, saved, or `UNSAVED` if it cannot be copied exactly."""
    try:
        return save_exactly(game)
    except (TypeError, RecursionError, PicklingError, ReplayError):  # How copying fails.
        return UNSAVED
