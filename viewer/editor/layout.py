"""The editor's layout, its tool picker and its status line."""

from collections.abc import Callable, Sequence

from pygame import FRect

from viewer.editor.state import EditorState
from viewer.editor.tools import Tool
from viewer.editor.tools.base import PANEL_WIDTH
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.widgets import Widget

_BAR, _PICKER, _OVERVIEW, _STATUS, _MARGIN = 68, 108, 84, 40, 20
_BUTTON_WIDTH, _TOOL_HEIGHT = 156, 96
_SIDEBAR = (17, 25, 38)


class EditorLayout:
    """A wide panel lies over the map, so that the map keeps its size from tool to tool."""

    def __init__(self, window: FRect, panel_width: float) -> None:
        self.window = window
        self.bar = FRect(0, 0, window.width, _BAR)
        self.status = FRect(0, window.bottom - _STATUS, window.width, _STATUS)
        height = self.status.top - _BAR
        self.picker = FRect(0, _BAR, _PICKER, height)
        self.panel = FRect(window.right - panel_width, _BAR, panel_width, height)
        self.map = FRect(_PICKER, _BAR, window.width - _PICKER - PANEL_WIDTH, height - _OVERVIEW)
        self.uncovered_map = FRect(_PICKER, _BAR, self.panel.left - _PICKER, self.map.height)
        self.overview = FRect(_PICKER, self.map.bottom + 2, self.uncovered_map.width, _OVERVIEW - 2)
        self.heading = self.panel.left + _MARGIN, _BAR + 38
        self.widgets = FRect(self.heading[0], _BAR + 72, panel_width - 2 * _MARGIN, height - 88)

    def buttons(self, count: int) -> FRect:
        width = count * _BUTTON_WIDTH
        return FRect(self.window.right - _MARGIN - width, 10, width, _BAR - 20)


class ToolPicker(Widget):
    height = 0.0

    def __init__(
        self,
        tools: Sequence[Tool],
        current: Callable[[], Tool],
        on_choose: Callable[[Tool], object],
    ) -> None:
        super().__init__()
        self._tools, self._current, self._on_choose = tools, current, on_choose

    def press(self, point: Point) -> None:
        for tool in self._tools[int((point[1] - self.rect.top) / _TOOL_HEIGHT) :][:1]:
            self._on_choose(tool)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for index, tool in enumerate(self._tools):
            cell = FRect(0, self.rect.top + index * _TOOL_HEIGHT, self.rect.width, _TOOL_HEIGHT)
            colour = theme.ACCENT if tool is self._current() else theme.MUTED
            if tool is self._current():
                canvas.box(cell, (*theme.ACCENT, 30))
                canvas.box((*cell.topleft, 4, cell.height), theme.ACCENT)
            for stroke in tool.icon:
                canvas.lines(
                    [(cell.centerx + x, cell.top + 38 + y) for x, y in stroke], colour, 2.6
                )
            style = theme.SMALL.sized(19).coloured(colour)
            canvas.text(tool.title, (cell.centerx, cell.bottom - 22), style, "centre")
            key = theme.SMALL.sized(16).coloured(theme.DIM)
            canvas.text(str(index + 1), (cell.right - 14, cell.top + 16), key, "centre")


def draw_frame(canvas: Canvas, layout: EditorLayout, title: str, note: str) -> None:
    canvas.box((0, layout.map.bottom, layout.window.width, _OVERVIEW), theme.NIGHT)
    for box in (layout.picker, layout.panel):
        canvas.box(box, _SIDEBAR)
    for box in (layout.bar, layout.status):
        canvas.box(box, theme.NIGHT)
    y, style = layout.bar.centery, theme.HEADING.sized(27)
    canvas.text("22", (_PICKER / 2, y), theme.TITLE.sized(42).coloured(theme.ACCENT), "centre")
    width = canvas.text(title, (_PICKER, y), style, max_width=layout.window.width - 1320)
    canvas.text(note, (_PICKER + width + 16, y + 2), theme.SMALL.coloured(theme.ACCENT))


def draw_status(canvas: Canvas, layout: EditorLayout, state: EditorState, hint: str) -> None:
    """The first fault is shown in place of the hint."""
    y, style, faults = layout.status.centery, theme.SMALL.sized(19), state.preview.faults()
    count = len(state.draft.entities)
    facts = f"{count:,} thing{'s' * (count != 1)}"
    if state.pointer:
        facts = f"x {state.pointer.x:z.0f}    y {state.pointer.y:z.0f}    {facts}"
    canvas.text(facts, (layout.status.right - _MARGIN, y), style, "right")
    if faults:
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        hint, style = faults[0].describe(state.draft) + more, style.coloured(theme.BAD)
    canvas.text(hint, (_MARGIN, y), style, max_width=layout.status.width - 380)
