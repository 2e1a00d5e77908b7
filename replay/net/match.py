"""A match in progress: what the host's side and a guest's have in common."""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Self

from replay.check.traces import write_trace
from replay.net import limits
from replay.net.command_log import CommandLog
from replay.net.connections import Sockets
from replay.net.messages import Mismatch, Player
from replay.net.prediction import Prediction


class Ending(Enum):
    FINISHED = auto()  # The host ended the match, or this machine left.
    CUT_OFF = auto()  # The host disconnected, or dropped this guest.
    DIVERGED = auto()


class Match(ABC):
    """Use it as a context manager. In every frame:

        time = match.pace(elapsed_s)
        while match.tick < time:
            match.step(command_of)

    `notices` gathers lines for the player. However it ends, the recording is whole.
    """

    def __init__(
        self, sockets: Sockets, seat: int, players: Sequence[Player], prediction: Prediction
    ) -> None:
        self.seat = seat
        self.names = [player.name for player in players]
        self.recorder = prediction.recorder
        self.ending: Ending | None = None
        self.mismatch: Mismatch | None = None
        self.notices: deque[str] = deque()
        self.absent: set[int] = set()  # The seats that the host flies for those who left.
        self.last_tick: int | None = None  # Set it on the host to have the match finish there.
        self.stalled_s = 0.0  # How long the picture has stood still, waiting for the host.
        self._sockets, self._prediction = sockets, prediction
        self._log = CommandLog(len(players))
        self._rate = self.recorder.game.tick_rate
        self._time = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def tick(self) -> int:
        """The tick of the predicted game. The recorder's tick is behind it."""
        return self._prediction.tick

    @property
    def rollbacks(self) -> Counter[int]:
        """How many there have been of each depth, in ticks."""
        return self._prediction.rollbacks

    @property
    @abstractmethod
    def payload_bytes(self) -> int:
        """Sent and received so far, the setup included."""

    def pace(self, elapsed_s: float) -> float:
        """Polls the peers, corrects wrong predictions, and returns the time to show, in ticks."""
        if self.ending is None:
            self._update(min(elapsed_s, limits.MAX_FRAME_S))
        else:
            self._sockets.poll(elapsed_s)
        return self._time

    def step(self, command_of: Callable[[int], int]) -> None:
        """Advances a tick. It asks for this seat's command and, on the host, each absent one's."""
        self._submit_commands(self.tick + limits.INPUT_DELAY_TICKS, command_of)
        self._prediction.step(self._commands_at(self.tick))

    def close(self, linger_s: float = limits.LINGER_S) -> None:
        """Leaves the match, which on the host ends it, and finishes the recording."""
        try:
            if self.ending is None:
                self._leave()
        finally:
            try:
                self.recorder.close()
            finally:
                self._sockets.close(linger_s)

    def write_trace(self, path: Path, overwrite: bool = False) -> None:
        """After a mismatch: this machine's states in the second before it, for `diff`."""
        stop = self.mismatch.tick if self.mismatch else self.recorder.tick
        game, start = self._prediction.game, max(stop - self._rate, 0)
        shown = game.save()
        try:
            recording = self.recorder.recording
            write_trace(recording, game, path, start=start, stop=stop, overwrite=overwrite)
        finally:
            game.restore(shown)

    @abstractmethod
    def _update(self, elapsed_s: float) -> None: ...

    @abstractmethod
    def _submit_commands(self, tick: int, command_of: Callable[[int], int]) -> None: ...

    @abstractmethod
    def _on_second(self) -> None:
        """The recorder has reached a whole second."""

    @abstractmethod
    def _leave(self) -> None: ...

    def _commands_at(self, tick: int) -> list[int]:
        return self._log.commands_at(tick)

    def _record_confirmed(self) -> None:
        """Corrects wrong predictions, and records the confirmed ticks."""
        self._prediction.correct(self._commands_at)
        while self.recorder.tick < min(self._log.confirmed, self.tick):
            self._prediction.record()
            if self.recorder.tick % self._rate == 0:
                self._on_second()
        self._log.forget_before(self.recorder.tick)

    def _end(self, ending: Ending) -> None:
        """Brings both games to the last confirmed tick."""
        self.ending = ending
        while self.tick < self._log.confirmed:
            self._prediction.step(self._commands_at(self.tick))
        self._record_confirmed()
        self._prediction.roll_back(self.recorder.tick)
        self._time = self.tick

    def _differences(
        self, seat: int, tick: int, ours: Sequence[bytes], theirs: Sequence[bytes]
    ) -> Mismatch | None:
        subsystems = self.recorder.game.subsystems
        names = tuple(it for it, a, b in zip(subsystems, ours, theirs, strict=True) if a != b)
        return Mismatch(seat, tick, names) if names else None

    def _set_mismatch(self, mismatch: Mismatch) -> None:
        self.ending, self.mismatch = Ending.DIVERGED, mismatch

    def _ticks(self, seconds: float) -> int:
        return round(seconds * self._rate)
