"""What simulating a flight shows: its score, and whatever sets it apart from a plain flight."""

from dataclasses import dataclass

from flight.session.score import ScorePart

# Each mark, and what it tells a player.
MARKS = {
    "autopilot": "flown by the autopilot",
    "rewound": "rewound or taken over",
    "edited": "edited in flight",
    "shared": "flown with several seats",
    "custom": "on a mission that is not installed here",
    "changed": "on a changed mission",
    "incomplete": "cut short or damaged",
    "diverged": "does not replay as recorded",
    "forged": "its summary or label is false",
}
_FAULTS = frozenset({"incomplete", "diverged", "forged"})
_UNVERIFIED = _FAULTS | {"changed"}


@dataclass(frozen=True)
class Scorecard:
    """`end_tick` is when the mission was decided, and `course` is a hash of what was flown."""

    mission: str
    title: str
    difficulty: str
    ruleset: int
    seed: int
    course: str
    date: str
    ticks: int
    end_tick: int
    outcome: str | None
    parts: tuple[ScorePart, ...]
    medal: str | None
    thresholds: tuple[int, ...]
    marks: tuple[str, ...]

    @property
    def score(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def intact(self) -> bool:
        """Whether it replayed in full and is what it claims, on whatever mission."""
        return _FAULTS.isdisjoint(self.marks)

    @property
    def verified(self) -> bool:
        return is_verified(self.marks)


def is_verified(marks: tuple[str, ...]) -> bool:
    """Whether a flight with these marks replayed here in full, and is all that it says it is."""
    return _UNVERIFIED.isdisjoint(marks)
