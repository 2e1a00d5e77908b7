"""The mission of the day, put together from the parts in `flight/data/daily.toml`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from flight.missions.catalogue import builtin_data
from sim.rng import seeded
from sim.setup.table import plain

DAILY = "daily"
DAILY_SEED = 1  # Everyone flies the same one, so that the day's scores compare.


def today() -> date:
    """Days change at midnight, UTC, so that everyone has the same one."""
    return datetime.now(UTC).date()


def day_of(name: str) -> date | None:
    """The day that `daily` or `daily-2031-05-17` stands for."""
    if plain(name) == DAILY:
        return today()
    if found := re.fullmatch(rf"{DAILY}_(\d{{4}})_(\d\d)_(\d\d)", plain(name), re.ASCII):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def daily_name(day: date) -> str:
    return f"{DAILY}-{day.isoformat()}"


def daily_data(day: date, ruleset: int) -> dict[str, Any]:
    """What a mission file would hold: the common part, and one of each list of choices."""
    parts, rng = builtin_data("daily", ruleset), seeded(day.toordinal(), 0)
    if not parts:
        return {}
    data = {"title": f"Daily Mission, {day.isoformat()}", "terrain": {"seed": day.toordinal()}}
    for choices in parts["choice"].values():
        data = _joined(data, choices[int(rng.fraction() * len(choices))])
    return _joined(data, parts["mission"])


def _joined(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Texts and lists that both have are put end to end."""
    joined = {**first, **second}
    for key in first.keys() & second.keys():
        old, new = first[key], second[key]
        joined[key] = _joined(old, new) if isinstance(old, dict) else old + new
    return joined
