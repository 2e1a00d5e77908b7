"""Undo and redo, for any value that is replaced and never changed in place. It knows no game."""

from typing import Generic, TypeVar

T = TypeVar("T")


class UndoStack(Generic[T]):
    """Changes in a row under one label are one step, until `settle`."""

    def __init__(self, value: T) -> None:
        self.current = value
        self._done: list[tuple[str, T]] = []
        self._undone: list[tuple[str, T]] = []
        self._open_label: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def before(self, label: str) -> T:
        """The value that the step began from, so that a drag can start afresh on each move."""
        return self._done[-1][1] if label == self._open_label else self.current

    def change(self, value: T, label: str) -> None:
        if value is self.current:
            return
        if label != self._open_label:
            self._done.append((label, self.current))
            self._undone.clear()
        self.current, self._open_label = value, label

    def settle(self) -> None:
        """Ends the step, so that the next change starts another."""
        self._open_label = None

    def undo(self) -> str | None:
        """Returns the label of the step, if there was one."""
        return self._shift(self._done, self._undone)

    def redo(self) -> str | None:
        return self._shift(self._undone, self._done)

    def _shift(self, source: list[tuple[str, T]], sink: list[tuple[str, T]]) -> str | None:
        self.settle()
        if not source:
            return None
        label, value = source.pop()
        sink.append((label, self.current))
        self.current = value
        return label
