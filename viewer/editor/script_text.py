"""The text area for a script, with line numbers, syntax colours and faulty lines marked."""

import re
from collections.abc import Callable, Collection

from pygame import FRect

from sim.limits import MAX_SCRIPT_CHARS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Colour
from viewer.ui.widgets.text_edit import INDENT
from viewer.ui.widgets.textarea import TextArea, TextRow

_EXAMPLE = """when player in zone1:
    say Overlord "Targets ahead."

when convoy destroyed:
    win "The road is closed."
"""
_TOKEN = re.compile(
    r'(?P<comment>#.*)|(?P<quote>"[^"]*"?)|(?P<heading>^(?:area|when|whenever|every)\b)'
    r"|(?P<verb>(?<=^ {4})[a-z]+\b)|(?P<number>(?<![\w-])-?\d[\d.]*)"
)
_COLOURS: dict[str | None, Colour] = {
    "comment": theme.DIM,
    "quote": theme.GOOD,
    "heading": theme.ACCENT,
    "verb": (130, 196, 255),
    "number": (214, 176, 255),
}


class ScriptText(TextArea):
    gutter = 40

    def __init__(
        self, on_change: Callable[[str], object], faulty_lines: Callable[[], Collection[int]]
    ) -> None:
        super().__init__("", on_change, limit=MAX_SCRIPT_CHARS, placeholder=_EXAMPLE)
        self._faulty_lines = faulty_lines

    def handle_chord(self, chord: str) -> bool:
        if chord.endswith("Tab"):
            self.insert(INDENT)
        return chord.endswith("Tab") or super().handle_chord(chord)

    def indent_after(self, line: str) -> str:
        """A rule's lines are indented, until one is left empty."""
        return INDENT if line.strip() and (line.startswith(" ") or line.endswith(":")) else ""

    def draw_row(self, canvas: Canvas, row: TextRow, box: FRect, focused: bool) -> None:
        if faulty := row.line in self._faulty_lines():
            canvas.box((self.rect.left, box.top, self.rect.width, box.height), (*theme.BAD, 56))
        if row.first:
            style = theme.NUMBER.sized(17).coloured(theme.BAD if faulty else theme.DIM)
            canvas.text(str(row.line), (box.left - 14, box.centery), style, "right")
        super().draw_row(canvas, row, box, focused)

    def spans(self, row: TextRow) -> list[tuple[int, int, Colour]]:
        line_start, done = self.text.rfind("\n", 0, row.start) + 1, row.start
        spans: list[tuple[int, int, Colour]] = []
        for token in _TOKEN.finditer(self.text[line_start : row.end]):
            start, end = max(line_start + token.start(), done), line_start + token.end()
            if end > done:
                spans += [(done, start, theme.WHITE), (start, end, _COLOURS[token.lastgroup])]
                done = end
        return [span for span in [*spans, (done, row.end, theme.WHITE)] if span[0] < span[1]]
