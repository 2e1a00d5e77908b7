"""The timeline's ruler: a range of the recording drawn across the screen, with its marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from pygame import FRect

from replay import clock
from replay.play.transport import Transport
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour

_GRADUATIONS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400)
_MIN_GRADUATION = 130
_MIN_SPAN_S = 4
_SNAP = 7
_TIME = theme.SMALL.sized(16).coloured(theme.DIM)


class MarkShape(Enum):
    """The last three are drawn below the track, and the others above it."""

    NOTCH = auto()
    DOT = auto()
    CROSS = auto()
    RISE = auto()
    FALL = auto()
    FLAG = auto()
    DIAMOND = auto()
    SQUARE = auto()


_BELOW = (MarkShape.FLAG, MarkShape.DIAMOND, MarkShape.SQUARE)
_OUTLINES: dict[MarkShape, list[Point]] = {
    MarkShape.RISE: [(-7, 6), (0, -7), (7, 6)],
    MarkShape.FALL: [(-7, -6), (0, 7), (7, -6)],
    MarkShape.FLAG: [(-6, -8), (6, -8), (6, 9), (0, 4), (-6, 9)],
    MarkShape.DIAMOND: [(-9, 0), (0, -9), (9, 0), (0, 9)],
    MarkShape.SQUARE: [(-7, -7), (7, -7), (7, 7), (-7, 7)],
}


class Mark(NamedTuple):
    tick: int
    shape: MarkShape
    colour: Colour
    text: str

    @property
    def movable(self) -> bool:
        return self.shape in _BELOW


Layers = Sequence[Sequence[Mark]]  # Each in tick order. A later layer lies over an earlier one.


class Ruler:
    """Shows the whole recording until it is magnified, and then keeps the playhead in view."""

    def __init__(self, transport: Transport) -> None:
        self.rect = FRect(0, 0, 1, 1)
        self._transport = transport
        self.first = 0.0  # The time at the left end.
        self.headroom = 0.0  # The room after the end, as a share of what is shown.
        self._span: float | None = None
        self._seen_time = 0.0

    @property
    def span(self) -> float:
        return self._span or self._whole

    @property
    def track_y(self) -> float:
        return self.rect.top + 36

    @property
    def _whole(self) -> float:
        return max(self._transport.length, 1) / (1 - self.headroom)

    def x_of(self, time: float) -> float:
        return self.rect.left + (time - self.first) / self.span * self.rect.width

    def tick_at(self, x: float) -> int:
        along = min(max((x - self.rect.left) / self.rect.width, 0.0), 1.0)
        return min(round(self.first + along * self.span), self._transport.length)

    def magnify(self, factor: float, x: float) -> None:
        """The time under `x` stays there."""
        pivot = self.tick_at(x)
        span = max(self.span / factor, _MIN_SPAN_S * self._transport.tick_rate)
        first = pivot - (pivot - self.first) * span / self.span
        self._span = span if span < self._whole else None
        self._scroll_to(first)

    def scroll(self, units: float) -> None:
        self._scroll_to(self.first + units / self.rect.width * self.span)

    def mark_at(self, point: Point, layers: Layers) -> Mark | None:
        if abs(point[1] - self.track_y) < 9:
            return None  # The track itself is for exact scrubbing.
        below = point[1] > self.track_y
        first, last = self.tick_at(point[0] - _SNAP), self.tick_at(point[0] + _SNAP)
        for layer in reversed(layers):
            near = [mark for mark in _between(layer, first, last) if mark.movable == below]
            if near:
                return min(near, key=lambda mark: abs(self.x_of(mark.tick) - point[0]))
        return None

    def draw(
        self, canvas: Canvas, indexed: int, marked: tuple[int, int] | None, layers: Layers
    ) -> None:
        time = self._transport.time
        if time != self._seen_time and not self.first <= time <= self.first + self.span:
            self._scroll_to(time - self.span * (0.1 if time > self._seen_time else 0.9))
        self._seen_time = time

        self._draw_graduations(canvas, [layer for layer in layers if layer and layer[0].movable])
        if marked:
            self._draw_range(canvas, *marked, 26, (*theme.ACCENT, 46))
            for tick in marked:
                self._draw_range(canvas, tick, tick, 26, theme.ACCENT)
        self._draw_range(canvas, 0, self._transport.length, 6, theme.WELL)
        self._draw_range(canvas, 0, indexed, 6, (70, 82, 100))
        self._draw_range(canvas, 0, time, 6, theme.ACCENT)
        for layer in layers:
            self._draw_marks(canvas, layer)
        if self.first <= time <= self.first + self.span:
            canvas.circle((self.x_of(time), self.track_y), 9, theme.WHITE)

    def _scroll_to(self, first: float) -> None:
        self.first = max(0.0, min(first, self._transport.length - self.span * (1 - self.headroom)))

    def _draw_range(
        self, canvas: Canvas, first: float, last: float, height: float, colour: Colour
    ) -> None:
        left, right = max(self.x_of(first), self.rect.left), min(self.x_of(last), self.rect.right)
        if left <= right:
            canvas.box((left - 1, self.track_y - height / 2, right - left + 2, height), colour)

    def _draw_graduations(self, canvas: Canvas, hanging: Layers) -> None:
        """A time that a mark would cover is left out."""
        rate = self._transport.tick_rate
        least_s = _MIN_GRADUATION / self.rect.width * self.span / rate
        step = rate * next((each for each in _GRADUATIONS_S if each >= least_s), _GRADUATIONS_S[-1])
        first, end = max(self.first, 0), min(self.first + self.span, self._transport.length + 1)
        for tick in range(-int(-first // step) * step, int(end), step):
            x = self.x_of(tick)
            canvas.box((x - 0.5, self.track_y + 8, 1, 18), theme.RULE)
            beside = self.tick_at(x - 3), self.tick_at(x + 52)
            if x < self.rect.right - 50 and not any(_between(it, *beside) for it in hanging):
                canvas.text(clock(tick, rate), (x + 6, self.track_y + 20), _TIME)

    def _draw_marks(self, canvas: Canvas, layer: Sequence[Mark]) -> None:
        """Marks that would overlap an earlier one are skipped, which also keeps this fast."""
        index = bisect_left(layer, self.first, key=_tick)
        while index < len(layer) and (mark := layer[index]).tick <= self.first + self.span:
            y = self.track_y + (20 if mark.movable else -19)
            draw_mark(canvas, (self.x_of(mark.tick), y), mark)
            clear = (
                mark.tick
                + (4 if mark.shape is MarkShape.NOTCH else 11) * self.span / self.rect.width
            )
            index = bisect_right(layer, clear, index + 1, key=_tick)


def draw_mark(canvas: Canvas, at: Point, mark: Mark) -> None:
    x, y = (round(along * canvas.unit) / canvas.unit for along in at)
    if mark.shape is MarkShape.NOTCH:
        canvas.box((x - 1, y - 1, 2, 9), mark.colour[:3])
    elif mark.shape is MarkShape.DOT:
        canvas.circle((x, y + 1), 4.5, mark.colour)
    elif mark.shape is MarkShape.CROSS:
        canvas.lines(
            [(x - 5, y - 5), (x + 5, y + 5), (x, y), (x + 5, y - 5), (x - 5, y + 5)], mark.colour, 3
        )
    else:
        canvas.polygon([(x + dx, y + dy) for dx, dy in _OUTLINES[mark.shape]], mark.colour)


def neighbour(layers: Layers, time: float, direction: int) -> Mark | None:
    """The nearest mark after a time, or before it."""
    if direction > 0:
        found = [
            layer[at]
            for layer in layers
            if (at := bisect_right(layer, time, key=_tick)) < len(layer)
        ]
        return min(found, key=_tick, default=None)
    found = [layer[at - 1] for layer in layers if (at := bisect_left(layer, time, key=_tick))]
    return max(found, key=_tick, default=None)


def _between(layer: Sequence[Mark], first: int, last: int) -> Sequence[Mark]:
    return layer[bisect_left(layer, first, key=_tick) : bisect_right(layer, last, key=_tick)]


def _tick(mark: Mark) -> int:
    return mark.tick
