"""Builds a reel of a given length from highlights, with lead-ins, slow motion and two cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from math import ceil

from flight.reports.highlights import Highlight, HighlightKind, ranked
from sim.units import TICK_RATE
from viewer.gfx.maths import smoothstep
from viewer.video.timing import Segment, TimeMap

_OPENING_S, _CLOSING_S = 3.0, 3.5
_CARDS_SHARE = 0.2  # In a short reel, each card takes at most this share.
_MIN_JUMP_TICKS = 90  # A shorter jump looks like a glitch, so the video plays through it.
_SLOWING_TICKS, _RECOVERY_TICKS = (-20.0, -5.0), (14.0, 40.0)
_MIN_PADDING = 0.8  # Lead-ins may shrink to this share to fit one more highlight.
_CLIP_PADDING = 1.8
_MAX_CANDIDATES = 200
_CHAPTER_SCORE = 20.0
_MAX_CHAPTERS = 100
_MIN_CHAPTER_TICKS = 3 * TICK_RATE


@dataclass(frozen=True)
class Reel:
    """The title card shows until `opening_end`, and the result from `closing_start`.

    The last segment may run past the end of the recording, and then repeats its last frame.
    """

    segments: Sequence[Segment]
    highlights: Sequence[Highlight]
    opening_end: int
    closing_start: int


def edit_reel(
    highlights: Sequence[Highlight], ticks: range, seconds: float, speed: float = 1.0
) -> Reel:
    """Returns a reel of about `seconds`, unless the whole of `ticks` is shorter."""
    editor = _ReelPlanner(ticks, seconds, speed)
    inside = [it for it in highlights if it.tick in ticks]
    picked: list[Highlight] = []
    for highlight in islice(ranked(inside), _MAX_CANDIDATES):
        if editor.seconds([*picked, highlight], _MIN_PADDING) <= seconds:
            picked.append(highlight)
    tight, loose = _MIN_PADDING, 2.0 * len(ticks) / TICK_RATE
    while loose - tight > 0.005:
        middle = (tight * loose) ** 0.5
        tight, loose = (
            (middle, loose) if editor.seconds(picked, middle) < seconds else (tight, middle)
        )
    padding = min(tight, loose, key=lambda padding: abs(editor.seconds(picked, padding) - seconds))
    return editor.reel(picked, padding)


def best_clips(
    highlights: Sequence[Highlight], ticks: int, count: int
) -> list[tuple[Highlight, range]]:
    """Returns the best highlights that do not overlap, each with the ticks of its own clip."""
    clips: list[tuple[Highlight, range]] = []
    for highlight in ranked(highlights):
        if len(clips) == count:
            break
        core, clip = highlight.span(), highlight.span(_CLIP_PADDING)
        shown = any(core.start < other.stop and other.start < core.stop for _, other in clips)
        if not shown and highlight.kind is not HighlightKind.RADIO:
            clips.append((highlight, range(max(clip.start, 0), min(clip.stop, ticks))))
    return clips


def chapters(
    highlights: Sequence[Highlight], segments: Sequence[Segment]
) -> list[tuple[float, str]]:
    """Returns each chapter's start, a little before its highlight, and its name."""
    starts: dict[float, str] = {}
    for it in sorted(highlights, key=lambda it: -it.score):
        segment = next((each for each in segments if each.start <= it.tick < each.end), None)
        if segment and it.score > _CHAPTER_SCORE and len(starts) < _MAX_CHAPTERS:
            start = max(segment.start, it.span().start)
            if start - segments[0].start < _MIN_CHAPTER_TICKS:
                start = segments[0].start
            if all(abs(start - other) >= _MIN_CHAPTER_TICKS for other in starts):
                starts[start] = it.caption
    return sorted(starts.items())


class _ReelPlanner:
    """Lays out a reel. `picked` is sorted best first, and `padding` scales every lead-in."""

    def __init__(self, ticks: range, seconds: float, speed: float) -> None:
        self._ticks = ticks
        self._speed = speed
        self._opening, self._closing = (
            round(min(card_s, _CARDS_SHARE * seconds) * speed * TICK_RATE)
            for card_s in (_OPENING_S, _CLOSING_S)
        )

    def reel(self, picked: Sequence[Highlight], padding: float) -> Reel:
        spans, closing_start = self._spans(picked, padding)
        segments = []
        for start, end in spans:
            slowed = [it for it in self._slowed(picked) if start <= it.tick < end]
            time_map = TimeMap(partial(_speed_at, slowed, self._speed), range(start, end))
            segments.append(Segment(start, end, time_map))
        in_order = sorted(picked, key=lambda it: it.tick)
        return Reel(segments, in_order, self._ticks.start + self._opening, closing_start)

    def seconds(self, picked: Sequence[Highlight], padding: float) -> float:
        ticks = sum(end - start for start, end in self._spans(picked, padding)[0])
        slowdown = sum(_slowdown_ticks(it.kind.slowest) for it in self._slowed(picked))
        return (ticks + slowdown) / self._speed / TICK_RATE

    def _slowed(self, picked: Sequence[Highlight]) -> Sequence[Highlight]:
        """Only the best highlights get slow motion, because too much of it is tiring."""
        return picked[: ceil(0.6 * len(picked))]

    def _spans(
        self, picked: Sequence[Highlight], padding: float
    ) -> tuple[list[tuple[int, int]], int]:
        first, last = self._ticks.start, self._ticks.stop
        closing_start = max(
            last - self._closing,
            min(last, first + self._opening),
            *(min(last, it.span().stop) for it in picked),
        )
        opening = range(first, first + round(self._opening * max(padding, 1.0)))
        shown = [opening, *(it.span(padding) for it in picked)]
        wanted = [(max(span.start, first), min(span.stop, last)) for span in shown]
        spans: list[tuple[int, int]] = []
        for start, end in sorted([*wanted, (closing_start, closing_start + self._closing)]):
            if spans and start - spans[-1][1] < _MIN_JUMP_TICKS:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        return spans, closing_start


def _speed_at(slowed: Sequence[Highlight], speed: float, time: float) -> float:
    return speed * min(
        (_slow_motion(it.kind.slowest, time - it.tick) for it in slowed), default=1.0
    )


def _slow_motion(slowest: float, since: float) -> float:
    if not _SLOWING_TICKS[0] < since < _RECOVERY_TICKS[1]:
        return 1.0
    depth = smoothstep(since, *_SLOWING_TICKS) - smoothstep(since, *_RECOVERY_TICKS)
    return float(slowest**depth)


@cache
def _slowdown_ticks(slowest: float) -> float:
    """Returns the video time that one slow-motion effect adds."""
    ticks = range(int(_SLOWING_TICKS[0]), int(_RECOVERY_TICKS[1]))
    return sum(1 / _slow_motion(slowest, tick + 0.5) - 1 for tick in ticks)
