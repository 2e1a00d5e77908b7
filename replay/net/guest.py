"""A guest's side of a match. It keeps abreast of the host's time, and takes the host's word."""

from collections import deque
from collections.abc import Callable, Sequence

from replay.net import limits
from replay.net import messages as m
from replay.net.codec import PeerError
from replay.net.connections import Connection, Sockets
from replay.net.match import Ending, Match
from replay.net.prediction import Prediction

_SOUNDINGS = 40
_EASING_S = 2.0  # A lead or a lag is worked off over about this long,
_MAX_EASING = 0.1  # at a pace that is never further from the true one than this.
_MAX_CATCHING_UP_S = 0.5  # In one turn of the loop.
_FURTHEST_AHEAD_S = 4 * limits.BEHIND_S  # No honest host is: it would have dropped this guest.


class GuestMatch(Match):
    def __init__(
        self,
        wire: Sockets,
        host: Connection,
        seat: int,
        players: Sequence[m.Player],
        prediction: Prediction,
    ) -> None:
        super().__init__(wire, seat, players, prediction)
        self._host = host
        self._host_tick: int | None = None  # None until its time has begun.
        self._patience_s = limits.LOADING_S + limits.ANSWER_S  # Left, for the next confirmed tick.
        self._given = 0
        self._held = 0
        self._unanswered: deque[m.Change] = deque()  # Its own, until the host has entered them.
        self._soundings: deque[tuple[int, float]] = deque(maxlen=_SOUNDINGS)  # Round trip, lead.

    @property
    def payload_bytes(self) -> int:
        return self._host.bytes_in + self._host.bytes_out

    def _turn(self, elapsed_s: float) -> None:
        while self._given < limits.INPUT_DELAY_TICKS:  # These tell the host that it may start.
            self._give(self._given, lambda seat: 0)
        self._wire.poll(elapsed_s)
        self._patience_s -= elapsed_s
        try:
            while self._host.inbox and self.ending is None:
                self._hear(self._host.inbox.popleft())
            if self.ending is None and (self._host.fault or self._patience_s < 0):
                raise PeerError(self._host.fault or "went silent")
        except PeerError as error:
            self.notices.append(f"the host {error}")
            self._end(Ending.CUT_OFF)
        if self.ending:
            self._host.hang_up()
        elif self._host_tick is not None:
            self._settle()
            self._keep_time(elapsed_s, self._host_tick)

    def _give(self, tick: int, command_of: Callable[[int], int]) -> None:
        command = command_of(self.seat)
        self._host.send(m.Command(tick, command))
        self._given = tick + 1
        if command != self._held:
            self._held = command
            self._unanswered.append(m.Change(self.seat, tick, command))

    def _on_second(self) -> None:
        self._host.send(m.Digests(self.recorder.tick, self._prediction.digests()))

    def _leave(self) -> None:
        self._end(Ending.FINISHED)

    def _commands_at(self, tick: int) -> list[int]:
        """Its own changes count at once, each where the host will enter it at the earliest."""
        commands = self._ledger.commands_at(tick)
        free = self._ledger.first_free_tick(self.seat)
        for change in self._unanswered:
            free = max(free, change.tick) + 1
            if free - 1 > tick:
                break
            commands[self.seat] = change.command
        return commands

    def _hear(self, message: m.Message) -> None:
        subsystems = self.recorder.game.subsystems
        match message:
            case m.Progress():
                self._take_progress(message)
            case m.Left(seat) if seat < len(self.names) and seat not in self.absent:
                self.absent.add(seat)
                self.notices.append(f"{self.names[seat]} left; the autopilot has that seat")
            case m.Finish(theirs) if len(theirs) == len(subsystems):
                self._end(Ending.FINISHED)
                ours = self._prediction.digests()
                self._host.send(m.Digests(self.tick, ours))
                if mismatch := self._differences(self.seat, self.tick, ours, theirs):
                    self._note_mismatch(mismatch)
            case m.Mismatch(seat, tick, names) if (
                seat < len(self.names)
                and tick <= self._ledger.confirmed
                and 0 < len(names) == len(set(names) & set(subsystems))
            ):
                self._note_mismatch(message)
                self._end(Ending.DIVERGED)
            case m.Goodbye(why):
                raise PeerError(f"has dropped this seat: {why}")
            case _:
                raise PeerError("sent a message out of place")

    def _take_progress(self, progress: m.Progress) -> None:
        ledger, horizon = self._ledger, self.tick + self._ticks(_FURTHEST_AHEAD_S)
        if not ledger.confirmed <= progress.confirmed <= progress.tick <= horizon:
            raise PeerError("is too far out of step")
        for change in progress.changes:
            seat, tick, _ = change
            if seat >= len(self.names) or not ledger.first_free_tick(seat) <= tick <= horizon:
                raise PeerError("sent a command out of place")
            ledger.enter(change)
            if seat == self.seat and self._unanswered:
                self._unanswered.popleft()
        if progress.confirmed > ledger.confirmed:
            self._patience_s = limits.ANSWER_S
        ledger.confirmed, self._host_tick = progress.confirmed, progress.tick
        round_trip = max(self._given - progress.heard, 0)
        self._soundings.append((round_trip, self.tick - progress.tick - round_trip / 2))

    def _keep_time(self, elapsed_s: float, host_tick: int) -> None:
        """As in NTP, the quickest of the recent round trips tells best who is ahead."""
        _, lead_ticks = min(self._soundings)
        easing = min(max(lead_ticks / self._ticks(_EASING_S), -_MAX_EASING), _MAX_EASING)
        wanted = self._time + elapsed_s * self._rate * (1 - easing)
        wanted = max(wanted, min(host_tick, self._time + self._ticks(_MAX_CATCHING_UP_S)))
        self._time = min(wanted, self._ledger.confirmed + self._ticks(limits.PREDICTION_S))
        self.stalled_s += (wanted - self._time) / self._rate
