"""The library as a way to choose a flight."""

from collections.abc import Callable, Sequence
from pathlib import Path

from flight.files.folders import list_recordings
from flight.files.library import Listing
from viewer.screens.app import App
from viewer.screens.library.screen import LibraryScreen


class FlightChooser(LibraryScreen):
    """It also lists the `others`, which may lie outside the recordings folder."""

    heading = "Which flight?"

    def __init__(self, app: App, others: Sequence[Path], choose: Callable[[Path], object]) -> None:
        super().__init__(app)
        self._others, self._choose = others, choose
        self._buttons = [self._buttons[0], self._buttons[-1]]
        self._buttons[0].label = "Choose"
        self.widgets = [self.rows, self.search, self.order, *self._buttons]

    def _list_files(self) -> list[Path]:
        return [*{path.resolve(): path for path in (*self._others, *list_recordings())}.values()]

    def _watch(self, listing: Listing) -> None:
        self.window.pop()
        self._choose(listing.path)
