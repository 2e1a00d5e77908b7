"""The scrubbing screen for any source."""

from pygame import Surface

from viewer.gfx.canvas import Canvas
from viewer.source.protocol import FrameTime, Source
from viewer.ui.timeline.scrubber import Scrubber


class SourceScrubber(Scrubber):
    def __init__(self, source: Source, at_s: float = 0.0) -> None:
        super().__init__(source.playhead, at_s)
        self._source = source

    def draw_picture(self, canvas: Canvas, time: float) -> None:
        self.draw_preview(canvas.surface, round(time))

    def draw_preview(self, surface: Surface, tick: int) -> None:
        self._source.draw(surface, FrameTime(tick, tick + 1))
