"""The panel that lists a flight's events beside the picture."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from heapq import merge

import pygame
from pygame import Event, FRect

from replay import clock
from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.event_log import EventLog, LogEntry
from viewer.ui.devices import is_click, wheel_turns
from viewer.ui.timeline.ruler import Mark, draw_mark
from viewer.ui.widgets import ListBox

WIDTH = 470

_TIME = theme.NUMBER.sized(19).coloured(theme.MUTED)
_TEXT = theme.BODY.sized(20)


class EventList:
    """The selection follows the playhead."""

    def __init__(self, event_log: EventLog, on_visit: Callable[[LogEntry], object]) -> None:
        self.shown = False
        self.rect = FRect()
        self.rows: ListBox[LogEntry] = ListBox([], _draw_row, row_height=62)
        self._event_log = event_log
        self._on_visit = on_visit
        self._listed: tuple[int, Sequence[Mark]] = 0, ()
        self._passed = 0
        self._visited: LogEntry | None = None
        self._pressed = False

    def toggle(self) -> None:
        self.shown = not self.shown

    def step(self, direction: int) -> None:
        self.rows.select(self.rows.index + direction)
        self._visit()

    def handle(self, event: Event) -> bool:
        """Returns whether the event was used."""
        if self._pressed and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self.rows.drag(event.point)
            self._pressed = event.type == pygame.MOUSEMOTION
            return True
        if not (self.shown and hasattr(event, "point") and self.rect.collidepoint(event.point)):
            return False
        if event.type == pygame.MOUSEWHEEL:
            self.rows.scroll(-wheel_turns(event))
        elif is_click(event) and self.rows.rect.collidepoint(event.point):
            self.rows.on_select = self.rows.on_open = lambda _: self._visit()
            self.rows.press(event.point)
            self.rows.on_select = self.rows.on_open = None
            self._pressed = True
        return event.type == pygame.MOUSEWHEEL or is_click(event)

    def draw(self, canvas: Canvas, box: FRect, time: float, bookmarks: Sequence[Mark]) -> None:
        self.rect = box
        self.rows.rect = FRect(box.left + 10, box.top + 64, box.width - 18, box.height - 72)
        self._follow_playhead(time, bookmarks)
        canvas.box(box, theme.NIGHT)
        canvas.text("Events", (box.left + 24, box.top + 36), theme.LABEL)
        hint = "[ and ] step through them" if self.rows.items else "None so far"
        canvas.text(hint, (box.right - 24, box.top + 36), theme.SMALL.sized(18), "right")
        self.rows.draw(canvas, focused=False)

    def _visit(self) -> None:
        self._visited = self.rows.selected
        if self._visited:
            self._on_visit(self._visited)

    def _follow_playhead(self, time: float, bookmarks: Sequence[Mark]) -> None:
        entries = self._event_log.entries
        if self._listed != (len(entries), bookmarks):
            self._listed = len(entries), bookmarks
            self.rows.items = list(merge(entries, map(LogEntry, bookmarks), key=_tick))
        if self._visited and 0 <= _tick(self._visited) - time <= 2 * TICK_RATE:
            return  # Playback is still in the lead-in to the chosen row.
        self._visited = None
        passed = bisect_right(self.rows.items, time, key=_tick)
        if passed != self._passed:
            self._passed = passed
            rows = self.rows
            rows.select(passed - 1)
            rows.scroll(-len(rows.items))
            rows.scroll(rows.index - rows.rect.height / rows.row_height / 2)


def _tick(entry: LogEntry) -> int:
    return entry.mark.tick


def _draw_row(canvas: Canvas, box: FRect, entry: LogEntry, selected: bool) -> None:
    mark = entry.mark
    seconds = clock(mark.tick, TICK_RATE).partition(".")[0]
    canvas.text(seconds, (box.left + 72, box.centery), _TIME, "right")
    draw_mark(canvas, (box.left + 92, box.centery), mark)
    room = box.width - 122
    lines = canvas.wrapped(mark.text, _TEXT, room)
    if len(lines) > 2:
        lines = [lines[0], canvas.shortened(" ".join(lines[1:]), _TEXT, room)]
    for row, line in enumerate(lines):
        canvas.text(line, (box.left + 114, box.centery + 24 * (row - (len(lines) - 1) / 2)), _TEXT)
