"""The screen that plays a recording: a picture above, a timeline and its controls below."""

from functools import partial

from pygame import Event

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.source.protocol import Seekable
from viewer.ui.keyboard import chord_of
from viewer.ui.timeline.bar import BAR_HEIGHT, InOut
from viewer.ui.timeline.ruler import Layers, Mark, MarkShape
from viewer.ui.timeline.screen import TimelineScreen
from viewer.ui.widgets.chips import draw_hint
from viewer.ui.widgets.shortcuts import Shortcut, press

# The seconds of each frame spent on indexing: while playing, while paused, and while a seek
# waits for it.
_PLAYING_S, _PAUSED_S, _WAITING_S = 0.004, 0.025, 0.05
_PROGRESS_S = 0.3
_LIVE_S = 2.0  # A file that has not grown for this long is no longer being written.


class Scrubber(TimelineScreen):
    """A subclass draws the picture and keeps the in and out marks. It may add tools and keys."""

    def __init__(self, playhead: Seekable, tick_rate: int, at_s: float) -> None:
        super().__init__(tick_rate, playhead.length, at_s)
        self.playhead = playhead
        self.held_open = False  # True if a paused flight is still writing the file.
        self._drawn_indexed = 0
        self._undrawn_s = 0.0
        self._unchanged_s = 0.0

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        """Fills a canvas that covers the window above the bar."""
        raise NotImplementedError

    @property
    def indexed(self) -> int:
        return self.playhead.indexed

    def can_preview(self, tick: int) -> bool:
        return tick <= self.playhead.indexed

    def handle_picture(self, event: Event) -> None:
        """Receives the events that the bar and the shortcuts did not handle."""

    def pace(self) -> float:
        """Returns a factor on the chosen playback speed."""
        return 1.0

    def marks(self) -> Layers:
        faults = (self.playhead.divergence, self.playhead.failure)
        return [
            [Mark(fault.tick, MarkShape.CROSS, theme.BAD, str(fault)) for fault in faults if fault]
        ]

    def marking_shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("I O", "Mark in, mark out", self.mark_in, self.mark_out),
            Shortcut("X", "Clear in and out", partial(self.set_in_out, None, None)),
            Shortcut("R", "Loop from in to out", self.toggle_loop),
        ]

    @property
    def in_out(self) -> InOut:
        raise NotImplementedError

    def set_in_out(self, first: int | None, last: int | None) -> None:
        raise NotImplementedError

    def mark_in(self) -> None:
        """Drops the out mark if it would not come after the new in mark."""
        tick, (_, last) = self.transport.tick, self.in_out
        self.set_in_out(tick, last if last is not None and last > tick else None)

    def mark_out(self) -> None:
        tick, (first, _) = int(self.transport.time), self.in_out
        self.set_in_out(first if first is not None and first < tick else None, tick or None)

    @property
    def marked(self) -> tuple[int, int] | None:
        """The ticks from the in mark to the out mark. A missing one is the recording's end."""
        first, last = self.in_out
        end = self.transport.length if last is None else min(last, self.transport.length)
        return (first or 0, end) if (first, last) != (None, None) and (first or 0) < end else None

    @property
    def time(self) -> float:
        """The time shown. It lags the transport until the recording is indexed that far."""
        return min(self.transport.time, float(self.playhead.indexed))

    @property
    def running(self) -> bool:
        transport = self.transport
        return transport.playing and not self.bar.scrubbing and self.time == transport.time

    def problem(self) -> str | None:
        return self.playhead.recording.problem

    def troubles(self) -> list[str]:
        """Returns the recording's problems, which stay on screen."""
        playhead, found = self.playhead, []
        if not self.transport.growing and not self.held_open:
            if problem := self.problem():
                found.append(f"This recording is only {problem}")
            elif playhead.recording.end is None:
                found.append("This recording was never finished. It plays as far as it goes.")
        if playhead.divergence:
            found.append(f"This replay {playhead.divergence}. What follows is not what was played.")
        if playhead.failure:
            found.append(f"This replay stops early: {playhead.failure}")
        return found

    def animating(self) -> bool:
        return self.transport.playing or self.time < self.transport.time

    def update(self, elapsed_s: float) -> None:
        transport, playhead = self.transport, self.playhead
        transport.loop = self.marked if self.looping and self.in_out[1] is not None else None
        if self.running:
            transport.advance(elapsed_s * self.pace())
        budget_s = _PLAYING_S if transport.playing else _PAUSED_S
        if transport.time > playhead.indexed:
            budget_s = _WAITING_S
        self._index(budget_s, elapsed_s)

        grew = playhead.length > transport.length
        self._unchanged_s = 0.0 if grew else self._unchanged_s + elapsed_s
        unfinished = playhead.recording.end is None and not self.held_open
        growing = unfinished and self._unchanged_s < _LIVE_S
        if (playhead.length, growing) != (transport.length, transport.growing):
            transport.length, transport.growing = playhead.length, growing
            transport.time = min(transport.time, float(transport.length))
            self.window.redraw()

    def handle(self, event: Event) -> None:
        if not self.bar.handle(event) and not (chord_of(event) and press(self.shortcuts(), event)):
            self.handle_picture(event)

    def picture_canvas(self, canvas: Canvas) -> Canvas:
        height = canvas.rect.height - BAR_HEIGHT * self.bar.shown
        area = canvas.pixels((0, 0, canvas.rect.width, height)).clip(canvas.surface.get_rect())
        return Canvas(canvas.surface.subsurface(area), canvas.unit, canvas.cache)

    def draw(self, canvas: Canvas) -> None:
        picture = self.picture_canvas(canvas)
        self.draw_picture(picture, self.time)
        path = self.playhead.recording.path
        self.retitle(path.stem if path else "replay")
        lines = [(trouble, theme.BAD) for trouble in self.troubles()]
        if self.transport.time - self.time > 5 * self.transport.tick_rate:
            lines.append(
                (f"Replaying up to there: {self.time / self.transport.time:.0%}", theme.WHITE)
            )
        for row, (line, colour) in enumerate(lines):
            draw_hint(
                canvas, line, (picture.rect.centerx, picture.rect.bottom - 176 - 46 * row), colour
            )
        if self.bar.shown:
            self.bar.draw(canvas, picture.rect.bottom)

    def _index(self, budget_s: float, elapsed_s: float) -> None:
        """Indexes for a while. It redraws only now and then, to leave time for indexing."""
        waiting = self.time < self.transport.time
        done = self.playhead.index(budget_s)
        self._undrawn_s += elapsed_s
        due = done or waiting or self._undrawn_s > _PROGRESS_S
        if due and self.playhead.indexed != self._drawn_indexed:
            self._drawn_indexed, self._undrawn_s = self.playhead.indexed, 0.0
            self.window.redraw()
