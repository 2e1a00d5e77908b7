"""The score of a flight, counted from its events up to the moment that it was decided.

A recording's summary holds its score, and a summary that disagrees with this module is called
forged. So a change here needs a new ruleset, as a change of the rules does.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flight.missions.medals import medal_for, thresholds_in
from flight.session.history import History
from flight.session.results import SeatResults, results_of
from replay import clock
from sim.events import Event, Kind
from sim.script.reactions import Decide
from sim.setup.reader import Setup
from sim.units import TICK_RATE

# A win is worth more than the objectives and the accuracy of any other flight together.
_WIN, _ALL_OBJECTIVES, _ACCURACY = 3000, 1000, 1500

# The points for time halve in the first minute, and never quite run out.
_TIME, _HALF_TIME_TICKS = 8000, 60 * TICK_RATE

_NO_LOSSES = 1000  # Each jet that is lost halves it.
_GRADES = {"perfect": 1000, "good": 700, "fair": 400, "rough": 150}

_HEADLINES = {"won": "Mission complete", "lost": "Mission failed", None: "Flight ended"}
_WAVE_OBJECTIVE = "wave"
_WAVE, _KILL = 1000, 50


class ScorePart(NamedTuple):
    """One source of points, such as "Accuracy", with the figure that earned them, such as "40%"."""

    name: str
    figure: str
    points: int


@dataclass(frozen=True)
class Score:
    """Only a win can earn a medal, unless the mission is one of endless waves."""

    parts: tuple[ScorePart, ...]
    end_tick: int
    outcome: str | None
    earns_medals: bool
    waves: int | None = None  # How many were beaten, in a mission that cannot be won.

    @property
    def headline(self) -> str:
        if self.waves or (self.waves == 0 and self.outcome):
            return f"{self.waves or 'No'} wave{'s' * (self.waves != 1)} beaten"
        return _HEADLINES[self.outcome]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    def medal(self, thresholds: Sequence[int]) -> str | None:
        return medal_for(self.points, thresholds) if self.earns_medals else None


def score_of(history: History, setup: Setup, seat: int = 0) -> Score:
    decisions = history.unpack(history.events(0, history.ticks, Kind.OUTCOME))
    outcome = decisions[0].label if decisions else None
    end_tick = decisions[0].tick + 1 if decisions else history.ticks
    stats = results_of(history, setup.catalogue, seat, end_tick)
    changes = history.unpack(history.events(0, end_tick, Kind.OBJECTIVE))
    done = [change for change in changes if change.label == "done"]
    if endless := is_endless(setup):
        parts = _wave_parts(len(done), stats)
    elif outcome == "won":
        parts = _win_parts(end_tick, stats)
    else:
        parts = _objectives(done, setup), _accuracy(stats)
    return Score(
        parts, end_tick, outcome, endless or outcome == "won", len(done) if endless else None
    )


def score_summary(history: History, setup: Setup, encoded_setup: bytes) -> dict[str, object]:
    """What a recording's summary says of its score."""
    score = score_of(history, setup)
    return {"score": score.points, "medal": score.medal(thresholds_in(json.loads(encoded_setup)))}


def is_endless(setup: Setup) -> bool:
    """Whether it is a mission of waves, which can only be lost."""
    reactions = [reaction for rule in setup.script.rules for reaction in rule.reactions]
    winnable = any(isinstance(it, Decide) and it.outcome == "won" for it in reactions)
    return not winnable and any(each.name == _WAVE_OBJECTIVE for each in setup.objectives)


def _win_parts(ticks: int, stats: SeatResults) -> tuple[ScorePart, ...]:
    time = _TIME * _HALF_TIME_TICKS // (_HALF_TIME_TICKS + ticks)
    grade = stats.grades[-1] if stats.grades else ""
    return (
        ScorePart("Mission", "Won", _WIN),
        ScorePart("Time", clock(ticks, TICK_RATE), time),
        _accuracy(stats),
        ScorePart("Jets lost", str(stats.losses), _NO_LOSSES >> stats.losses),
        ScorePart("Landing", grade.capitalize() or "–", _GRADES.get(grade, 0)),
    )


def _wave_parts(waves: int, stats: SeatResults) -> tuple[ScorePart, ...]:
    """Accuracy counts only once a wave is beaten, so that one lucky shot earns no medal."""
    accuracy = _accuracy(stats)
    return (
        ScorePart("Waves", str(waves), _WAVE * waves),
        ScorePart("Kills", str(stats.kills), _KILL * stats.kills),
        accuracy if waves else accuracy._replace(points=0),
    )


def _objectives(done: Sequence[Event], setup: Setup) -> ScorePart:
    total = len(setup.objectives)
    count = min(len({change.text for change in done}), total)
    return ScorePart("Objectives", f"{count} of {total}", _ALL_OBJECTIVES * count // max(total, 1))


def _accuracy(stats: SeatResults) -> ScorePart:
    if stats.accuracy is None:
        return ScorePart("Accuracy", "–", 0)
    return ScorePart("Accuracy", f"{stats.accuracy:.0%}", round(_ACCURACY * stats.accuracy))
