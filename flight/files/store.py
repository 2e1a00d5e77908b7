"""A value that is being edited and the file that holds it, such as a cut or a film."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from flight.undo import UndoStack
from replay import ReplayError

T = TypeVar("T")

_SYNC_PERIOD_S = 0.5

_FileStamp = tuple[int, ...]  # Empty if there is no file.


class StoredFile(Protocol[T]):
    """`read` and `write` raise ReplayError. `write` keeps the comments of what was last read."""

    path: Path

    def read(self) -> T: ...
    def write(self, value: T, /) -> None: ...
    def write_elsewhere(self, value: T, /) -> Path | None: ...


class FileStore(Generic[T]):
    """Every change can be undone and is saved at once. Another program's change is a step too.

    While the file cannot be read or written, `error` says why and changes stay in memory.
    With no `file` they always do.
    """

    def __init__(
        self, noun: str, file: StoredFile[T] | None, empty: T, warn: Callable[[str], object]
    ) -> None:
        self.error: str | None = None
        self._noun, self._file, self._warn = noun, file, warn
        self._saved, self.steps = empty, UndoStack(empty)
        self._stamp: _FileStamp | None = None
        self._readable, self._adjusted = True, False
        self._waited_s = 0.0
        self.sync()
        self.steps = UndoStack(self.value)  # The first load is not a step to undo.

    @property
    def value(self) -> T:
        return self.steps.current

    @property
    def unsaved(self) -> bool:
        return self.value is not self._saved and self.value != self._saved

    def change(self, value: T, label: str = "change") -> None:
        self.adjust(value, label)
        self.settle()

    def adjust(self, value: T, label: str) -> None:
        """Part of a step, as in a drag or in typing. `settle` ends the step."""
        if value != self.value:
            self.steps.change(value, label)
            self._adjusted = True

    def settle(self) -> None:
        """Saves the step, if one is under way."""
        self.steps.settle()
        if self._adjusted:
            self._adjusted = False
            self.sync()

    def undo(self, redo: bool = False) -> str | None:
        """Returns the label of the step, if there was one."""
        label = self.steps.redo() if redo else self.steps.undo()
        self.sync()
        return label

    def update(self, elapsed_s: float) -> bool:
        """Syncs twice a second. Returns whether the screen needs redrawing."""
        self._waited_s += elapsed_s
        return self._waited_s >= _SYNC_PERIOD_S and self.sync()

    def sync(self) -> bool:
        """Loads the file if it has changed, and saves what is unsaved. True if anything changed."""
        file, before, self._waited_s = self._file, (self.value, self._saved, self.error), 0.0
        if file is None:
            return False
        if (stamp := _stamp_of(file.path)) != self._stamp:
            self._stamp = stamp
            self._load(file)
        if self._readable:
            self._save(file)
        return before != (self.value, self._saved, self.error)

    def troubles(self) -> list[str]:
        if not (self.error and self._file):
            return []
        cause = self.error.removeprefix(f"{self._file.path.parent}{os.sep}")
        return [f"The {self._noun} is not being saved. {cause}"]

    def close(self) -> None:
        """Changes that still cannot be saved go to another file, if there is room for one."""
        self.sync()
        if self._file and self.unsaved:
            spare, noun = self._file.write_elsewhere(self.value), self._noun
            fate = f"the {noun} is in {spare}" if spare else f"the changes to the {noun} are lost"
            self._warn(f"{fate}: {self.error}")

    def _load(self, file: StoredFile[T]) -> None:
        """If both have changed, the file wins, and what was here gets a file of its own."""
        try:
            found = file.read()
        except ReplayError as error:
            self.error, self._readable = str(error), False
            return
        self._readable = True
        if found == self._saved:
            return
        if self.unsaved and found != self.value:
            spare = file.write_elsewhere(self.value)
            copy = f", and it is in {spare}" if spare else ""
            self._warn(f"another program changed {file.path.name}; undo brings yours back{copy}")
        self._saved = found
        self.steps.settle()
        if found != self.value:
            self.steps.change(found, "load the changed file")
        self.steps.settle()

    def _save(self, file: StoredFile[T]) -> None:
        try:
            if self.unsaved:
                file.write(self.value)
                self._stamp = _stamp_of(file.path)
        except ReplayError as error:
            self.error = str(error)
        else:
            self._saved, self.error = self.value, None


def _stamp_of(path: Path) -> _FileStamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
