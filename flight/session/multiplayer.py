"""A flight that several machines share. To a screen it looks like any other."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from flight.autopilot import Autopilot
from flight.files.folders import new_recording_path
from flight.game import Angels22
from flight.missions.mission import Mission
from flight.session.history import History
from flight.session.history_writer import append_step
from flight.session.live import ENDING_TICKS, Flight, score_on_close
from flight.session.lobby_choices import with_players
from replay import Recorder, ReplayError
from replay.net import Lobby, Match, Start
from replay.record.recorder import OnWarning
from sim.events import Event, Kind
from sim.units import TICK_RATE, TICK_S

_TRACE_SUFFIX = ".trace.gz"
_TITLE_CHARS = 30


@dataclass(frozen=True)
class MatchOptions:
    """The options chosen before the lobby opens. A guest sets only where it records."""

    mission: Mission | None = None
    seed: int | None = None
    last_tick: int | None = None
    path: Path | None = None  # None: in the recordings folder.
    overwrite: bool = False

    def flight(self, lobby: Lobby, on_warning: OnWarning = lambda warning: None) -> "SharedFlight":
        """Starts the match. A guest must wait until the host's setup has arrived."""
        start, seats = lobby.start or self._start(lobby), len(lobby.players)
        # Players who share a folder all begin in the same second, so each needs its own name.
        label = f"{start.title[:_TITLE_CHARS]} seat {lobby.seat}"
        recorder = Recorder(
            Angels22(),
            self.path or new_recording_path(label),
            setup=start.setup,
            seed=start.seed,
            seats=seats,
            title=start.title,
            attachment=self.mission.attachment() if self.mission else b"",
            overwrite=self.overwrite,
            renumber=self.path is None,
            on_warning=on_warning,
        )
        flight = SharedFlight(lobby, recorder, self.overwrite)
        flight.match.last_tick = self.last_tick
        return flight

    def _start(self, lobby: Lobby) -> Start:
        if self.mission is None:
            raise ReplayError("the host has not sent the setup yet")
        seed = self.mission.choose_seed(self.seed)
        setup = with_players(self.mission, lobby.players).setup(seed, seats=len(lobby.players))
        return Start(self.mission.name, seed, setup)


class SharedFlight(Flight):
    """Its scene and history are predicted a little ahead of its recording, and may roll back.

    Call `pace` in every frame.
    """

    def __init__(self, lobby: Lobby, recorder: Recorder, overwrite: bool = False) -> None:
        game = Angels22()
        self.match: Match = lobby.begin(recorder, game, self)
        self.trouble: str | None = None  # Set by `close`, if the machines came to differ.
        self._overwrite = overwrite
        self._autopilots = [Autopilot(seat) for seat in range(len(lobby.players))]
        self._begin(game, recorder, History())
        self._confirmed = History()  # The other one runs ahead, and so cannot give the score.
        score_on_close(recorder, self._confirmed)

    @property
    def seat(self) -> int:
        return self.match.seat

    @property
    def tick(self) -> int:
        return self.history.ticks

    @property
    def over(self) -> bool:
        return self.match.ending is not None

    def pace(self, elapsed_s: float) -> float:
        """Polls the other machines, and returns the time to step to, in ticks."""
        return self.match.pace(elapsed_s)

    def step(self, commands: Sequence[int], edits: Sequence[bytes] = ()) -> Sequence[Event]:
        """Only this seat's command counts, and there are no edits. The events are predicted."""
        self.match.step(lambda seat: commands[seat] if seat == self.seat else self.autopilot(seat))
        return self.history.unpack(self.history.events(self.tick - 1, self.tick))

    def autopilot(self, seat: int) -> int:
        return self._autopilots[seat].command(self.scene())

    def close(self) -> None:
        match = self.match
        match.close()
        if match.mismatch is None or self.trouble:
            return
        trace = self.recorder.path.with_suffix(_TRACE_SUFFIX)
        self.trouble = match.mismatch.describe(match.names[match.mismatch.seat], TICK_RATE)
        try:
            match.write_trace(trace, self._overwrite)
        except ReplayError as error:
            self.trouble += f"; no trace was kept: {error}"
        else:
            self.trouble += f"; compare {trace} with the other machine's, using a22 diff"

    def on_step(self, events: Sequence[Event]) -> None:
        self._scene = None
        append_step(self.history, self.game, events)

    def on_rollback(self, tick: int) -> None:
        self._scene = None
        self.history.truncate(tick)

    def on_record(self, events: Sequence[Event]) -> None:
        """Only an outcome that is confirmed can end the flight."""
        self._confirmed.append(events)
        if any(event.kind is Kind.OUTCOME for event in events):
            end_tick = self.recorder.tick + ENDING_TICKS
            self.match.last_tick = min(end_tick, self.match.last_tick or end_tick)


def loop_until(done: Callable[[], object], frame: Callable[[float], object]) -> None:
    """The main loop of a machine with no window. `frame` gets the seconds since the last one."""
    before = time.monotonic()
    while not done():
        time.sleep(max(before + TICK_S / 2 - time.monotonic(), 0.0))
        now = time.monotonic()
        frame(now - before)
        before = now


def run_autopilot_frame(flight: SharedFlight, elapsed_s: float) -> None:
    """One frame of the loop, with the autopilot in this machine's seat."""
    due = flight.pace(elapsed_s)
    while flight.tick < due:
        flight.match.step(flight.autopilot)
