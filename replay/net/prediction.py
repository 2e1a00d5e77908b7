"""Rollback, with two games: one records confirmed ticks, and the other predicts ahead."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

from replay.game import Game
from replay.record.recorder import Recorder

_DIGEST_BYTES = 8


class Observer(Protocol):
    """Keeps whatever is shown in step with the game that runs ahead."""

    def on_step(self, events: Sequence[Any]) -> None:
        """That game has stepped. After a rollback, the same tick comes again."""

    def on_rollback(self, tick: int) -> None:
        """That game is back in state `tick`: forget all that came after."""

    def on_record(self, events: Sequence[Any]) -> None:
        """The recorder has stepped. This comes once for each tick, and is never taken back."""


class _PredictedTick(NamedTuple):
    before: Any  # The saved state.
    commands: list[int]


class Prediction:
    def __init__(self, recorder: Recorder, game: Game, observer: Observer) -> None:
        header = recorder.recording.header
        game.start(header.setup, header.seed, header.seats, header.ruleset)
        self.recorder, self.game = recorder, game
        self.rollbacks = Counter[int]()  # By depth, in ticks.
        self._observer = observer
        self._predicted: deque[_PredictedTick] = deque()  # For each tick past the recorder's.

    @property
    def tick(self) -> int:
        return self.recorder.tick + len(self._predicted)

    def step(self, commands: list[int]) -> None:
        self._predicted.append(_PredictedTick(self.game.save(), commands))
        self._observer.on_step(self.game.step(commands))

    def correct(self, commands_at: Callable[[int], list[int]]) -> None:
        """Simulates again from the first mispredicted tick, if there is one."""
        end = self.tick
        predicted = enumerate(self._predicted, self.recorder.tick)
        wrong = next((tick for tick, it in predicted if it.commands != commands_at(tick)), end)
        if wrong < end:
            self.rollbacks[end - wrong] += 1
            self.roll_back(wrong)
            for tick in range(wrong, end):
                self.step(commands_at(tick))

    def roll_back(self, tick: int) -> None:
        undone = [self._predicted.pop() for _ in range(tick, self.tick)]
        if undone:
            self.game.restore(undone[-1].before)
            self._observer.on_rollback(tick)

    def record(self) -> None:
        """Records the oldest predicted tick, which must be confirmed."""
        self._observer.on_record(self.recorder.step(self._predicted.popleft().commands))

    def digests(self) -> tuple[bytes, ...]:
        """Short digests of the recorder's state."""
        return tuple(sha256(it).digest()[:_DIGEST_BYTES] for it in self.recorder.game.digests())
