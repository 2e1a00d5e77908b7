"""A scrubber whose bookmarks and marks are kept in the recording's cut file."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from viewer.screens.app import App
from viewer.screens.theatre.cut_editor import CutEditor
from viewer.screens.theatre.cut_store import CutStore
from viewer.source.protocol import Seekable
from viewer.ui.timeline.bar import InOut
from viewer.ui.timeline.ruler import Mark
from viewer.ui.timeline.scrubber import Scrubber
from viewer.ui.widgets.shortcuts import Shortcut

_CUT_CHECK_S = 0.5


class CutScrubber(Scrubber):
    def __init__(self, app: App, playhead: Seekable, tick_rate: int, at_s: float) -> None:
        super().__init__(playhead, tick_rate, at_s)
        self.app = app
        self.cut_store = CutStore(playhead.recording.path, tick_rate)
        self.cut_editor = CutEditor(app.window, self.cut_store, self.transport)
        self._cut_check_in_s = _CUT_CHECK_S

    def cut_shortcuts(self, editable: str, export: Callable[[], object]) -> list[Shortcut]:
        editor = self.cut_editor
        return [
            Shortcut("B", "Bookmark", editor.toggle_bookmark),
            Shortcut("Enter", f"Edit the {editable}", editor.edit),
            Shortcut("Delete|Backspace", "Remove it", editor.remove),
            Shortcut("Ctrl+Z", "Undo", editor.undo),
            Shortcut("Ctrl+Y|Ctrl+Shift+Z", "Redo", partial(editor.undo, redo=True)),
            Shortcut("Ctrl+E", "Export from in to out", export),
        ]

    def move(self, mark: Mark, tick: int) -> None:
        self.cut_editor.move(mark, tick)

    @property
    def in_out(self) -> InOut:
        return self.cut_store.cut.in_tick, self.cut_store.cut.out_tick

    def set_in_out(self, first: int | None, last: int | None) -> None:
        self.cut_store.change(replace(self.cut_store.cut, in_tick=first, out_tick=last))

    def troubles(self) -> list[str]:
        found, path = super().troubles(), self.playhead.recording.path
        if self.cut_store.error and path:
            cause = self.cut_store.error.removeprefix(f"{path.parent}{os.sep}")
            found.append(f"The cut is not being saved. {cause}")
        return found

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        self._cut_check_in_s -= elapsed_s
        if self._cut_check_in_s <= 0:
            self._cut_check_in_s = _CUT_CHECK_S
            if self.cut_store.reload():
                self.window.redraw()

    def leave(self) -> None:
        self.cut_store.close(self.app.warn)
