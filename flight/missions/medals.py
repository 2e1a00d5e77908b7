"""The three medals, and the scores that a mission asks for them."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.setup.table import Table

MEDALS = "bronze", "silver", "gold"

# Any win earns the first. The others suit a mission of two or three minutes.
DEFAULT_THRESHOLDS = 3000, 7000, 8500

_MAX_THRESHOLD = 1_000_000


def read_medals(table: Table, difficulties: Sequence[str]) -> dict[str, list[int]]:
    """A mission's `medals`: three scores, or a table with three for each difficulty."""
    if not isinstance(table.raw("medals"), dict):
        listed = table.has("medals")
        return dict.fromkeys(difficulties, _read_thresholds(table, "medals")) if listed else {}
    each = table.table("medals")
    medals = {name: _read_thresholds(each, name) for name in difficulties if each.has(name)}
    each.finish()
    return medals


def thresholds_in(setup: Mapping[str, Any]) -> tuple[int, ...]:
    """A setup may come from anyone, so thresholds that make no sense give way to the default."""
    listed = setup.get("medals")
    if isinstance(listed, list) and all(type(it) is int for it in listed) and _rising(listed):
        return tuple(listed)
    return DEFAULT_THRESHOLDS


def medal_for(points: int, thresholds: Sequence[int]) -> str | None:
    earned = [medal for medal, least in zip(MEDALS, thresholds, strict=True) if points >= least]
    return earned[-1] if earned else None


def _read_thresholds(table: Table, key: str) -> list[int]:
    faults = len(table.faults)
    scores = [round(it) for it in table.numbers(key, 1, _MAX_THRESHOLD, len(MEDALS))]
    if len(table.faults) == faults and not _rising(scores):
        table.fault(key, "must be three rising scores: for bronze, silver and gold")
    return scores


def _rising(scores: Sequence[int]) -> bool:
    return len(scores) == len(MEDALS) and 0 < scores[0] < scores[1] < scores[2] <= _MAX_THRESHOLD
