"""Trades detail, then resolution, for frame rate. Only a live window does this."""

from statistics import median
from typing import NamedTuple

from viewer.picture.detail import FULL, LOW, MEDIUM, Detail
from viewer.ui.clock import FRAME_S


class QualityLevel(NamedTuple):
    detail: Detail
    resolution: float  # Of the world, along each side. Text and instruments stay sharp.


QUALITY_LEVELS = (
    QualityLevel(FULL, 1.0),
    QualityLevel(MEDIUM, 1.0),
    QualityLevel(MEDIUM, 0.75),
    QualityLevel(LOW, 0.625),
    QualityLevel(LOW, 0.5),
    QualityLevel(LOW, 0.375),
)

_SAMPLE_S = 0.75
_MIN_FRAMES = 8
_SLOW_FRAME_S = 1.05 * FRAME_S
_FAST_FRAME_S = 0.65 * FRAME_S
_FIRST_FAST_SAMPLES = 4


class QualityController:
    """Lowers the quality at once, and raises it slowly, waiting longer after each failed try."""

    def __init__(self) -> None:
        self._level = 0
        self._costs_s: list[float] = []
        self._sampled_s = 0.0
        self._fast_samples = 0
        self._fast_samples_needed = _FIRST_FAST_SAMPLES
        self._just_raised = False

    @property
    def quality(self) -> QualityLevel:
        return QUALITY_LEVELS[self._level]

    def observe(self, cost_s: float) -> None:
        """Takes the work that one frame needed. The median ignores a lone slow one."""
        self._costs_s.append(cost_s)
        self._sampled_s += max(cost_s, FRAME_S)
        if self._sampled_s >= _SAMPLE_S and len(self._costs_s) >= _MIN_FRAMES:
            self._adjust(median(self._costs_s))
            self._costs_s, self._sampled_s = [], 0.0

    def _adjust(self, cost_s: float) -> None:
        just_raised, self._just_raised = self._just_raised, False
        self._fast_samples = self._fast_samples + 1 if cost_s < _FAST_FRAME_S else 0
        if cost_s > _SLOW_FRAME_S:
            self._level = min(self._level + 1, len(QUALITY_LEVELS) - 1)
            self._fast_samples_needed *= 2 if just_raised else 1
        elif self._level and self._fast_samples >= self._fast_samples_needed:
            self._level, self._fast_samples, self._just_raised = self._level - 1, 0, True
