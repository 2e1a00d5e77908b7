"""The frame round the map: where each part goes, the rail of tools and the status line."""

from collections.abc import Callable, Sequence

from pygame import FRect

from flight.editing.preview import Flaw
from viewer.editor.state import EditorState
from viewer.editor.tools import Tool
from viewer.editor.tools.base import PANEL_WIDTH
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets import Widget

_BAR, _RAIL, _STRIP, _STATUS, _MARGIN = 68, 108, 84, 40, 20
_BUTTON_WIDTH, _TOOL_HEIGHT = 156, 96
_SIDEBAR = (17, 25, 38)


class Layout:
    """A wide panel lies over the map, so that the map keeps its size from tool to tool."""

    def __init__(self, window: FRect, panel_width: float) -> None:
        self.window = window
        self.bar = FRect(0, 0, window.width, _BAR)
        self.status = FRect(0, window.bottom - _STATUS, window.width, _STATUS)
        height = self.status.top - _BAR
        self.rail = FRect(0, _BAR, _RAIL, height)
        self.panel = FRect(window.right - panel_width, _BAR, panel_width, height)
        self.map = FRect(_RAIL, _BAR, window.width - _RAIL - PANEL_WIDTH, height - _STRIP)
        self.uncovered_map = FRect(_RAIL, _BAR, self.panel.left - _RAIL, self.map.height)
        self.strip = FRect(_RAIL, self.map.bottom + 2, self.uncovered_map.width, _STRIP - 2)
        self.heading = self.panel.left + _MARGIN, _BAR + 38
        self.widgets = FRect(self.heading[0], _BAR + 72, panel_width - 2 * _MARGIN, height - 88)

    def buttons(self, count: int) -> FRect:
        width = count * _BUTTON_WIDTH
        return FRect(self.window.right - _MARGIN - width, 10, width, _BAR - 20)


class Rail(Widget):
    height = 0.0

    def __init__(
        self,
        tools: Sequence[Tool],
        in_hand: Callable[[], Tool],
        on_choose: Callable[[Tool], object],
    ) -> None:
        super().__init__()
        self._tools, self._in_hand, self._on_choose = tools, in_hand, on_choose

    def press(self, point: Point) -> None:
        for tool in self._tools[int((point[1] - self.rect.top) / _TOOL_HEIGHT) :][:1]:
            self._on_choose(tool)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for index, tool in enumerate(self._tools):
            cell = FRect(0, self.rect.top + index * _TOOL_HEIGHT, self.rect.width, _TOOL_HEIGHT)
            ink = theme.ACCENT if tool is self._in_hand() else theme.MUTED
            if tool is self._in_hand():
                canvas.box(cell, (*theme.ACCENT, 30))
                canvas.box((*cell.topleft, 4, cell.height), theme.ACCENT)
            for stroke in tool.icon:
                canvas.lines([(cell.centerx + x, cell.top + 38 + y) for x, y in stroke], ink, 2.6)
            style = theme.SMALL.sized(19).coloured(ink)
            canvas.text(tool.title, (cell.centerx, cell.bottom - 22), style, "centre")
            key = theme.SMALL.sized(16).coloured(theme.DIM)
            canvas.text(str(index + 1), (cell.right - 14, cell.top + 16), key, "centre")


def draw_frame(canvas: Canvas, layout: Layout, title: str, note: str) -> None:
    canvas.box((0, layout.map.bottom, layout.window.width, _STRIP), theme.NIGHT)
    for box in (layout.rail, layout.panel):
        canvas.box(box, _SIDEBAR)
    for box in (layout.bar, layout.status):
        canvas.box(box, theme.NIGHT)
    y, style = layout.bar.centery, theme.HEADING.sized(27)
    canvas.text("22", (_RAIL / 2, y), theme.TITLE.sized(42).coloured(theme.ACCENT), "centre")
    width = canvas.text(
        canvas.shortened(title, style, layout.window.width - 1320), (_RAIL, y), style
    )
    canvas.text(note, (_RAIL + width + 16, y + 2), theme.SMALL.coloured(theme.ACCENT))


def draw_status(canvas: Canvas, layout: Layout, desk: EditorState, hint: str) -> None:
    """The first fault takes the place of the hint."""
    y, style, flaws = layout.status.centery, theme.SMALL.sized(19), desk.stage.flaws()
    count = len(desk.draft.pieces)
    facts = f"{count:,} thing{'s' * (count != 1)}"
    if desk.pointer:
        facts = f"x {desk.pointer.x:z.0f}    y {desk.pointer.y:z.0f}    {facts}"
    canvas.text(facts, (layout.status.right - _MARGIN, y), style, "right")
    if flaws:
        more = f" (and {len(flaws) - 1} more)" if len(flaws) > 1 else ""
        hint, style = describe(desk, flaws[0]) + more, style.coloured(theme.BAD)
    canvas.text(canvas.shortened(hint, style, layout.status.width - 380), (_MARGIN, y), style)


def describe(desk: EditorState, flaw: Flaw) -> str:
    if flaw.piece is not None:
        return f"{desk.draft.model(desk.draft.pieces[flaw.piece]).title}: {flaw.message}"
    if flaw.objective is not None:
        return f"Objective {flaw.objective + 1}: {flaw.message}"
    return f"Script, line {flaw.line}: {flaw.message}"
