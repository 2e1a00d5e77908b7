"""The mission that is open: its file, its drafts, and an autosave of whatever is unsaved."""

from itertools import count
from pathlib import Path

from flight.editing.autosave import Autosave, found_autosaves, new_autosave
from flight.editing.draft import Draft, draft_from
from flight.editing.mission_writer import mission_text
from flight.files.folders import make_folder, missions_folder
from flight.files.textfile import read_text
from flight.files.tomlfile import parse_toml
from flight.missions.mission import is_builtin, mission_path
from flight.undo import UndoStack
from replay import ReplayError
from replay.files import check_target, save_elsewhere, writing

_NEW = Path("untitled")
_EMPTY = """\
title = "Untitled"

[terrain]
length_m = 8000
seed = 1
trees_per_km = 0
heights_m = [-40]

[[seat]]
model = "kestrel"
x = 600
y = 220
lives = 3
"""


class Document:
    """`named` is false for a new map or a built-in's copy, whose `path` is only a proposal."""

    def __init__(
        self, name_or_path: str | Path | None, folder: Path, autosave_folder: Path
    ) -> None:
        """A path to a `.toml` file that is not there, or is blank, opens as an empty map."""
        source = _NEW if name_or_path is None else mission_path(name_or_path)
        self.named = name_or_path is not None and not is_builtin(source)
        fresh = name_or_path is None or (source.suffix.lower() == ".toml" and not source.exists())
        if fresh and self.named:
            check_target(source, overwrite=False)
        found = None if fresh else read_text(source)
        text = found if found and found.strip() else _EMPTY
        draft = draft_from(parse_toml(text, source))
        self.path = source
        if not self.named:
            self.path = _free_path(folder, source.stem if fresh else f"{source.stem}-copy")
            draft = draft.with_setting("campaign", value=None)
        self.undo_stack = UndoStack(draft)
        self._text, self._saved, self._autosaved = text, draft, draft
        self._on_disk = found if self.named else None
        self._autosave_folder, self._copied = autosave_folder, False
        self._failed: Draft | None = None  # The last draft whose copy could not be written.
        self.old_autosaves = autosaves_of(name_or_path, autosave_folder)
        self.autosave = new_autosave(autosave_folder, _origin(name_or_path))

    @property
    def draft(self) -> Draft:
        return self.undo_stack.current

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would overwrite anything but what was opened or last saved."""
        try:
            return path.is_file() and (path != self.path or read_text(path) != self._on_disk)
        except ReplayError:
            return True
        except OSError:  # The path is invalid, and saving will report that.
            return False

    def save(self, path: Path) -> None:
        """Raises ReplayError, with the file as it was and the work still here."""
        if is_builtin(path):
            raise ReplayError(f"{path}: a built-in mission is never changed; choose another name")
        text = mission_text(self._text, self.draft.data())
        if path.parent == missions_folder():
            make_folder(path.parent)
        with writing(path, overwrite=True) as file:
            file.write(text.encode())
        self.autosave.drop()
        self.path, self.named, self._on_disk = path, True, text
        self._text, self._saved, self._autosaved = text, self.draft, self.draft
        self.autosave = new_autosave(self._autosave_folder, _origin(path))
        self.undo_stack.settle()

    def write_autosave(self, draft: Draft) -> None:
        """Raises ReplayError once for a draft, but keeps trying.

        A copy that another editor took is made again.
        """
        if draft is self._autosaved and (not self._copied or self.autosave.exists()):
            return
        try:
            if draft is self._saved:
                self.autosave.drop()
            else:
                self.autosave.write(draft)
        except ReplayError:
            if draft is not self._failed:
                self._failed = draft
                raise
        else:
            self._autosaved, self._copied, self._failed = draft, draft is not self._saved, None

    @property
    def autosaved(self) -> bool:
        """Whether the autosave holds the present draft."""
        return self.draft is self._autosaved and self.autosave.exists()

    def save_elsewhere(self) -> Path | None:
        """Saves to a fallback folder when autosaving failed. Returns None if that fails too."""
        spare = self.path.with_stem(f"{self.path.stem[:60]}-unsaved")
        return save_elsewhere(spare, mission_text(self._text, self.draft.data()).encode())

    def discard(self) -> None:
        """Discards the unsaved work and its autosave."""
        self.undo_stack, self._autosaved = UndoStack(self._saved), self._saved
        self.autosave.drop()


def autosaves_of(name_or_path: str | Path | None, autosave_folder: Path) -> list[Autosave]:
    return found_autosaves(autosave_folder, _origin(name_or_path))


def _origin(name_or_path: str | Path | None) -> str:
    if name_or_path is None:
        return _NEW.stem
    source = mission_path(name_or_path)
    return source.stem if is_builtin(source) else str(source.resolve())


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())
