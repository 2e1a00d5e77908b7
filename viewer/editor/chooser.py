"""The way into the editor from the menu: a new map, one's own mission, or a built-in's copy."""

from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from flight.editing.document import Document, autosaves_of, missions_folder, own_missions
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
        self._list = ListBox(self._offers(), _draw_offer, on_open=self._open)
        self.widgets = [self._list]

    def uncover(self) -> None:
        self._list.set_items(self._offers())

    def layout(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        self._list.rect = FRect(frame.left, frame.top + HEAD, 680, frame.height - HEAD - FOOT)

    def _offers(self) -> list[_MapChoice]:
        own = [_MapChoice(path.stem, "yours", path) for path in own_missions()]
        return [
            offer._replace(detail=_AUTOSAVED) if _has_autosave(offer) else offer
            for offer in (_MapChoice("A new map", "open sea", None), *own, *self._copies)
        ]

    def _open(self, offer: _MapChoice) -> None:
        with self.app.error_dialog("The mission cannot be opened"):
            document = Document(offer.source, missions_folder(), autosave_folder())
            self.window.push(Editor(self.app, document))


def _has_autosave(offer: _MapChoice) -> bool:
    return bool(autosaves_of(offer.source, autosave_folder()))


def _draw_offer(canvas: Canvas, box: FRect, offer: _MapChoice, selected: bool) -> None:
    style = theme.HEADING.sized(28)
    canvas.text(
        canvas.shortened(offer.title, style, box.width - 190), (box.left + 24, box.centery), style
    )
    style = theme.SMALL.coloured(theme.ACCENT) if offer.detail == _AUTOSAVED else theme.SMALL
    canvas.text(offer.detail, (box.right - 24, box.centery), style, "right")
