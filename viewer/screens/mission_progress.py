"""What the player has won, and the best flight of each mission, for the list of missions."""

from contextlib import suppress

from flight.files.folders import is_sample, list_recordings
from flight.files.library import read_listing
from flight.scores.ranking import Ranking
from flight.scores.scorecard import Scorecard
from flight.scores.tables import Category, score_tables
from replay import ReplayError
from sim.units import RULESET

_RECORDINGS_READ = 500  # The latest ones.
_FIRST_SLICE_S, _SLICE_S = 0.1, 0.008
_NOT_THE_PLAYERS_WIN = frozenset({"autopilot", "forged"})


class MissionProgress:
    """It fills as `work` ranks the flights. Those that are in the cache are there at once."""

    def __init__(self) -> None:
        self.won: set[str] = set()
        self._bests: dict[Category, Scorecard] = {}
        self._ranking = Ranking([])

    @property
    def working(self) -> bool:
        return self._ranking.remaining > 0

    def read_folder(self) -> None:
        with suppress(ReplayError):  # Starting a flight reports an unreadable folder.
            flown = [path for path in list_recordings() if not is_sample(path)]
            listings = map(read_listing, flown[-_RECORDINGS_READ:])
            # A mission of waves earns its medal even if the pilot ends the flight.
            counted = (it for it in listings if it.outcome or it.claims_medal)
            # A stable sort puts the wins last, where the ranking starts.
            by_outcome = sorted(counted, key=lambda listing: listing.outcome == "won")
            self._ranking = Ranking([listing.path for listing in by_outcome])
        self._take_entries(_FIRST_SLICE_S)

    def work(self) -> None:
        if self.working:
            self._take_entries(_SLICE_S)

    def best(self, mission: str, difficulty: str) -> Scorecard | None:
        return self._bests.get(Category(mission, difficulty, RULESET, ()))

    def _take_entries(self, seconds: float) -> None:
        self._ranking.work(seconds)
        entries = self._ranking.entries
        self._bests = {category: table[0].card for category, table in score_tables(entries).items()}
        self.won = {
            card.mission
            for _, card in entries
            if card.outcome == "won" and _NOT_THE_PLAYERS_WIN.isdisjoint(card.marks)
        }
