"""The dialogs for saving and closing, which make sure that no work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from flight.editing.autosave import Autosave
from flight.editing.document import Document
from flight.editing.draft import Draft
from flight.files.paths import shown_path, typed_path
from replay import ReplayError
from viewer.editor.state import EditorState
from viewer.screens.app import NAME
from viewer.settings import settings_path
from viewer.ui.widgets import Dialog, TextField
from viewer.ui.widgets.form import Question

Callback = Callable[[], object] | None

_AUTOSAVE_PERIOD_S = 1.0


def autosave_folder() -> Path:
    return settings_path().parent / "unsaved"


class SaveFlow:
    def __init__(self, state: EditorState, document: Document) -> None:
        self._state, self._document, self._window = state, document, state.app.window
        self._waited_s = 0.0

    @property
    def path(self) -> Path:
        return self._document.path

    def offer_autosave(self) -> None:
        """Offers old autosaves one at a time, until one is restored."""
        title, waiting = "Unsaved work was found", self._document.old_autosaves
        with self._state.app.error_dialog(title):
            if waiting and (autosaved := (autosave := waiting.pop(0)).read()):
                message = f"An editor closed without saving {self.path.name}, or still has it open."
                if autosave.predates(self.path):
                    message += " The file has changed since, and restoring takes that change back."
                buttons = (
                    ("Restore it", partial(self._restore, autosave, autosaved)),
                    ("Discard it", partial(self._discard_autosave, autosave)),
                )
                self._ask(Question(title, message, buttons))

    def update(self, elapsed_s: float, busy: bool, draft: Draft | None = None) -> None:
        """Autosaves every second, but not during a drag, where it would cause a hitch."""
        self._waited_s += elapsed_s
        if self._waited_s >= _AUTOSAVE_PERIOD_S and not busy:
            self.autosave(draft or self._state.draft)

    def autosave(self, draft: Draft) -> None:
        self._waited_s = 0.0
        try:
            self._document.write_autosave(draft)
        except ReplayError as error:
            self._state.app.warn(f"unsaved work would not survive a crash: {error}")

    def leave(self) -> None:
        """Keeps unsaved work, because a signal can close the window without a dialog."""
        self.autosave(self._document.draft)
        if not self._document.unsaved:
            return
        if self._document.autosaved:
            fate = "is kept, and is offered when the mission is next edited"
        elif spare := self._document.save_elsewhere():
            fate = f"is in {spare}"
        else:
            fate = "is lost: it could not be written anywhere"
        self._state.app.warn(f"the unsaved work {fate}")

    def save(self, then: Callback = None) -> None:
        if self._document.named:
            self._save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callback = None) -> None:
        folder = self._document.path.parent

        def accept() -> None:
            name = str(typed_path(field.text.strip() or field.placeholder))
            name += "" if name.lower().endswith(".toml") else ".toml"
            self._save_to(folder / name, then)

        field = TextField(
            "",
            placeholder=self._document.path.name,
            limit=400,
            on_submit=lambda _: dialog.close(accept),
        )
        buttons = ("Save", accept), ("Cancel", None)
        dialog = Dialog(
            "Save the mission as", f"In {shown_path(folder.resolve())}", buttons, [field]
        )
        self._window.push(dialog)

    def close(self, then: Callable[[], object]) -> None:
        """`then` does the closing, once nothing would be lost by it."""
        if not self._document.unsaved:
            then()
            return
        buttons = (
            ("Save", partial(self.save, then)),
            ("Discard", partial(self._discard, then)),
            ("Stay", None),
        )
        self._ask(Dialog("Save the changes?", f"{self.path.name} has unsaved work.", buttons))

    def _ask(self, question: Dialog) -> None:
        """The window's title shows the question too, since the window may be hidden."""
        self._window.push(question)
        self._window.set_title(f"{NAME} – {question.title.lower()}")

    def _save_to(self, path: Path, then: Callback) -> None:
        if self._document.would_overwrite(path):
            ours = self._document.named and path == self._document.path
            cause = "has changed since it was opened" if ours else "already exists"
            buttons = ("Cancel", None), ("Overwrite", partial(self._write, path, then))
            self._window.push(Dialog("Overwrite the file?", f"{path} {cause}.", buttons))
        else:
            self._write(path, then)

    def _write(self, path: Path, then: Callback) -> None:
        with self._state.app.error_dialog("The mission was not saved"):
            self._document.save(path)
            faults = ", with faults still to mend" if self._state.preview.faults() else ""
            self._state.notify(f"Saved {path.name}{faults}")
            if then:
                then()

    def _discard_autosave(self, autosave: Autosave) -> None:
        autosave.drop()
        self.offer_autosave()

    def _restore(self, autosave: Autosave, autosaved: Draft) -> None:
        self._document.autosave.take_over(autosave)
        self._state.change(autosaved, "restore the unsaved work")
        self._state.undo_stack.settle()
        self.autosave(autosaved)

    def _discard(self, then: Callable[[], object]) -> None:
        self._document.discard()
        then()
