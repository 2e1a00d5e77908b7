"""Several lines of text to edit: wrapped, with a selection, and optionally as a script."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection
from typing import NamedTuple

import pygame
from pygame import FRect

from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour, is_typable
from viewer.ui.widgets.text_edit import INDENT, SELECTION_COLOUR, TextEdit

_STYLE = theme.BODY.sized(23)
_LEADING, _MARGIN, _GUTTER = 31, 14, 40
_TOKEN = re.compile(
    r'(?P<comment>#.*)|(?P<quote>"[^"]*"?)|(?P<heading>^(?:area|when|whenever|every)\b)'
    r"|(?P<verb>(?<=^ {4})[a-z]+\b)|(?P<number>(?<![\w-])-?\d[\d.]*)"
)
_INKS: dict[str | None, Colour] = {
    "comment": theme.DIM,
    "quote": theme.GOOD,
    "heading": theme.ACCENT,
    "verb": (130, 196, 255),
    "number": (214, 176, 255),
}


class _Row(NamedTuple):
    start: int
    end: int
    line: int  # From 1.
    first: bool


class TextArea(TextEdit):
    """With `faulty_lines` it is a script: numbered, coloured, and marked where it is wrong."""

    def __init__(
        self,
        text: str,
        on_change: Callable[[str], object],
        *,
        limit: int,
        height: float = 0.0,
        placeholder: str = "",
        faulty_lines: Callable[[], Collection[int]] | None = None,
    ) -> None:
        super().__init__(text, on_change, limit, lambda char: char == "\n" or is_typable(char))
        self.height, self._placeholder, self._faulty_lines = height, placeholder, faulty_lines
        self._canvas: Canvas | None = None  # The last one, which knows how wide the letters are.
        self._breaks: dict[tuple[str, float, float], list[int]] = {}
        self._top_row = 0.0
        self._revealing = False

    def set_text(self, text: str) -> None:
        """The caret goes to where the texts differ, as after an undo."""
        if text != self.text:
            pairs = zip(reversed(text), reversed(self.text), strict=False)
            tail = next(
                (n for n, (a, b) in enumerate(pairs) if a != b), len(min(text, self.text, key=len))
            )
            self.text = text
            self.move_caret(len(text) - tail)

    def go_to_line(self, line: int) -> None:
        self.move_caret(len("\n".join(self.text.split("\n")[:line])))

    def handle_chord(self, chord: str) -> bool:
        if chord.endswith("Enter"):
            self._break_line()
        elif chord.endswith("Tab") and self._faulty_lines:
            self.insert(INDENT)
        else:
            return super().handle_chord(chord)
        return True

    def goal(self, key: str, far: bool) -> int | None:
        rows = self._rows()
        at, page = self._caret_row(rows), int(self._page().height / _LEADING)
        steps = {"Up": -1, "Down": 1, "Pageup": -page, "Pagedown": page}
        if key in steps:
            row = rows[min(max(at + steps[key], 0), len(rows) - 1)]
            return self._offset_in(row, self._caret_x(rows[at], self.caret))
        if key in ("Home", "End") and not far:
            return rows[at].start if key == "Home" else self._last_offset(rows[at])
        return super().goal(key, far)

    def move_caret(self, offset: int, selecting: bool = False) -> None:
        super().move_caret(offset, selecting)
        self._revealing = True

    def press(self, point: Point) -> None:
        self.move_caret(self._offset_at(point), bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))

    def drag(self, point: Point) -> None:
        self.move_caret(self._offset_at(point), True)

    def scroll(self, rows: float) -> None:
        self._top_row += 3 * rows

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self._canvas = canvas
        canvas.box(self.rect, (0, 0, 0, 110), theme.RADIUS)
        canvas.box(self.rect, theme.ACCENT if focused else theme.RULE, theme.RADIUS, outline=1.5)
        rows, page = self._rows(), self._page()
        shown, caret_row = int(page.height / _LEADING), self._caret_row(rows)
        if self._revealing:
            self._top_row = min(max(self._top_row, caret_row + 1 - shown), caret_row)
        self._top_row, self._revealing = max(0, min(self._top_row, len(rows) - shown)), False
        if not self.text:
            canvas.paragraph(self._placeholder, page, _STYLE.coloured(theme.DIM))
        faulty = self._faulty_lines() if self._faulty_lines else ()
        with canvas.clipped(self.rect.inflate(-4, -4)):
            for index, row in enumerate(rows[int(self._top_row) :][:shown]):
                strip = FRect(page.left, page.top + index * _LEADING, page.width, _LEADING)
                self._draw_row(canvas, row, strip, row.line in faulty, focused)
                if focused and row is rows[caret_row]:
                    x = strip.left + self._caret_x(row, self.caret)
                    canvas.box((x - 1, strip.top + 2, 2, _LEADING - 4), theme.ACCENT)
        if len(rows) > shown:
            top, share = self._top_row / len(rows), shown / len(rows)
            thumb = self.rect.right - 9, page.top + page.height * top, 4, page.height * share
            canvas.box(thumb, theme.DIM, 2)

    def _draw_row(self, canvas: Canvas, row: _Row, strip: FRect, faulty: bool, lit: bool) -> None:
        if faulty:
            canvas.box((self.rect.left, strip.top, self.rect.width, _LEADING), (*theme.BAD, 56))
        if self._faulty_lines and row.first:
            style = theme.NUMBER.sized(17).coloured(theme.BAD if faulty else theme.DIM)
            canvas.text(str(row.line), (strip.left - 14, strip.centery), style, "right")
        low, high = self.selection
        low, high = max(low, row.start), min(high, row.end)
        if lit and low < high:
            left, right = sorted(self._caret_x(row, at) for at in (low, high))
            canvas.box((strip.left + left, strip.top, right - left, _LEADING), SELECTION_COLOUR)
        for start, end, ink in self._runs(row):
            at = strip.left + canvas.text_width(self.text[row.start : start], _STYLE), strip.centery
            canvas.text(self.text[start:end], at, _STYLE.coloured(ink))

    def _runs(self, row: _Row) -> list[tuple[int, int, Colour]]:
        """The stretches of one colour in a row."""
        line_start, done = self.text.rfind("\n", 0, row.start) + 1, row.start
        runs: list[tuple[int, int, Colour]] = []
        for token in _TOKEN.finditer(self.text[line_start : row.end]) if self._faulty_lines else ():
            start, end = max(line_start + token.start(), done), line_start + token.end()
            if end > done:
                runs += [(done, start, theme.WHITE), (start, end, _INKS[token.lastgroup])]
                done = end
        return [run for run in [*runs, (done, row.end, theme.WHITE)] if run[0] < run[1]]

    def _break_line(self) -> None:
        """A rule's lines are indented, until one is left empty."""
        line = self.text[: self.caret].rpartition("\n")[2]
        if line.isspace() and self.selection == (self.caret, self.caret):
            self.move_caret(self.caret - len(line), selecting=True)
        in_rule = line.strip() and (line.startswith(" ") or line.endswith(":"))
        self.insert("\n" + INDENT * bool(self._faulty_lines and in_rule))

    def _page(self) -> FRect:
        page = self.rect.inflate(-2 * _MARGIN, -_MARGIN)
        gutter = _GUTTER if self._faulty_lines else 0
        return FRect(page.left + gutter, page.top, page.width - gutter, page.height)

    def _rows(self) -> list[_Row]:
        rows, start = [], 0
        for number, line in enumerate(self.text.split("\n"), 1):
            done = 0
            for end in self._wrap(line):
                rows.append(_Row(start + done, start + end, number, done == 0))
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

    def _caret_row(self, rows: list[_Row]) -> int:
        return bisect_right(rows, self.caret, key=lambda row: row.start) - 1

    def _caret_x(self, row: _Row, offset: int) -> float:
        line, index = self.text[row.start : row.end], offset - row.start
        return self._canvas.caret_x(line, index, _STYLE) if self._canvas else index

    def _last_offset(self, row: _Row) -> int:
        """The end of a wrapped row is the start of the next, so the caret stops short of it."""
        return row.end if self.text[row.end : row.end + 1] in ("", "\n") else row.end - 1

    def _offset_at(self, point: Point) -> int:
        rows, page = self._rows(), self._page()
        index = int(self._top_row) + int((point[1] - page.top) // _LEADING)
        return self._offset_in(rows[min(max(index, 0), len(rows) - 1)], point[0] - page.left)

    def _offset_in(self, row: _Row, x: float) -> int:
        offsets = range(row.start, self._last_offset(row) + 1)
        return min(offsets, key=lambda offset: abs(self._caret_x(row, offset) - x))
