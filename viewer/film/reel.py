"""Edits highlights into a reel of a given length: lead-ins, slow motion and room for the cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from math import ceil

from sim.units import TICK_RATE
from viewer.camera.framing import smoothstep
from viewer.film.highlights import Highlight, Sort, ranked
from viewer.video.grid import Pace, Passage

_OPENING_S, _CLOSING_S = 3.0, 3.5
_CARDS_SHARE = 0.2  # Each, of a reel too short for their full length.
_SHORTEST_JUMP_TICKS = 90  # A smaller one looks like a fault, so the film runs on.
_SLOWING_TICKS, _QUICKENING_TICKS = (-20.0, -5.0), (14.0, 40.0)
_TIGHTEST = 0.8  # How far lead-ins may be trimmed to let in one more highlight.
_CLIP_ROOM = 1.8
_MAX_CANDIDATES = 200


@dataclass(frozen=True)
class Reel:
    """The title card stands until `opening_end`, and the result from `closing_start`.

    The last passage may run on past the recording, whose last frame then holds.
    """

    passages: Sequence[Passage]
    highlights: Sequence[Highlight]
    opening_end: int
    closing_start: int


def edit_reel(
    highlights: Sequence[Highlight], ticks: range, seconds: float, speed: float = 1.0
) -> Reel:
    """About `seconds` long, unless the whole of `ticks` is shorter."""
    editor = _Editor(ticks, seconds, speed)
    inside = [it for it in highlights if it.tick in ticks]
    picked: list[Highlight] = []
    for highlight in islice(ranked(inside), _MAX_CANDIDATES):
        if editor.seconds([*picked, highlight], _TIGHTEST) <= seconds:
            picked.append(highlight)
    tight, loose = _TIGHTEST, 2.0 * len(ticks) / TICK_RATE
    while loose - tight > 0.005:
        middle = (tight * loose) ** 0.5
        tight, loose = (
            (middle, loose) if editor.seconds(picked, middle) < seconds else (tight, middle)
        )
    room = min(tight, loose, key=lambda room: abs(editor.seconds(picked, room) - seconds))
    return editor.reel(picked, room)


def best_clips(
    highlights: Sequence[Highlight], ticks: int, count: int
) -> list[tuple[Highlight, range]]:
    """The best moments that do not overlap, each with the ticks of a clip that stands alone."""
    clips: list[tuple[Highlight, range]] = []
    for highlight in ranked(highlights):
        if len(clips) == count:
            break
        core, clip = highlight.span(), highlight.span(_CLIP_ROOM)
        shown = any(core.start < other.stop and other.start < core.stop for _, other in clips)
        if not shown and highlight.sort is not Sort.RADIO:
            clips.append((highlight, range(max(clip.start, 0), min(clip.stop, ticks))))
    return clips


class _Editor:
    """`picked` is in order of merit, and `room` scales every lead-in."""

    def __init__(self, ticks: range, seconds: float, speed: float) -> None:
        self._ticks = ticks
        self._speed = speed
        self._opening, self._closing = (
            round(min(card_s, _CARDS_SHARE * seconds) * speed * TICK_RATE)
            for card_s in (_OPENING_S, _CLOSING_S)
        )

    def reel(self, picked: Sequence[Highlight], room: float) -> Reel:
        spans, closing_start = self._spans(picked, room)
        passages = []
        for start, end in spans:
            slowed = [it for it in self._slowed(picked) if start <= it.tick < end]
            pace = Pace(partial(_speed_at, slowed, self._speed), range(start, end))
            passages.append(Passage(start, end, pace))
        in_order = sorted(picked, key=lambda it: it.tick)
        return Reel(passages, in_order, self._ticks.start + self._opening, closing_start)

    def seconds(self, picked: Sequence[Highlight], room: float) -> float:
        ticks = sum(end - start for start, end in self._spans(picked, room)[0])
        lingering = sum(_lingering_ticks(it.sort.slowest) for it in self._slowed(picked))
        return (ticks + lingering) / self._speed / TICK_RATE

    def _slowed(self, picked: Sequence[Highlight]) -> Sequence[Highlight]:
        """Slow motion wears thin, so only the best get it."""
        return picked[: ceil(0.6 * len(picked))]

    def _spans(self, picked: Sequence[Highlight], room: float) -> tuple[list[tuple[int, int]], int]:
        first, last = self._ticks.start, self._ticks.stop
        closing_start = max(
            last - self._closing,
            min(last, first + self._opening),
            *(min(last, it.span().stop) for it in picked),
        )
        opening = range(first, first + round(self._opening * max(room, 1.0)))
        shown = [opening, *(it.span(room) for it in picked)]
        wanted = [(max(span.start, first), min(span.stop, last)) for span in shown]
        spans: list[tuple[int, int]] = []
        for start, end in sorted([*wanted, (closing_start, closing_start + self._closing)]):
            if spans and start - spans[-1][1] < _SHORTEST_JUMP_TICKS:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        return spans, closing_start


def _speed_at(slowed: Sequence[Highlight], speed: float, time: float) -> float:
    return speed * min((_dip(it.sort.slowest, time - it.tick) for it in slowed), default=1.0)


def _dip(slowest: float, since: float) -> float:
    if not _SLOWING_TICKS[0] < since < _QUICKENING_TICKS[1]:
        return 1.0
    depth = smoothstep(since, *_SLOWING_TICKS) - smoothstep(since, *_QUICKENING_TICKS)
    return float(slowest**depth)


@cache
def _lingering_ticks(slowest: float) -> float:
    """The film time that one dip in speed adds."""
    ticks = range(int(_SLOWING_TICKS[0]), int(_QUICKENING_TICKS[1]))
    return sum(1 / _dip(slowest, tick + 0.5) - 1 for tick in ticks)
