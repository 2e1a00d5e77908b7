"""A cut being edited: every change can be undone, and is saved at once."""

from collections.abc import Callable
from pathlib import Path

from flight.files.cut import Cut
from flight.files.cutfile import cut_path, load_cut, save_cut, save_cut_elsewhere
from replay import ReplayError

_Stamp = tuple[int, int] | None


class Cutting:
    """While the file cannot be read or written, `trouble` says why and changes stay in memory."""

    def __init__(self, recording: Path | None) -> None:
        self.cut = Cut()
        self.trouble: str | None = None
        self._recording = recording
        self._past: list[Cut] = []
        self._future: list[Cut] = []
        self._stamp: _Stamp = None
        self._unsaved = False
        self.reload()
        self._past.clear()

    def change(self, cut: Cut) -> None:
        if cut != self.cut:
            self._past.append(self.cut)
            self._future.clear()
            self._keep(cut)

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def reload(self) -> bool:
        """Takes up what a person did to the file, as a change that can be undone.

        If the file is as it was, a save that failed is tried again. True if there is news.
        """
        stamp, trouble = self._file_stamp(), self.trouble
        if self._recording is None or stamp == self._stamp:
            if self._unsaved:
                self._keep(self.cut)
            return self.trouble != trouble
        self._stamp = stamp
        try:
            cut, self.trouble = load_cut(self._recording), None
        except ReplayError as error:
            self.trouble = str(error)
            return True
        self._unsaved = False
        if cut != self.cut:
            self._past.append(self.cut)
            self.cut = cut
        return True

    def close(self, warn: Callable[[str], object]) -> None:
        """Changes that still cannot be saved go to another file, if there is room for one."""
        self.reload()
        if self._recording and self._unsaved:
            spare = save_cut_elsewhere(self._recording, self.cut)
            fate = f"the cut is in {spare}" if spare else "the changes to the cut are lost"
            warn(f"{fate}: {self.trouble}")

    def _travel(self, source: list[Cut], other: list[Cut]) -> bool:
        if not source:
            return False
        other.append(self.cut)
        self._keep(source.pop())
        return True

    def _keep(self, cut: Cut) -> None:
        self.cut = cut
        if self._recording is None:
            return
        try:
            save_cut(self._recording, cut)
        except ReplayError as error:
            self.trouble = str(error)
        else:
            self._stamp, self.trouble = self._file_stamp(), None
        self._unsaved = self.trouble is not None

    def _file_stamp(self) -> _Stamp:
        try:
            status = cut_path(self._recording).stat() if self._recording else None
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size) if status else None
