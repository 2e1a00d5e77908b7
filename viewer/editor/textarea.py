"""Several lines of text to edit: wrapped, with a selection, and optionally as a script."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection
from typing import NamedTuple

import pygame
from pygame import Event, FRect

from viewer.devices import REPEAT
from viewer.draw import theme
from viewer.draw.canvas import Canvas, Point
from viewer.draw.text import Colour
from viewer.editor.chords import chord_of
from viewer.widgets import Widget

_STYLE = theme.BODY.sized(23)
_LEADING, _MARGIN, _GUTTER = 31, 14, 40
_INDENT = "    "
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


class TextArea(Widget):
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
        super().__init__()
        self.text, self.on_change, self.limit, self.height = text, on_change, limit, height
        self._placeholder, self._faulty_lines = placeholder, faulty_lines
        self.caret = self._anchor = 0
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
            self._go_to(len(text) - tail)

    def go_to_line(self, line: int) -> None:
        self._go_to(len("\n".join(self.text.split("\n")[:line])))

    def take(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
            return True
        if event.type not in (pygame.KEYDOWN, REPEAT) or not hasattr(event, "scancode"):
            return False
        code, shift = event.scancode, bool(event.mod & pygame.KMOD_SHIFT)
        ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        if (goal := self._goal(code, ctrl)) is not None:
            self._go_to(goal, shift)
        elif code in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE):
            if self.caret == self._anchor:
                way = pygame.KSCAN_LEFT if code == pygame.KSCAN_BACKSPACE else pygame.KSCAN_RIGHT
                self._go_to(self._goal(way, ctrl) or 0, True)
            self._type("")
        elif code in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            self._break_line()
        elif code == pygame.KSCAN_TAB and self._faulty_lines:
            self._type(_INDENT)
        elif ctrl:
            self._take_shortcut(chord_of(event))
        else:  # A key that types is no shortcut here; its character follows as TEXTINPUT.
            types = pygame.KSCAN_SPACE <= code <= pygame.KSCAN_SLASH
            return bool(types or pygame.KSCAN_A <= code <= pygame.KSCAN_0)
        return True

    def press(self, point: Point) -> None:
        self._go_to(self._offset_at(point), bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))

    def drag(self, point: Point) -> None:
        self._go_to(self._offset_at(point), True)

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
                    x = strip.left + self._width(row.start, self.caret)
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
        low, high = sorted((self.caret, self._anchor))
        low, high = max(low, row.start), min(high, row.end)
        if lit and low < high:
            left, right = (self._width(row.start, at) for at in (low, high))
            canvas.box((strip.left + left, strip.top, right - left, _LEADING), (90, 140, 220, 110))
        for start, end, ink in self._runs(row):
            at = strip.left + self._width(row.start, start), strip.centery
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

    def _take_shortcut(self, chord: str) -> None:
        low, high = sorted((self.caret, self._anchor))
        if chord == "ctrl+a":
            self._anchor, self.caret = 0, len(self.text)
        elif chord == "ctrl+v":
            self._type(pygame.scrap.get_text().replace("\t", _INDENT))
        elif chord in ("ctrl+c", "ctrl+x") and low < high:
            pygame.scrap.put_text(self.text[low:high])
            if chord == "ctrl+x":
                self._type("")

    def _goal(self, code: int, far: bool) -> int | None:
        """Where a key takes the caret, if it is one that moves it."""
        if code in (pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT):
            way = 1 if code == pygame.KSCAN_RIGHT else -1
            ahead = self.text[self.caret :] if way > 0 else self.text[: self.caret][::-1]
            word = re.match(r"\W*\w*" if far else r"(?s).?", ahead)
            return self.caret + way * (word.end() if word else 0)
        rows = self._rows()
        at, page = self._caret_row(rows), int(self._page().height / _LEADING)
        if code == pygame.KSCAN_HOME:
            return 0 if far else rows[at].start
        if code == pygame.KSCAN_END:
            return len(self.text) if far else self._last_offset(rows[at])
        steps = {pygame.KSCAN_UP: -1, pygame.KSCAN_DOWN: 1}
        steps |= {pygame.KSCAN_PAGEUP: -page, pygame.KSCAN_PAGEDOWN: page}
        if code not in steps:
            return None
        row = rows[min(max(at + steps[code], 0), len(rows) - 1)]
        return self._offset_in(row, self._width(rows[at].start, self.caret))

    def _go_to(self, offset: int, selecting: bool = False) -> None:
        self.caret, self._revealing = offset, True
        if not selecting:
            self._anchor = offset

    def _type(self, typed: str) -> None:
        low, high = sorted((self.caret, self._anchor))
        typed = "".join(char for char in typed if char == "\n" or char.isprintable())
        typed = typed[: max(0, self.limit - len(self.text) + high - low)]
        text = self.text[:low] + typed + self.text[high:]
        self._go_to(low + len(typed))
        if text != self.text:
            self.text = text
            self.on_change(text)

    def _break_line(self) -> None:
        """A rule's lines are indented, until one is left empty."""
        line = self.text[: self.caret].rpartition("\n")[2]
        if line.isspace() and self.caret == self._anchor:
            self._anchor -= len(line)
        in_rule = line.strip() and (line.startswith(" ") or line.endswith(":"))
        self._type("\n" + _INDENT * bool(self._faulty_lines and in_rule))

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

    def _width(self, start: int, end: int) -> float:
        return (
            self._canvas.text_width(self.text[start:end], _STYLE) if self._canvas else end - start
        )

    def _last_offset(self, row: _Row) -> int:
        """The end of a wrapped row is the start of the next, so the caret stops short of it."""
        return row.end if self.text[row.end : row.end + 1] in ("", "\n") else row.end - 1

    def _offset_at(self, point: Point) -> int:
        rows, page = self._rows(), self._page()
        index = int(self._top_row) + int((point[1] - page.top) // _LEADING)
        return self._offset_in(rows[min(max(index, 0), len(rows) - 1)], point[0] - page.left)

    def _offset_in(self, row: _Row, x: float) -> int:
        offsets = range(row.start, self._last_offset(row) + 1)
        return min(offsets, key=lambda offset: abs(self._width(row.start, offset) - x))
