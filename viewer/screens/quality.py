"""Trades detail, then resolution, for frame rate. Only a live window does this."""

from statistics import median
from typing import NamedTuple

from viewer.flat.detail import FULL, LOW, MEDIUM, Detail
from viewer.ui.clock import FRAME_S


class Quality(NamedTuple):
    detail: Detail
    resolution: float  # Of the world, along each side. Text and instruments stay sharp.


LADDER = (
    Quality(FULL, 1.0),
    Quality(MEDIUM, 1.0),
    Quality(MEDIUM, 0.75),
    Quality(LOW, 0.625),
    Quality(LOW, 0.5),
    Quality(LOW, 0.375),
)

_VERDICT_S = 0.75
_FEWEST_FRAMES = 8
_SLOW_S = 1.05 * FRAME_S
_EASY_S = 0.65 * FRAME_S
_FIRST_PATIENCE = 4


class Governor:
    """Steps down the ladder at once and up it slowly, more slowly after each failed try."""

    def __init__(self) -> None:
        self._rung = 0
        self._costs_s: list[float] = []
        self._watched_s = 0.0
        self._easy_verdicts = 0
        self._patience = _FIRST_PATIENCE
        self._on_trial = False

    @property
    def quality(self) -> Quality:
        return LADDER[self._rung]

    def observe(self, cost_s: float) -> None:
        """Takes the work that one frame needed. The median ignores a lone slow one."""
        self._costs_s.append(cost_s)
        self._watched_s += max(cost_s, FRAME_S)
        if self._watched_s >= _VERDICT_S and len(self._costs_s) >= _FEWEST_FRAMES:
            self._judge(median(self._costs_s))
            self._costs_s, self._watched_s = [], 0.0

    def _judge(self, cost_s: float) -> None:
        on_trial, self._on_trial = self._on_trial, False
        self._easy_verdicts = self._easy_verdicts + 1 if cost_s < _EASY_S else 0
        if cost_s > _SLOW_S:
            self._rung = min(self._rung + 1, len(LADDER) - 1)
            self._patience *= 2 if on_trial else 1
        elif self._rung and self._easy_verdicts >= self._patience:
            self._rung, self._easy_verdicts, self._on_trial = self._rung - 1, 0, True
