"""A copy of a mission's unsaved work, kept where the next sitting will look for it."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from flight.editing.draft import Draft, draft_from
from flight.tomlfile import TomlFile
from replay import ReplayError
from replay.files import cannot_write, writing


class Rescue:
    """It is JSON, which is quick enough to write whenever the hands rest."""

    def __init__(self, folder: Path, origin: str) -> None:
        """`origin` is what was opened: a file's whole path, or a name."""
        mark = hashlib.sha256(origin.encode(errors="surrogateescape")).hexdigest()[:12]
        self.path = folder / f"{Path(origin).stem[:40]}-{mark}.json"

    def write(self, draft: Draft) -> None:
        make_folder(self.path.parent)
        with writing(self.path, overwrite=True) as file:
            file.write(json.dumps(draft.data()).encode())

    def read(self) -> Draft | None:
        """One that cannot be read is moved out of the next one's way, and raises ReplayError."""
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


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
