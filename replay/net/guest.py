"""A guest's side of a match. It follows the host's clock and the host's commands."""

from collections import deque
from collections.abc import Callable, Sequence

from replay.net import limits
from replay.net import messages as m
from replay.net.codec import PeerError
from replay.net.connections import Connection, Sockets
from replay.net.match import Ending, Match
from replay.net.prediction import Prediction

_TIME_SAMPLES = 40
_CLOCK_SLEW_S = 2.0  # A clock error is corrected over about this long.
_MAX_CLOCK_SLEW = 0.1  # The clock's speed changes by at most this share.
_MAX_CATCHING_UP_S = 0.5  # For each frame.
# A host further ahead than this would have dropped the guest.
_MAX_HOST_LEAD_S = 4 * limits.MAX_BEHIND_S


class GuestMatch(Match):
    def __init__(
        self,
        sockets: Sockets,
        host: Connection,
        seat: int,
        players: Sequence[m.Player],
        prediction: Prediction,
    ) -> None:
        super().__init__(sockets, seat, players, prediction)
        self._host = host
        self._host_tick: int | None = None  # None until the host starts its clock.
        # The time left for the host to confirm another tick.
        self._timeout_s = limits.LOADING_TIMEOUT_S + limits.ANSWER_TIMEOUT_S
        self._sent_ticks = 0
        self._last_command = 0
        # This seat's changes that the host has not echoed yet.
        self._unacknowledged: deque[m.Change] = deque()
        # Pairs of a round trip and this guest's lead, in ticks.
        self._time_samples: deque[tuple[int, float]] = deque(maxlen=_TIME_SAMPLES)

    @property
    def payload_bytes(self) -> int:
        return self._host.bytes_in + self._host.bytes_out

    def _update(self, elapsed_s: float) -> None:
        while self._sent_ticks < limits.INPUT_DELAY_TICKS:  # These tell the host that it may start.
            self._submit_commands(self._sent_ticks, lambda seat: 0)
        self._sockets.poll(elapsed_s)
        self._timeout_s -= elapsed_s
        try:
            while self._host.inbox and self.ending is None:
                self._receive(self._host.inbox.popleft())
            if self.ending is None and (self._host.fault or self._timeout_s < 0):
                raise PeerError(self._host.fault or "went silent")
        except PeerError as error:
            self.notices.append(f"the host {error}")
            self._end(Ending.CUT_OFF)
        if self.ending:
            self._host.close()
        elif self._host_tick is not None:
            self._record_confirmed()
            self._sync_clock(elapsed_s, self._host_tick)

    def _submit_commands(self, tick: int, command_of: Callable[[int], int]) -> None:
        command = command_of(self.seat)
        self._host.send(m.Command(tick, command))
        self._sent_ticks = tick + 1
        if command != self._last_command:
            self._last_command = command
            self._unacknowledged.append(m.Change(self.seat, tick, command))

    def _on_second(self) -> None:
        self._host.send(m.Digests(self.recorder.tick, self._prediction.digests()))

    def _leave(self) -> None:
        self._end(Ending.FINISHED)

    def _commands_at(self, tick: int) -> list[int]:
        """Predicts this seat's changes at the earliest tick that the host can give them."""
        commands = self._log.commands_at(tick)
        free = self._log.first_free_tick(self.seat)
        for change in self._unacknowledged:
            free = max(free, change.tick) + 1
            if free - 1 > tick:
                break
            commands[self.seat] = change.command
        return commands

    def _receive(self, message: m.Message) -> None:
        subsystems = self.recorder.game.subsystems
        match message:
            case m.TickUpdate():
                self._apply_update(message)
            case m.Left(seat) if seat < len(self.names) and seat not in self.absent:
                self.absent.add(seat)
                self.notices.append(f"{self.names[seat]} left; the autopilot has that seat")
            case m.MatchEnd(theirs) if len(theirs) == len(subsystems):
                self._end(Ending.FINISHED)
                ours = self._prediction.digests()
                self._host.send(m.Digests(self.tick, ours))
                if mismatch := self._differences(self.seat, self.tick, ours, theirs):
                    self._set_mismatch(mismatch)
            case m.Mismatch(seat, tick, names) if (
                seat < len(self.names)
                and tick <= self._log.confirmed
                and 0 < len(names) == len(set(names) & set(subsystems))
            ):
                self._set_mismatch(message)
                self._end(Ending.DIVERGED)
            case m.Goodbye(why):
                raise PeerError(f"has dropped this seat: {why}")
            case _:
                raise PeerError("sent a message out of place")

    def _apply_update(self, update: m.TickUpdate) -> None:
        log, horizon = self._log, self.tick + self._ticks(_MAX_HOST_LEAD_S)
        if not log.confirmed <= update.confirmed <= update.tick <= horizon:
            raise PeerError("is too far out of step")
        for change in update.changes:
            seat, tick, _ = change
            if seat >= len(self.names) or not log.first_free_tick(seat) <= tick <= horizon:
                raise PeerError("sent a command out of place")
            log.enter(change)
            if seat == self.seat and self._unacknowledged:
                self._unacknowledged.popleft()
        if update.confirmed > log.confirmed:
            self._timeout_s = limits.ANSWER_TIMEOUT_S
        log.confirmed, self._host_tick = update.confirmed, update.tick
        round_trip = max(self._sent_ticks - update.received, 0)
        self._time_samples.append((round_trip, self.tick - update.tick - round_trip / 2))

    def _sync_clock(self, elapsed_s: float, host_tick: int) -> None:
        """As in NTP, the shortest recent round trip gives the best estimate of the lead."""
        _, lead_ticks = min(self._time_samples)
        slew = min(max(lead_ticks / self._ticks(_CLOCK_SLEW_S), -_MAX_CLOCK_SLEW), _MAX_CLOCK_SLEW)
        wanted = self._time + elapsed_s * self._rate * (1 - slew)
        wanted = max(wanted, min(host_tick, self._time + self._ticks(_MAX_CATCHING_UP_S)))
        self._time = min(wanted, self._log.confirmed + self._ticks(limits.MAX_PREDICTION_S))
        self.stalled_s += (wanted - self._time) / self._rate
