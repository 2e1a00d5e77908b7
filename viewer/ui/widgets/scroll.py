"""The scroll position and scroll bar of any widget whose content is taller than it is."""

from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas

_MIN_THUMB = 24.0


class ScrollState:
    """The owner chooses the unit of `offset`, such as rows or canvas units."""

    def __init__(self) -> None:
        self.offset = self._content = self._visible = 0.0

    @property
    def overflows(self) -> bool:
        return self._content > self._visible + 0.01

    def resize(self, content: float, visible: float) -> None:
        """Also moves the offset back into range."""
        self._content, self._visible = content, visible
        self.offset = max(0.0, min(self.offset, content - visible))

    def reveal(self, start: float, end: float) -> None:
        """Scrolls as little as it takes to show that part of the content."""
        self.offset = min(max(self.offset, end - self._visible), start)

    def draw_bar(self, canvas: Canvas, track: FRect) -> None:
        if self.overflows:
            length = max(_MIN_THUMB, track.height * self._visible / self._content)
            top = (track.height - length) * self.offset / (self._content - self._visible)
            thumb = track.left, track.top + top, track.width, length
            canvas.box(thumb, theme.DIM, track.width / 2)
