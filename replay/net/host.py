"""The host's side of a match. It owns the clock and decides every tick's commands."""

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
    connection: Connection
    received: int = 0  # The number of ticks whose command has arrived.
    checked: int = 0  # The tick of its last digests.


class HostMatch(Match):
    def __init__(
        self,
        handshake: Handshake,
        connections: Sequence[Connection],
        players: Sequence[m.Player],
        prediction: Prediction,
    ) -> None:
        super().__init__(handshake.sockets, 0, players, prediction)
        self._handshake, self._connections = handshake, list(connections)
        self._guests = [_Guest(seat, connection) for seat, connection in enumerate(connections, 1)]
        self._digests: dict[int, tuple[bytes, ...]] = {}  # By tick, until all have been compared.
        self._unsent: list[m.Change] = []
        self._loading_s = 0.0
        self._clock = 0.0  # In ticks. Unlike the time shown, it runs on past the last tick.

    @property
    def payload_bytes(self) -> int:
        return sum(connection.bytes_in + connection.bytes_out for connection in self._connections)

    def close(self, linger_s: float = limits.LINGER_S) -> None:
        super().close(linger_s)
        for guest in self._guests:  # The final digests arrive as the guests disconnect.
            for message in guest.connection.inbox:
                if isinstance(message, m.Digests) and self._is_comparable(message):
                    self._compare(guest, message)

    def _update(self, elapsed_s: float) -> None:
        for connection, _ in self._handshake.poll(elapsed_s):
            self._handshake.reject(connection, "the game is full: it has already begun")
        for guest in self._guests.copy():
            try:
                self._receive(guest)
            except PeerError as error:
                self._drop(guest, str(error))
        if self.mismatch:
            self._leave()
        elif not self._clock and not all(guest.received for guest in self._guests):
            self._loading_s += elapsed_s
        else:
            self._confirm()
            self._time = self._clock = self._clock + elapsed_s * self._rate
            if self.last_tick is not None:
                self._time = min(self._time, max(self.last_tick, self.tick))
                if self.recorder.tick >= self.last_tick:
                    self._leave()

    def _submit_commands(self, tick: int, command_of: Callable[[int], int]) -> None:
        for seat in (self.seat, *sorted(self.absent)):
            self._enter(seat, tick, command_of(seat))
        self._broadcast()

    def _on_second(self) -> None:
        self._digests[self.recorder.tick] = self._prediction.digests()
        compared = min((guest.checked for guest in self._guests), default=self.recorder.tick)
        self._digests = {tick: it for tick, it in self._digests.items() if tick > compared}

    def _leave(self) -> None:
        self._end(self.ending or Ending.FINISHED)
        digests = self._digests[self.tick] = self._prediction.digests()
        self._broadcast()
        for guest in self._guests:
            guest.connection.close(self.mismatch or m.MatchEnd(digests))

    def _receive(self, guest: _Guest) -> None:
        furthest = self._log.confirmed + self._ticks(limits.MAX_PREDICTION_S)
        while guest.connection.inbox:
            match message := guest.connection.inbox.popleft():
                case m.Command(guest.received, command) if (
                    guest.received <= furthest + limits.INPUT_DELAY_TICKS
                ):
                    self._enter(guest.seat, guest.received, command)
                    guest.received += 1
                case m.Digests(tick) if tick == guest.checked + self._rate and (
                    self._is_comparable(message)
                ):
                    self._compare(guest, message)
                case m.Player() if not guest.received:
                    pass  # The guest sent it before the setup arrived.
                case _:
                    raise PeerError("sent a message out of place")
        if guest.connection.fault:
            raise PeerError(guest.connection.fault)
        if not guest.received and self._loading_s > limits.LOADING_TIMEOUT_S:
            raise PeerError("took too long to start")
        unchecked = self._log.confirmed - guest.checked - self._rate
        if max(self.tick - guest.received, unchecked) > self._ticks(limits.MAX_BEHIND_S):
            raise PeerError("fell too far behind")

    def _is_comparable(self, theirs: m.Digests) -> bool:
        ours = self._digests.get(theirs.tick)
        return ours is not None and len(ours) == len(theirs.digests)

    def _compare(self, guest: _Guest, theirs: m.Digests) -> None:
        guest.checked = tick = theirs.tick
        mismatch = self._differences(guest.seat, tick, self._digests[tick], theirs.digests)
        if mismatch and not self.mismatch:
            self._set_mismatch(mismatch)

    def _drop(self, guest: _Guest, fault: str) -> None:
        self._guests.remove(guest)
        self._handshake.reject(guest.connection, f"this machine {fault}")
        self.absent.add(guest.seat)
        self.notices.append(f"{self.names[guest.seat]} {fault}; the autopilot has that seat")
        for other in self._guests:
            other.connection.send(m.Left(guest.seat))

    def _enter(self, seat: int, tick: int, command: int) -> None:
        """A late change moves to the next free tick, so that no key press is lost."""
        if command != self._log.last(seat).command:
            change = m.Change(seat, max(tick, self._log.first_free_tick(seat)), command)
            self._log.enter(change)
            self._unsent.append(change)

    def _confirm(self) -> None:
        """A tick is final once every guest's command has arrived or is overdue."""
        received = min((guest.received for guest in self._guests), default=self.tick)
        overdue = int(self._clock) - self._ticks(limits.MAX_LATE_S)
        confirmed = min(max(received, overdue), self.tick)
        self._log.confirmed = max(self._log.confirmed, confirmed)
        self._record_confirmed()
        if self._unsent:
            self._broadcast()

    def _broadcast(self) -> None:
        changes, self._unsent = tuple(self._unsent), []
        for guest in self._guests:
            guest.connection.send(
                m.TickUpdate(self.tick, self._log.confirmed, guest.received, changes)
            )
