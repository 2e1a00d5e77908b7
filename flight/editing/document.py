"""The mission that is open: its file, its drafts, and a rescue copy of whatever is unsaved."""

import hashlib
import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from flight.editing.draft import Draft, draft_from
from flight.editing.revisions import Revisions
from flight.editing.writing import mission_text
from flight.missions import is_builtin, mission_path
from flight.textfile import read_text
from flight.tomlfile import TomlFile, parse_toml
from replay import ReplayError
from replay.files import cannot_write, check_target, writing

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


def missions_folder() -> Path:
    """Where the menu's editor keeps the player's own missions."""
    return user_data_path("angels22", appauthor=False) / "missions"


class Document:
    """`named` is false for a new map or a built-in's copy, whose `path` is only a proposal."""

    def __init__(self, name_or_path: str | Path | None, folder: Path, rescues: Path) -> None:
        """A path to a `.toml` file that is not there opens as an empty map."""
        source = Path("untitled") if name_or_path is None else mission_path(name_or_path)
        self.named = name_or_path is not None and not is_builtin(source)
        fresh = name_or_path is None or (source.suffix.lower() == ".toml" and not source.exists())
        if fresh and self.named:
            check_target(source, overwrite=False)
        text = _EMPTY if fresh else read_text(source)
        draft = draft_from(parse_toml(text, source))
        self.path = source
        if not self.named:
            self.path = _free_path(folder, source.stem if fresh else f"{source.stem}-copy")
            draft = draft.with_setting("campaign", value=None)
        self.revisions = Revisions(draft)
        self._text, self._saved, self._rescued = text, draft, draft
        self._on_disk = self.named and not fresh
        self._rescues = rescues
        self._rescue = self._rescue_path(str(source.resolve()) if self.named else source.stem)

    @property
    def draft(self) -> Draft:
        return self.revisions.draft

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved

    def would_clobber(self, path: Path) -> bool:
        """Whether saving there would overwrite anything but what was opened or last saved."""
        try:
            ours = self._on_disk and path == self.path
            return path.exists() and not (ours and read_text(path) == self._text)
        except (OSError, ReplayError):
            return True

    def save(self, path: Path) -> None:
        """Raises ReplayError, with the file as it was and the work still here."""
        if is_builtin(path):
            raise ReplayError(f"{path}: a built-in mission is never changed; choose another name")
        text = mission_text(self._text, self.draft.data())
        if path.parent == missions_folder():
            _make_folder(path.parent)
        with writing(path, overwrite=True) as file:
            file.write(text.encode())
        self.drop_rescue()
        self.path, self.named, self._on_disk = path, True, True
        self._text, self._saved, self._rescued = text, self.draft, self.draft
        self._rescue = self._rescue_path(str(path.resolve()))
        self.revisions.settle()

    def write_rescue(self, draft: Draft) -> None:
        """Cheap enough to call whenever the hands rest. Raises ReplayError, once for each draft."""
        if draft is self._rescued:
            return
        self._rescued = draft
        if draft is self._saved:
            self.drop_rescue()
            return
        _make_folder(self._rescues)
        with writing(self._rescue, overwrite=True) as file:
            file.write(json.dumps(draft.data()).encode())

    def rescued(self) -> Draft | None:
        """The unsaved work that an earlier sitting left, if any."""
        try:
            return draft_from(TomlFile(self.path, "", dict(json.loads(self._rescue.read_bytes()))))
        except (OSError, ValueError, TypeError, ReplayError):
            return None

    def drop_rescue(self) -> None:
        with suppress(OSError):
            self._rescue.unlink()

    def discard(self) -> None:
        """Gives up the unsaved work, for good."""
        self.revisions, self._rescued = Revisions(self._saved), self._saved
        self.drop_rescue()

    def _rescue_path(self, source: str) -> Path:
        mark = hashlib.sha256(source.encode(errors="surrogateescape")).hexdigest()[:12]
        return self._rescues / f"{Path(source).stem[:40]}-{mark}.json"


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
