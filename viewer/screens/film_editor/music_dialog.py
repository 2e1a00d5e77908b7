"""Asks for a film's music."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from flight.files.paths import typed_path
from viewer.ui.widgets import Dialog, ListBox, TextField

_SUFFIXES = (".mp3", ".ogg", ".opus", ".flac", ".wav", ".m4a", ".aac", ".aif", ".aiff", ".wma")
_PARENT = "../"


class MusicDialog(Dialog):
    """It browses from the film's folder. `choose` gets None for no music."""

    def __init__(self, folder: Path, choose: Callable[[Path | None], object]) -> None:
        self._folder, self._choose = folder, choose
        self.files = ListBox[str]([], row_height=52, on_open=self._open)
        self.typed = TextField("", placeholder="Or type a path", on_submit=self._open, limit=1000)
        buttons = ("Choose", None), ("No music", lambda: choose(None)), ("Cancel", None)
        super().__init__("Music", "", buttons, [self.files, self.typed], 900)
        self.buttons[0].on_press = lambda: self._open(self.typed.text or self.files.selected or "")
        self._browse(folder)

    def _open(self, name: str) -> None:
        path = self._folder / typed_path(name)
        with suppress(OSError, RuntimeError, ValueError):
            if path.is_dir():
                self._browse(path.resolve())
                return
        self.close(lambda: self._choose(path))

    def _browse(self, folder: Path) -> None:
        self._folder, self.message, self.typed.text = folder, str(folder), ""
        self.files.items = [*_entries(folder), _PARENT]
        self.files.select(0)


def _entries(folder: Path) -> Sequence[str]:
    """Songs and then folders. A folder that cannot be read looks empty."""
    try:
        paths = [it for it in folder.iterdir() if not it.name.startswith(".")]
        songs = [it.name for it in paths if it.suffix.lower() in _SUFFIXES]
        folders = [f"{it.name}/" for it in paths if it.is_dir()]
    except OSError:
        return []
    return [*sorted(songs, key=str.casefold), *sorted(folders, key=str.casefold)]
