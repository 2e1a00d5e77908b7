"""The recordings in a folder as the library knows them. Nothing here simulates."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from flight.files.cutfile import cut_path
from flight.files.folders import SUFFIX
from replay import Recording, ReplayError, open_recording
from replay.errors import reason
from replay.files import move_new

_MAX_SECONDS = 1e9
_FORBIDDEN = '<>:"/\\|?*'  # Windows forbids these, and recordings move between systems.


@dataclass(frozen=True)
class Listing:
    """A file that cannot be read has only its `path`, `date` and `error`."""

    path: Path
    date: datetime
    mission: str = ""
    seconds: float = 0.0
    outcome: str = ""
    branch: bool = False
    identity: str = ""  # Changes with the content, but not with the name.
    error: str | None = None
    suffix: str = SUFFIX
    claims_medal: bool = False

    @property
    def name(self) -> str:
        return self.path.name[: -len(self.suffix)]

    def matches(self, query: str) -> bool:
        """Every word of the query must be somewhere in the row."""
        row = f"{self.path.stem} {self.mission} {self.outcome} {self.date:%Y-%m-%d %H:%M}"
        return all(word in _folded(row) for word in _folded(query).split())


def read_listing(path: Path) -> Listing:
    try:
        recording = open_recording(path)
    except ReplayError as error:
        cause = str(error).removeprefix(f"{path}: ")
        return Listing(path, modified_date(path), outcome="unreadable", error=cause)
    header = recording.header
    outcome = (recording.summary.get("outcome") or "") if recording.complete else "incomplete"
    return Listing(
        path,
        header.date.astimezone(),
        header.title,
        _seconds(recording),
        str(outcome),
        branch=header.parent is not None,
        identity=f"{header.id} {recording.ticks}",
        claims_medal=bool(recording.summary.get("medal")),
    )


def rename_recording(path: Path, name: str, suffix: str = SUFFIX) -> Path:
    """Its cut, if it has one, goes with it. Nothing is overwritten."""
    name = name.strip()
    name = name[: -len(suffix)] if name.lower().endswith(suffix) else name
    if not name or name.startswith(".") or not name.isprintable() or set(name) & set(_FORBIDDEN):
        raise ReplayError(f"a name cannot be empty, begin with a full stop or hold {_FORBIDDEN}")
    renamed = path.with_name(name + suffix)
    pairs = (path, renamed), (cut_path(path), cut_path(renamed))
    try:
        for old, new in pairs:
            if new.exists() and not (old.exists() and new.samefile(old)):
                raise ReplayError(f"{new.name} exists already")
        _rename(path, renamed)
        try:
            if cut_path(path).exists():
                _rename(cut_path(path), cut_path(renamed))
        except OSError:
            _rename(renamed, path)
            raise
    except OSError as error:
        raise ReplayError(f"{path.name} cannot be renamed: {reason(error)}") from None
    return renamed


def delete_recording(path: Path) -> None:
    """Its cut goes with it."""
    for each in (path, cut_path(path)):
        try:
            each.unlink(missing_ok=True)
        except OSError as error:
            raise ReplayError(f"{each.name} cannot be deleted: {reason(error)}") from None


def _seconds(recording: Recording) -> float:
    """A capture's ticks vary in length, so its summary has the time as played."""
    played = recording.summary.get("seconds") if recording.header.game == "pygame" else None
    if isinstance(played, float) and 0 <= played < _MAX_SECONDS:
        return played
    return recording.ticks / recording.header.tick_rate


def _rename(old: Path, new: Path) -> None:
    if new.exists() and new.samefile(old):  # Only the letter case changes.
        old.rename(new)
    else:
        move_new(old, new)


def modified_date(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.lstat().st_mtime).astimezone()
    except (OSError, OverflowError, ValueError):
        return datetime.now().astimezone()


def _folded(text: str) -> str:
    """Without letter case, accents, hyphens or underscores."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.replace("_", " ").replace("-", " ")
