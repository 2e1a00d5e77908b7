"""Saved states to seek from, within a budget."""

from typing import Any

from replay.game import UNSAVED

_FIRST_SPACING = 32
_TRAIL = 32
_MIN_TRAIL = 12


class Keyframes:
    """An even grid over the whole recording, and a short trail of states near the playhead.

    The grid's spacing doubles whenever it outgrows the budget, so it stays even.
    """

    def __init__(self, start: Any, budget_bytes: int) -> None:
        self.spacing = _FIRST_SPACING
        self.due = _FIRST_SPACING  # The tick of the grid's next keyframe.
        self._budget_bytes = budget_bytes
        self._grid = [start]
        self._trail_length = _TRAIL
        self._trail: dict[int, Any] = {}

    def add_due(self, saved: Any, saved_bytes: int) -> None:
        self._grid.append(saved)
        room = self._budget_bytes // max(1, saved_bytes)
        self._trail_length = min(_TRAIL, max(_MIN_TRAIL, room // 2))
        while len(self._grid) > max(2, room - self._trail_length):
            del self._grid[1::2]
            self.spacing *= 2
        self.due = len(self._grid) * self.spacing

    def add_to_trail(self, tick: int, saved: Any) -> None:
        if saved is not UNSAVED:
            self._trail[tick] = saved
        while len(self._trail) > self._trail_length:
            del self._trail[max(self._trail, key=lambda kept: _uselessness(kept, tick))]

    def before(self, tick: int) -> tuple[int, Any]:
        """The latest keyframe at or before a tick, with its own tick. At 0 it may be `UNSAVED`."""
        slot = min(tick // self.spacing, len(self._grid) - 1)
        while slot and self._grid[slot] is UNSAVED:
            slot -= 1
        first = slot * self.spacing
        nearest = max((kept for kept in self._trail if first < kept <= tick), default=None)
        return (first, self._grid[slot]) if nearest is None else (nearest, self._trail[nearest])


def stepping_stones(start: int, stop: int) -> list[int]:
    """Where to save on the way to `stop` so that going on backwards is cheap.

    They are `stop` with more and more of its low bits cleared. Walking back over n ticks then
    takes about log2(n) / 2 steps for each, where a lone keyframe would take n / 2.
    """
    stones = []
    while stop > start:
        stones.append(stop)
        stop &= stop - 1
    return stones[::-1]


def _uselessness(kept: int, tick: int) -> tuple[bool, int]:
    """In reverse play, states that lie ahead have been passed already."""
    return kept > tick, abs(kept - tick)
