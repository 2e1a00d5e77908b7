"""Autosaves: copies of a mission's unsaved work, offered when it is next opened."""

import hashlib
import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from flight.editing.draft import Draft, draft_from
from flight.files.folders import make_folder
from flight.files.tomlfile import TomlFile
from replay import ReplayError
from replay.files import writing


class Autosave:
    """The file is JSON, because that is quick enough to write every second."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def exists(self) -> bool:
        return os.path.lexists(self.path)

    def predates(self, path: Path) -> bool:
        try:
            return self.path.stat().st_mtime < path.stat().st_mtime
        except OSError:
            return False

    def write(self, draft: Draft) -> None:
        make_folder(self.path.parent)
        with writing(self.path, overwrite=True) as file:
            file.write(json.dumps(draft.data()).encode())

    def read(self) -> Draft | None:
        """A damaged file is renamed so that it is not offered again, and raises ReplayError."""
        try:
            return draft_from(TomlFile(self.path, "", dict(json.loads(self.path.read_bytes()))))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, ReplayError):
            kept = self.path
            with suppress(OSError):
                kept = self.path.replace(self.path.with_suffix(".damaged"))
            raise ReplayError(f"{kept}: holds unsaved work that cannot be read") from None

    def drop(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def take_over(self, other: "Autosave") -> None:
        with suppress(OSError):
            other.path.replace(self.path)


def new_autosave(folder: Path, origin: str) -> Autosave:
    """`origin` is what was opened: a file's whole path, or a name. No two editors share a copy."""
    return Autosave(
        folder / f"{Path(origin).stem[:40]}-{_origin_hash(origin)}-{secrets.token_hex(4)}.json"
    )


def found_autosaves(folder: Path, origin: str) -> list[Autosave]:
    """The newest first."""
    dated = []
    with suppress(OSError):
        for path in folder.glob(f"*-{_origin_hash(origin)}-*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [Autosave(path) for _, path in sorted(dated, reverse=True)]


def _origin_hash(origin: str) -> str:
    return hashlib.sha256(origin.encode(errors="surrogateescape")).hexdigest()[:12]
