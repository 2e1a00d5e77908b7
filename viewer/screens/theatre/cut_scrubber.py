"""A scrubber whose bookmarks and marks are kept in the recording's cut file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flight.files.cut import Cut
from flight.files.cutfile import CutFile
from flight.files.store import FileStore
from viewer.screens.app import App
from viewer.screens.theatre.cut_editor import CutEditor
from viewer.source.protocol import Seekable
from viewer.ui.timeline.bar import InOut
from viewer.ui.timeline.ruler import Mark
from viewer.ui.timeline.scrubber import Scrubber
from viewer.ui.widgets.shortcuts import Shortcut


class CutScrubber(Scrubber):
    def __init__(self, app: App, playhead: Seekable, tick_rate: int, at_s: float) -> None:
        super().__init__(playhead, tick_rate, at_s)
        self.app = app
        self.cut_store = self.open_cut()
        self.cut_editor = CutEditor(app.window, self.cut_store, self.transport)

    def open_cut(self) -> FileStore[Cut]:
        path = self.playhead.recording.path
        file = CutFile(path, self.transport.tick_rate) if path else None
        return FileStore("cut", file, Cut(), self.app.warn)

    def cut_shortcuts(self, editable: str, export: Callable[[], object]) -> list[Shortcut]:
        editor = self.cut_editor
        return [
            Shortcut("B", "Bookmark", editor.toggle_bookmark),
            Shortcut("Enter", f"Edit the {editable}", editor.edit),
            Shortcut("Delete|Backspace", "Remove it", editor.remove),
            Shortcut("Ctrl+Z", "Undo", self.undo),
            Shortcut("Ctrl+Y|Ctrl+Shift+Z", "Redo", partial(self.undo, redo=True)),
            Shortcut("Ctrl+E", "Export from in to out", export),
        ]

    def undo(self, redo: bool = False) -> None:
        if not self.cut_store.undo(redo):
            self.window.notify(f"There is nothing to {'redo' if redo else 'undo'}.")

    def move(self, mark: Mark, tick: int) -> None:
        self.cut_editor.move(mark, tick)

    @property
    def in_out(self) -> InOut:
        return self.cut_store.value.in_tick, self.cut_store.value.out_tick

    def set_in_out(self, first: int | None, last: int | None) -> None:
        self.cut_store.change(replace(self.cut_store.value, in_tick=first, out_tick=last))

    def troubles(self) -> list[str]:
        return [*super().troubles(), *self.cut_store.troubles()]

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        if self.cut_store.update(elapsed_s):
            self.window.redraw()

    def leave(self) -> None:
        self.cut_store.close()
