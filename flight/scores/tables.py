"""Flights in order of merit, with only those that can be compared in one table."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from flight.missions.difficulty import DIFFICULTIES
from flight.scores.scorecard import MARKS, Scorecard, is_verified
from sim.units import RULESET


class Entry(NamedTuple):
    path: Path
    card: Scorecard


class Category(NamedTuple):
    """What the flights of one table have in common. Bests are in those that have no marks."""

    mission: str
    difficulty: str
    ruleset: int
    marks: tuple[str, ...]

    @classmethod
    def of(cls, card: Scorecard) -> "Category":
        return cls(card.mission, card.difficulty, card.ruleset, card.marks)

    def label(self) -> str:
        """Such as "Hard · autopilot"."""
        return " · ".join([*self._terms(), *self.marks])

    def description(self) -> str:
        """Such as "Hard · ranked apart: flown by the autopilot"."""
        marks = "; ".join(MARKS[mark] for mark in self.marks)
        return " · ".join([*self._terms(), *([f"ranked apart: {marks}"] if marks else [])])

    def _terms(self) -> list[str]:
        earlier = [f"ruleset {self.ruleset}"] if self.ruleset < RULESET else []
        return [self.difficulty.capitalize(), *earlier]


def score_tables(entries: Iterable[Entry]) -> dict[Category, list[Entry]]:
    """By mission. Each one's plain flights come first, and those that are not verified last."""
    tables = defaultdict(list)
    for entry in sorted(entries, key=_merit):
        tables[Category.of(entry.card)].append(entry)
    return {category: tables[category] for category in sorted(tables, key=_table_order)}


def rivals_of(card: Scorecard, entries: Iterable[Entry]) -> list[Entry]:
    """The flights that one is measured against, the best first.

    They are its mission's plain flights, even if it is marked itself. A mission that is changed
    or unknown has only the flights over the very same course.
    """
    course_marks = tuple(mark for mark in card.marks if mark in ("custom", "changed"))
    table = score_tables(entries).get(Category.of(card)._replace(marks=course_marks), [])
    return [each for each in table if not course_marks or each.card.course == card.course]


def _merit(entry: Entry) -> tuple[object, ...]:
    """It is good to win early, and to last long otherwise."""
    card = entry.card
    ticks = card.end_tick if card.outcome == "won" else -card.end_tick
    return -card.score, ticks, card.date, entry.path


def _table_order(category: Category) -> tuple[object, ...]:
    mission, difficulty, ruleset, marks = category
    apart = not is_verified(marks), len(marks), marks
    return mission, apart, -ruleset, DIFFICULTIES.index(difficulty)
