"""Forked copies of a replay to seek from, within a budget of memory."""

import re
from bisect import bisect_right
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from replay.capture.replays import Replay

MIN_SPACING = 30
MAX_CHECKPOINTS = 160  # Each takes a process and a descriptor.
MIN_CHECKPOINT_BYTES = 1 << 20

_MEMORY_LINES = [re.compile(rf"(?m)^{name}:\s+(\d+) kB") for name in ("Private_Dirty", "Pss")]
_done = attrgetter("done")


class _Memory(NamedTuple):
    own_bytes: int
    share_bytes: int  # Its own pages, and its share of those that it has in common with others.


class Checkpoints:
    """When they outgrow the budget, those with the closest neighbours go, so the rest stay even."""

    def __init__(self, budget_bytes: int, frames: int) -> None:
        self.spacing = max(MIN_SPACING, frames // MAX_CHECKPOINTS + 1)
        self.due = 1  # The first spares every seek the game's loading.
        self._budget_bytes = budget_bytes
        self._kept: list[Replay] = []
        self._adds_until_measure = 0

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, source: Replay) -> None:
        if copy := source.fork():
            self._kept.append(copy)
            self._adds_until_measure -= 1
            if self._adds_until_measure <= 0:
                self._adds_until_measure = 1 + len(self._kept) // 12  # Each takes a millisecond.
                self._thin(source)
        self.due = source.done + self.spacing

    def before(self, done: int) -> Replay | None:
        """The latest that has shown no more than so many frames."""
        index = bisect_right(self._kept, done, key=_done)
        return self._kept[index - 1] if index else None

    def drop(self, checkpoint: Replay) -> None:
        self._kept.remove(checkpoint)
        checkpoint.close()

    def memory_bytes(self) -> int:
        return sum(memory_bytes(each.pid) for each in self._kept)

    def close(self) -> None:
        while self._kept:
            self._kept.pop().close()

    def _thin(self, source: Replay) -> None:
        """A few at a time, since pages that several of them share are freed with the last."""
        kept = self._kept
        while len(kept) > 1 and (excess := self._excess(source)) > 0:
            for _ in range(min(excess, self._adds_until_measure, len(kept) - 1)):
                gaps = {kept[n + 1].done - kept[n - 1].done: n for n in range(1, len(kept) - 1)}
                self.drop(kept[gaps[min(gaps)] if gaps else -1])
            self.spacing = max(self.spacing, source.done // len(kept))

    def _excess(self, source: Replay) -> int:
        """How many must go, to leave room for those before the next measure and a copy that seeks.

        All share the game's pictures and sounds, so one more costs only the pages of its own.
        """
        used = [_memory(each.pid) for each in (*self._kept, source)]
        settled = [each.own_bytes for each in used[:-2]]  # The last two have only just parted.
        each_bytes = max(MIN_CHECKPOINT_BYTES, median_low(settled))
        spare_bytes = self._budget_bytes - sum(each.share_bytes for each in used)
        return self._adds_until_measure + 1 - spare_bytes // each_bytes


def memory_bytes(pid: int) -> int:
    return _memory(pid).share_bytes


def _memory(pid: int) -> _Memory:
    for name in ("smaps_rollup", "smaps"):
        with suppress(OSError):
            text = Path(f"/proc/{pid}/{name}").read_text(errors="replace")
            return _Memory(*(sum(map(int, lines.findall(text))) << 10 for lines in _MEMORY_LINES))
    return _Memory(0, 0)
