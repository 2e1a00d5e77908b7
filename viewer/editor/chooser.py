"""The menu page that opens the editor on a new map, a saved mission or a built-in's copy."""

from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from flight.editing.document import Document, autosaves_of
from flight.files.folders import missions_folder, own_missions
from flight.missions.mission import builtin_missions
from viewer.editor.saving import autosave_folder
from viewer.editor.screen import Editor
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.navigator import Backdrop
from viewer.screens.page import FOOT, HEAD, Page
from viewer.ui.widgets import ListBox

_AUTOSAVED = "unsaved work"


class _MapChoice(NamedTuple):
    title: str
    detail: str
    source: str | Path | None


class EditorChooser(Page):
    overline = "Editor"
    heading = "Choose a map"
    hints = ("Enter", "Edit"), ("Esc", "Back")

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        self._copies = [
            _MapChoice(each.title, "as a copy", each.name) for each in builtin_missions()
        ]
        self._list = ListBox(self._choices(), _draw_choice, on_open=self._open)
        self.widgets = [self._list]

    def uncover(self) -> None:
        self._list.set_items(self._choices())

    def layout(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        self._list.rect = FRect(frame.left, frame.top + HEAD, 680, frame.height - HEAD - FOOT)

    def _choices(self) -> list[_MapChoice]:
        own = [_MapChoice(path.stem, "yours", path) for path in own_missions()]
        return [
            choice._replace(detail=_AUTOSAVED) if _has_autosave(choice) else choice
            for choice in (_MapChoice("A new map", "open sea", None), *own, *self._copies)
        ]

    def _open(self, choice: _MapChoice) -> None:
        with self.app.error_dialog("The mission cannot be opened"):
            document = Document(choice.source, missions_folder(), autosave_folder())
            self.window.push(Editor(self.app, document))


def _has_autosave(choice: _MapChoice) -> bool:
    return bool(autosaves_of(choice.source, autosave_folder()))


def _draw_choice(canvas: Canvas, box: FRect, choice: _MapChoice, selected: bool) -> None:
    at = box.left + 24, box.centery
    canvas.text(choice.title, at, theme.HEADING.sized(28), max_width=box.width - 190)
    style = theme.SMALL.coloured(theme.ACCENT) if choice.detail == _AUTOSAVED else theme.SMALL
    canvas.text(choice.detail, (box.right - 24, box.centery), style, "right")
