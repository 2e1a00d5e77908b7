"""Undo and redo."""

from flight.editing.draft import Draft


class Revisions:
    """Every draft so far. Changes in a row under one label are one step, until `settle`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._done: list[tuple[str, Draft]] = []
        self._undone: list[tuple[str, Draft]] = []
        self._running: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def before(self, label: str) -> Draft:
        """The draft that the step began from, so that a drag can start afresh on each move."""
        return self._done[-1][1] if label == self._running else self.draft

    def change(self, draft: Draft, label: str) -> None:
        if draft is self.draft:
            return
        if label != self._running:
            self._done.append((label, self.draft))
            self._undone.clear()
        self.draft, self._running = draft, label

    def settle(self) -> None:
        self._running = None

    def undo(self) -> str | None:
        """Returns the label of the step, if there was one."""
        return self._shift(self._done, self._undone)

    def redo(self) -> str | None:
        return self._shift(self._undone, self._done)

    def _shift(self, source: list[tuple[str, Draft]], sink: list[tuple[str, Draft]]) -> str | None:
        self.settle()
        if not source:
            return None
        label, draft = source.pop()
        sink.append((label, self.draft))
        self.draft = draft
        return label
