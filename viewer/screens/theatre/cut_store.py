"""A cut being edited: every change can be undone, and is saved at once."""

from collections.abc import Callable
from pathlib import Path

from flight.files.cut import Cut
from flight.files.cutfile import cut_path, load_cut, save_cut, save_cut_elsewhere
from flight.undo import UndoStack
from replay import ReplayError
from sim.units import TICK_RATE

_FileStamp = tuple[int, int] | None


class CutStore:
    """While the file cannot be read or written, `error` says why and changes stay in memory."""

    def __init__(self, recording: Path | None, tick_rate: int = TICK_RATE) -> None:
        self.error: str | None = None
        self._recording, self._tick_rate = recording, tick_rate
        self._stamp: _FileStamp = None
        self._unsaved = False
        self._steps = UndoStack(Cut())
        self.reload()
        self._steps = UndoStack(self.cut)  # The first load is not a step to undo.

    @property
    def cut(self) -> Cut:
        return self._steps.current

    def change(self, cut: Cut) -> None:
        if self._add_step(cut):
            self._save()

    def undo(self, redo: bool = False) -> bool:
        """Returns whether there was a step to take back, or with `redo` to take again."""
        if label := self._steps.redo() if redo else self._steps.undo():
            self._save()
        return bool(label)

    def reload(self) -> bool:
        """Loads the file as a step if it has changed, or else retries a save that failed.

        Returns whether the screen needs redrawing.
        """
        stamp, error_before = self._file_stamp(), self.error
        if self._recording is None or stamp == self._stamp:
            if self._unsaved:
                self._save()
            return self.error != error_before
        self._stamp = stamp
        try:
            self._add_step(load_cut(self._recording, self._tick_rate))
            self.error, self._unsaved = None, False
        except ReplayError as error:
            self.error = str(error)
        return True

    def close(self, warn: Callable[[str], object]) -> None:
        """Changes that still cannot be saved go to another file, if there is room for one."""
        self.reload()
        if self._recording and self._unsaved:
            spare = save_cut_elsewhere(self._recording, self.cut, self._tick_rate)
            result = f"the cut is in {spare}" if spare else "the changes to the cut are lost"
            warn(f"{result}: {self.error}")

    def _add_step(self, cut: Cut) -> bool:
        if changed := cut != self.cut:
            self._steps.change(cut, "change the cut")
            self._steps.settle()
        return changed

    def _save(self) -> None:
        if self._recording is None:
            return
        try:
            save_cut(self._recording, self.cut, self._tick_rate)
            self._stamp, self.error = self._file_stamp(), None
        except ReplayError as error:
            self.error = str(error)
        self._unsaved = self.error is not None

    def _file_stamp(self) -> _FileStamp:
        try:
            status = cut_path(self._recording).stat() if self._recording else None
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size) if status else None
