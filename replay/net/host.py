"""The host's side of a match. It keeps the time, and has the last word on every tick's commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from replay.net import limits
from replay.net import messages as m
from replay.net.codec import PeerError
from replay.net.connections import Connection
from replay.net.handshake import Handshake
from replay.net.match import Ending, Match
from replay.net.prediction import Prediction


@dataclass
class _Guest:
    seat: int
    link: Connection
    heard: int = 0  # The ticks for which its command has come.
    checked: int = 0  # The tick of its last digests.


class HostMatch(Match):
    def __init__(
        self,
        door: Handshake,
        links: Sequence[Connection],
        players: Sequence[m.Player],
        prediction: Prediction,
    ) -> None:
        super().__init__(door.wire, 0, players, prediction)
        self._door, self._links = door, list(links)
        self._guests = [_Guest(seat, link) for seat, link in enumerate(links, 1)]
        self._digests: dict[int, tuple[bytes, ...]] = {}  # By tick, until all have been compared.
        self._untold: list[m.Change] = []
        self._loading_s = 0.0
        self._clock = 0.0  # In ticks. Unlike the time shown, it runs on past the last tick.

    @property
    def payload_bytes(self) -> int:
        return sum(link.bytes_in + link.bytes_out for link in self._links)

    def close(self, linger_s: float = limits.LINGER_S) -> None:
        super().close(linger_s)
        for guest in self._guests:  # The last digests arrive as the guests hang up.
            for message in guest.link.inbox:
                if isinstance(message, m.Digests) and self._is_comparable(message):
                    self._compare(guest, message)

    def _turn(self, elapsed_s: float) -> None:
        for link, _ in self._door.poll(elapsed_s):
            self._door.turn_away(link, "the game is full: it has already begun")
        for guest in self._guests.copy():
            try:
                self._hear(guest)
            except PeerError as error:
                self._drop(guest, str(error))
        if self.mismatch:
            self._leave()
        elif not self._clock and not all(guest.heard for guest in self._guests):
            self._loading_s += elapsed_s
        else:
            self._confirm()
            self._time = self._clock = self._clock + elapsed_s * self._rate
            if self.last_tick is not None:
                self._time = min(self._time, max(self.last_tick, self.tick))
                if self.recorder.tick >= self.last_tick:
                    self._leave()

    def _give(self, tick: int, command_of: Callable[[int], int]) -> None:
        for seat in (self.seat, *sorted(self.absent)):
            self._enter(seat, tick, command_of(seat))
        self._tell()

    def _on_second(self) -> None:
        self._digests[self.recorder.tick] = self._prediction.digests()
        compared = min((guest.checked for guest in self._guests), default=self.recorder.tick)
        self._digests = {tick: it for tick, it in self._digests.items() if tick > compared}

    def _leave(self) -> None:
        self._end(self.ending or Ending.FINISHED)
        digests = self._digests[self.tick] = self._prediction.digests()
        self._tell()
        for guest in self._guests:
            guest.link.hang_up(self.mismatch or m.Finish(digests))

    def _hear(self, guest: _Guest) -> None:
        furthest = self._ledger.confirmed + self._ticks(limits.PREDICTION_S)
        while guest.link.inbox:
            match message := guest.link.inbox.popleft():
                case m.Command(guest.heard, command) if (
                    guest.heard <= furthest + limits.INPUT_DELAY_TICKS
                ):
                    self._enter(guest.seat, guest.heard, command)
                    guest.heard += 1
                case m.Digests(tick) if tick == guest.checked + self._rate and (
                    self._is_comparable(message)
                ):
                    self._compare(guest, message)
                case m.Player() if not guest.heard:
                    pass  # It crossed the setup on the way.
                case _:
                    raise PeerError("sent a message out of place")
        if guest.link.fault:
            raise PeerError(guest.link.fault)
        if not guest.heard and self._loading_s > limits.LOADING_S:
            raise PeerError("took too long to start")
        unchecked = self._ledger.confirmed - guest.checked - self._rate
        if max(self.tick - guest.heard, unchecked) > self._ticks(limits.BEHIND_S):
            raise PeerError("fell too far behind")

    def _is_comparable(self, theirs: m.Digests) -> bool:
        ours = self._digests.get(theirs.tick)
        return ours is not None and len(ours) == len(theirs.digests)

    def _compare(self, guest: _Guest, theirs: m.Digests) -> None:
        guest.checked = tick = theirs.tick
        mismatch = self._differences(guest.seat, tick, self._digests[tick], theirs.digests)
        if mismatch and not self.mismatch:
            self._note_mismatch(mismatch)

    def _drop(self, guest: _Guest, fault: str) -> None:
        self._guests.remove(guest)
        self._door.turn_away(guest.link, f"this machine {fault}")
        self.absent.add(guest.seat)
        self.notices.append(f"{self.names[guest.seat]} {fault}; the autopilot has that seat")
        for other in self._guests:
            other.link.send(m.Left(guest.seat))

    def _enter(self, seat: int, tick: int, command: int) -> None:
        """A change that comes too late for its tick takes the next free one: no press is lost."""
        if command != self._ledger.last(seat).command:
            change = m.Change(seat, max(tick, self._ledger.first_free_tick(seat)), command)
            self._ledger.enter(change)
            self._untold.append(change)

    def _confirm(self) -> None:
        """A tick is final once every guest has spoken for it, or has had long enough to."""
        heard = min((guest.heard for guest in self._guests), default=self.tick)
        overdue = int(self._clock) - self._ticks(limits.LATE_S)
        confirmed = min(max(heard, overdue), self.tick)
        self._ledger.confirmed = max(self._ledger.confirmed, confirmed)
        self._settle()
        if self._untold:
            self._tell()

    def _tell(self) -> None:
        changes, self._untold = tuple(self._untold), []
        for guest in self._guests:
            guest.link.send(m.Progress(self.tick, self._ledger.confirmed, guest.heard, changes))
