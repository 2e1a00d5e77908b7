"""The moments by which two flights of a mission are compared: splits, and other milestones."""

from collections import Counter

from flight.session.history import History
from sim.events import Kind

FINISH = "Finish"

_FIRSTS = {
    Kind.LAUNCH: "Launch",
    Kind.SHOT: "First shot",
    Kind.KILL: "First kill",
    Kind.TOUCHDOWN: "Touchdown",
}

_SPLIT_KINDS = Kind.OBJECTIVE, Kind.OUTCOME


class Splits:
    """The splits of a growing history. They are counted again only when they may have changed."""

    def __init__(self) -> None:
        self.ticks: dict[str, int] = {}
        self._counted = 0

    def update(self, history: History) -> None:
        went_back = history.ticks < self._counted  # After a restart or a rewind.
        if went_back or len(history.events(self._counted, history.ticks, *_SPLIT_KINDS)):
            self.ticks = splits_of(history)
        self._counted = history.ticks


def splits_of(history: History) -> dict[str, int]:
    """The tick of each objective that was done, and of the win. A repeated one is numbered."""
    splits, seen = {}, Counter[str]()
    for event in history.unpack(history.events(0, history.ticks, *_SPLIT_KINDS)):
        if event.label in ("done", "won"):
            name = FINISH if event.kind is Kind.OUTCOME else event.text
            seen[name] += 1
            splits[name if seen[name] == 1 else f"{name} ({seen[name]})"] = event.tick + 1
    return splits


def milestones_of(history: History, jets: list[int]) -> dict[str, int]:
    """The start, the splits and a seat's first launch, shot, kill and touchdown, in order."""
    milestones = {"Start": 0, **splits_of(history)}
    for kind, name in _FIRSTS.items():
        rows = history.events(0, history.ticks, kind)
        actors = rows["other" if kind in (Kind.SHOT, Kind.KILL) else "thing"].tolist()
        if (first := next((at for at, it in enumerate(actors) if it in jets), None)) is not None:
            milestones[name] = int(rows["tick"][first]) + 1
    return dict(sorted(milestones.items(), key=lambda each: each[1]))
