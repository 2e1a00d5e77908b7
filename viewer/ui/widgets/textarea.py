"""A text field of several lines, with word wrap and scrolling."""

from bisect import bisect_right
from collections.abc import Callable
from operator import eq
from typing import NamedTuple

import pygame
from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour, is_typable
from viewer.ui.widgets.scroll import ScrollState
from viewer.ui.widgets.text_edit import SELECTION_COLOUR, TextEdit

_STYLE = theme.BODY.sized(23)
_LEADING, _MARGIN = 31, 14


class TextRow(NamedTuple):
    start: int
    end: int
    line: int  # From 1.
    first: bool  # Whether it is the first row of its line.


class TextArea(TextEdit):
    scrolls = True
    gutter = 0  # Space on the left, where a subclass may draw line numbers.

    def __init__(
        self, text: str, on_change: Callable[[str], object], *, limit: int, placeholder: str = ""
    ) -> None:
        super().__init__(text, on_change, limit, lambda char: char == "\n" or is_typable(char))
        self.height, self._placeholder = 0.0, placeholder
        self._canvas: Canvas | None = None  # The last canvas drawn on, kept to measure text.
        self._breaks: dict[tuple[str, float, float], list[int]] = {}
        self._scroll = ScrollState()  # In rows.
        self._revealing = False

    def set_text(self, text: str) -> None:
        """The caret goes to where the texts differ, as after an undo."""
        if text != self.text:
            same = map(eq, reversed(text), reversed(self.text))
            tail = [*same, False].index(False)
            self.text = text
            self.move_caret(len(text) - tail)

    def go_to_line(self, line: int) -> None:
        self.move_caret(len("\n".join(self.text.split("\n")[:line])))

    def handle_chord(self, chord: str) -> bool:
        if not chord.endswith("Enter"):
            return super().handle_chord(chord)
        line = self.text[: self.caret].rpartition("\n")[2]
        if line.isspace() and self.selection == (self.caret, self.caret):
            self.move_caret(self.caret - len(line), selecting=True)
        self.insert("\n" + self.indent_after(line))
        return True

    def indent_after(self, line: str) -> str:
        return ""

    def caret_target(self, key: str, far: bool) -> int | None:
        rows = self._rows()
        at, page = self._caret_row(rows), int(self._page().height / _LEADING)
        steps = {"Up": -1, "Down": 1, "Pageup": -page, "Pagedown": page}
        if key in steps:
            row = rows[min(max(at + steps[key], 0), len(rows) - 1)]
            return self._offset_in(row, self._caret_x(rows[at], self.caret))
        if key in ("Home", "End") and not far:
            return rows[at].start if key == "Home" else self._last_offset(rows[at])
        return super().caret_target(key, far)

    def move_caret(self, offset: int, selecting: bool = False) -> None:
        super().move_caret(offset, selecting)
        self._revealing = True

    def press(self, point: Point) -> None:
        self.move_caret(self._offset_at(point), bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))

    def drag(self, point: Point) -> None:
        self.move_caret(self._offset_at(point), True)

    def scroll(self, rows: float) -> None:
        self._scroll.offset += 3 * rows

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self._canvas = canvas
        canvas.box(self.rect, (0, 0, 0, 110), theme.RADIUS)
        canvas.box(self.rect, theme.ACCENT if focused else theme.RULE, theme.RADIUS, outline=1.5)
        rows, page = self._rows(), self._page()
        shown, caret_row = int(page.height / _LEADING), self._caret_row(rows)
        self._scroll.resize(len(rows), shown)
        if self._revealing:
            self._scroll.reveal(caret_row, caret_row + 1)
            self._revealing = False
        if not self.text:
            canvas.paragraph(self._placeholder, page, _STYLE.coloured(theme.DIM))
        with canvas.clipped(self.rect.inflate(-4, -4)):
            for index, row in enumerate(rows[int(self._scroll.offset) :][:shown]):
                box = FRect(page.left, page.top + index * _LEADING, page.width, _LEADING)
                self.draw_row(canvas, row, box, focused)
                if focused and row is rows[caret_row]:
                    x = box.left + self._caret_x(row, self.caret)
                    canvas.box((x - 1, box.top + 2, 2, _LEADING - 4), theme.ACCENT)
        self._scroll.draw_bar(canvas, FRect(self.rect.right - 9, page.top, 4, page.height))

    def draw_row(self, canvas: Canvas, row: TextRow, box: FRect, focused: bool) -> None:
        low, high = self.selection
        low, high = max(low, row.start), min(high, row.end)
        if focused and low < high:
            left, right = sorted(self._caret_x(row, at) for at in (low, high))
            canvas.box((box.left + left, box.top, right - left, _LEADING), SELECTION_COLOUR)
        for start, end, colour in self.spans(row):
            at = box.left + canvas.text_width(self.text[row.start : start], _STYLE), box.centery
            canvas.text(self.text[start:end], at, _STYLE.coloured(colour))

    def spans(self, row: TextRow) -> list[tuple[int, int, Colour]]:
        """The start, end and colour of each part of a row."""
        return [(row.start, row.end, theme.WHITE)]

    def _page(self) -> FRect:
        page = self.rect.inflate(-2 * _MARGIN, -_MARGIN)
        return FRect(page.left + self.gutter, page.top, page.width - self.gutter, page.height)

    def _rows(self) -> list[TextRow]:
        rows, start = [], 0
        for number, line in enumerate(self.text.split("\n"), 1):
            done = 0
            for end in self._wrap(line):
                rows.append(TextRow(start + done, start + end, number, done == 0))
                done = end
            start += len(line) + 1
        return rows

    def _wrap(self, line: str) -> list[int]:
        """Where each of a line's rows ends."""
        if self._canvas is None or not line.strip():
            return [len(line)]
        key = line, self._page().width, self._canvas.unit
        if key not in self._breaks:
            starts, done = [], 0
            for words in self._canvas.wrapped(line, _STYLE, key[1]):
                starts.append(done := max(line.find(words, done), done))
                done += len(words)
            self._breaks[key] = [*starts[1:], len(line)]
        return self._breaks[key]

    def _caret_row(self, rows: list[TextRow]) -> int:
        return bisect_right(rows, self.caret, key=lambda row: row.start) - 1

    def _caret_x(self, row: TextRow, offset: int) -> float:
        line, index = self.text[row.start : row.end], offset - row.start
        return self._canvas.caret_x(line, index, _STYLE) if self._canvas else index

    def _last_offset(self, row: TextRow) -> int:
        """The end of a wrapped row is the start of the next, so the caret stops short of it."""
        return row.end if self.text[row.end : row.end + 1] in ("", "\n") else row.end - 1

    def _offset_at(self, point: Point) -> int:
        rows, page = self._rows(), self._page()
        index = int(self._scroll.offset) + int((point[1] - page.top) // _LEADING)
        return self._offset_in(rows[min(max(index, 0), len(rows) - 1)], point[0] - page.left)

    def _offset_in(self, row: TextRow, x: float) -> int:
        offsets = range(row.start, self._last_offset(row) + 1)
        return min(offsets, key=lambda offset: abs(self._caret_x(row, offset) - x))
