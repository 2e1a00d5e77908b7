"""Easing, and two operations on arrays that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def smoothstep(value: Any, start: float = 0.0, end: float = 1.0) -> Any:
    """Eases from 0 at `start` to 1 at `end`. Takes a number or an array."""
    share = (value - start) / (end - start)
    share = share.clip(0.0, 1.0) if isinstance(share, np.ndarray) else min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


def expand_ranges(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """For every number in all the ranges: the index of its range, and the number."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts).take(owners)


def last_within(costs: Array, budget: float) -> slice:
    """The longest run at the end of `costs` whose sum is within the budget."""
    if costs.sum() <= budget:
        return slice(0, None)
    return slice(len(costs) - int(costs[::-1].cumsum().searchsorted(budget)), None)
