"""Racing a ghost: a new flight from the setup and seed of a recording, beside that recording."""

from pathlib import Path

from flight.missions.difficulty import difficulty_of
from flight.missions.mission import builtin_mission
from flight.scores.splits import Splits
from flight.session.live import Flight
from flight.session.playback import Playback
from flight.session.score import Score, score_of
from replay import Recording
from viewer.hud.context import RaceView
from viewer.screens.flight_options import FlightOptions

_LOOK_AHEAD_S = 0.002  # In each frame. That is some eighty ticks, so the splits are soon known.


class Race:
    """It starts flights as `FlightOptions` does, and needs no mission file."""

    def __init__(self, recording: Recording, jet: str | None = None) -> None:
        self.ghost = Playback(recording)
        self._jet = jet
        self._indexed = False
        self._own_splits, self._ghosts_splits = Splits(), Splits()

    @property
    def name(self) -> str:
        return self.ghost.setup.name

    def flight(self, path: Path | None, overwrite: bool = False) -> Flight:
        return Flight.rematch(self.ghost, path, self._jet, overwrite)

    def sequel(self) -> FlightOptions | None:
        header, mission = self.ghost.recording.header, builtin_mission(self.name)
        if mission is None or mission.title != self.ghost.setup.title:
            return None
        return FlightOptions(mission.at(difficulty_of(header.setup)), header.seed).sequel()

    def ghosts_score(self) -> Score | None:
        """None until the whole of the ghost's flight has been simulated."""
        return score_of(self.ghost.history, self.ghost.setup) if self._indexed else None

    def update(self, flight: Flight) -> None:
        if not self._indexed:
            self._indexed = self.ghost.index(_LOOK_AHEAD_S)
            self._ghosts_splits.update(self.ghost.history)
        self._own_splits.update(flight.history)

    def view(self, time: float) -> RaceView:
        """What the instruments show of the race."""
        present = time <= self.ghost.playhead.indexed
        jet = self.ghost.moment(time).scene.jet(0) if present else None
        return RaceView(jet, self._own_splits.ticks, self._ghosts_splits.ticks)


FlightStart = FlightOptions | Race
