"""The editing that a line of text and a page of it share: caret, selection and clipboard."""

import re
from collections.abc import Callable

import pygame
from pygame import Event

from viewer.ui.keyboard import chord_of, is_typing_key
from viewer.ui.widgets.base import Widget

INDENT = "    "
SELECTION_COLOUR = 90, 140, 220, 110


class TextEdit(Widget):
    """A subclass draws the text. It may add keys in `handle_chord` and `caret_target`."""

    def __init__(
        self,
        text: str,
        on_change: Callable[[str], object] | None,
        limit: int,
        allow: Callable[[str], bool],
    ) -> None:
        super().__init__()
        self.text, self.on_change, self.limit, self.allow = text, on_change, limit, allow
        self.caret = 0
        self._anchor: int | None = None  # The end of the selection that is not the caret.

    @property
    def selection(self) -> tuple[int, int]:
        anchor = self.caret if self._anchor is None else min(self._anchor, len(self.text))
        return min(anchor, self.caret), max(anchor, self.caret)

    def handle_event(self, event: Event) -> bool:
        self.caret = min(self.caret, len(self.text))
        if event.type == pygame.TEXTINPUT:
            self.insert(event.text)
            return True
        # A key that types is no shortcut here; its character follows as TEXTINPUT.
        chord = chord_of(event)
        return bool(chord) and (
            self.handle_chord(chord) or is_typing_key(getattr(event, "scancode", 0))
        )

    def handle_chord(self, chord: str) -> bool:
        *held, key = chord.split("+")
        low, high = self.selection
        if (caret_target := self.caret_target(key, "Ctrl" in held)) is not None:
            self.move_caret(caret_target, "Shift" in held)
        elif key in ("Backspace", "Delete"):
            if low == high:
                way = "Left" if key == "Backspace" else "Right"
                self.move_caret(self.caret_target(way, "Ctrl" in held) or 0, selecting=True)
            self.insert("")
        elif chord == "Ctrl+A":
            self._anchor, self.caret = 0, len(self.text)
        elif chord in ("Ctrl+V", "Ctrl+Shift+V"):
            self.insert(pygame.scrap.get_text().replace("\t", INDENT * self.allow("\n")))
        elif chord in ("Ctrl+C", "Ctrl+X") and low < high:
            pygame.scrap.put_text(self.text[low:high])
            if key == "X":
                self.insert("")
        else:
            return False
        return True

    def caret_target(self, key: str, far: bool) -> int | None:
        """The caret's new position, if the key moves it. `far` means that Ctrl is held."""
        if key not in ("Left", "Right"):
            return {"Home": 0, "End": len(self.text)}.get(key)
        way = 1 if key == "Right" else -1
        ahead = self.text[self.caret :] if way > 0 else self.text[: self.caret][::-1]
        word = re.match(r"\W*\w*" if far else r"(?s).?", ahead)
        return self.caret + way * (word.end() if word else 0)

    def move_caret(self, offset: int, selecting: bool = False) -> None:
        if not selecting or self._anchor is None:
            self._anchor = self.caret if selecting else None
        self.caret = offset

    def insert(self, typed: str) -> None:
        """Replaces the selection with the characters that are allowed and fit."""
        low, high = self.selection
        room = max(0, self.limit - len(self.text) + high - low)
        typed = "".join(filter(self.allow, typed))[:room]
        text = self.text[:low] + typed + self.text[high:]
        self.move_caret(low + len(typed))
        if text != self.text:
            self.text = text
            if self.on_change:
                self.on_change(text)
