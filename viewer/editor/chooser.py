"""The way into the editor from the menu: a new map, one's own mission, or a built-in's copy."""

from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from flight.editing.document import Document, missions_folder, own_missions, rescues_of
from flight.missions.mission import builtin_missions
from viewer.editor.saving import rescue_folder
from viewer.editor.screen import Editor
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.navigator import Backdrop
from viewer.screens.page import FOOT, HEAD, Page
from viewer.ui.widgets import ListBox

_RESCUED = "unsaved work"


class _Offer(NamedTuple):
    title: str
    detail: str
    source: str | Path | None


class EditorChooser(Page):
    overline = "Editor"
    heading = "Choose a map"
    hints = ("Enter", "Edit"), ("Esc", "Back")

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        self._copies = [_Offer(each.title, "as a copy", each.name) for each in builtin_missions()]
        self._list = ListBox(self._offers(), _draw_offer, on_open=self._open)
        self.widgets = [self._list]

    def uncover(self) -> None:
        self._list.set_items(self._offers())

    def layout(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        self._list.rect = FRect(frame.left, frame.top + HEAD, 680, frame.height - HEAD - FOOT)

    def _offers(self) -> list[_Offer]:
        own = [_Offer(path.stem, "yours", path) for path in own_missions()]
        return [
            offer._replace(detail=_RESCUED) if _has_rescue(offer) else offer
            for offer in (_Offer("A new map", "open sea", None), *own, *self._copies)
        ]

    def _open(self, offer: _Offer) -> None:
        with self.app.error_dialog("The mission cannot be opened"):
            document = Document(offer.source, missions_folder(), rescue_folder())
            self.window.push(Editor(self.app, document))


def _has_rescue(offer: _Offer) -> bool:
    return bool(rescues_of(offer.source, rescue_folder()))


def _draw_offer(canvas: Canvas, box: FRect, offer: _Offer, selected: bool) -> None:
    style = theme.HEADING.sized(28)
    canvas.text(
        canvas.shortened(offer.title, style, box.width - 190), (box.left + 24, box.centery), style
    )
    style = theme.SMALL.coloured(theme.ACCENT) if offer.detail == _RESCUED else theme.SMALL
    canvas.text(offer.detail, (box.right - 24, box.centery), style, "right")
