"""The choices that a flight starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from flight.missions.mission import Mission, builtin_missions, fresh_seed
from flight.session.live import Flight


@dataclass(frozen=True)
class FlightOptions:
    """None leaves a choice to the mission."""

    mission: Mission
    seed: int
    jet: str | None = None
    climate: str | None = None
    weather: Mapping[str, float] | None = None
    loadout: tuple[str | None, ...] | None = None

    @property
    def name(self) -> str:
        return self.mission.name

    def flight(self, path: Path | None, overwrite: bool = False) -> Flight:
        """With no path it is recorded in memory only."""
        return Flight(
            self.mission,
            self.seed,
            path,
            jet=self.jet,
            loadout=self.loadout,
            climate=self.climate,
            weather=self.weather,
            overwrite=overwrite,
        )

    def sequel(self) -> "FlightOptions | None":
        """The campaign's next mission, as planned and at the same difficulty."""
        campaign = [mission for mission in builtin_missions() if mission.campaign]
        for mission, following in pairwise(campaign):
            if (mission.name, mission.title) == (self.mission.name, self.mission.title):
                return FlightOptions(following.at(self.mission.difficulty), fresh_seed())
        return None
