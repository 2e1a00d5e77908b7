"""Where the player's files live, and what a new recording is called."""

import os
import re
from collections import deque
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from flight import GAME_NAME
from replay import ReplayError
from replay.errors import reason
from replay.files import cannot_write, free_name

SUFFIX = ".a22"

_MAX_LABEL_CHARS = 40
_AUTOMATIC_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_[\w-]+\.a22")
_CHECKOUTS_GOLDEN = Path("recordings", "golden")
_CHECKOUTS_SAMPLES = "recordings", "samples"


def data_folder() -> Path:
    from platformdirs import user_data_path  # Slow to import, and seldom needed.

    return user_data_path(GAME_NAME, appauthor=False)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path(GAME_NAME, appauthor=False)


def missions_folder() -> Path:
    """Where the menu's editor keeps the player's own missions."""
    return data_folder() / "missions"


def own_missions() -> list[Path]:
    return sorted(missions_folder().glob("*.toml"))


def recordings_folder() -> Path:
    """`$A22_RECORDINGS`, else `./recordings` if it exists, else the user's data folder."""
    if chosen := os.environ.get("A22_RECORDINGS"):
        return Path(chosen).expanduser()
    if Path("recordings").is_dir():
        return Path("recordings")
    return data_folder() / "recordings"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None


def new_recording_path(mission: str, folder: Path | None = None) -> Path:
    """A free name that sorts by time, like `2031-05-17_183012_first-strike.a22`.

    The folder is made if need be. Another instance may take the name first, so once a flight has
    begun, ask its recorder for the path.
    """
    folder = folder or recordings_folder()
    label = "-".join(re.findall(r"\w+", mission.lower()))[:_MAX_LABEL_CHARS].strip("-") or "flight"
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{label}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return free_name(folder / f"{stem}{SUFFIX}")
    except OSError as error:
        raise ReplayError(f"{folder}: cannot keep recordings here: {reason(error)}") from None


def has_automatic_name(path: Path | None) -> bool:
    """Whether `new_recording_path` chose the name, so that a numbered one would do as well."""
    return path is not None and _AUTOMATIC_NAME.fullmatch(Path(path).name) is not None


def list_recordings(
    folder: Path | None = None, suffixes: tuple[str, ...] = (SUFFIX,)
) -> list[Path]:
    """Every recording in a folder and those below or linked, by name. Hidden files are passed over.

    With no folder they are the player's, so a checkout's golden recordings are left out.
    """
    if folder is None:
        folder = recordings_folder()
        found = list_recordings(folder, suffixes) if folder.exists() else []
        return [path for path in found if path.parent != _CHECKOUTS_GOLDEN]
    try:
        os.scandir(folder).close()  # `os.walk` would ignore this error.
    except OSError as error:
        raise ReplayError(f"{folder}: cannot list: {reason(error)}") from None
    return sorted(path for path in _walk(folder) if path.name.lower().endswith(suffixes))


def _walk(top: Path) -> Iterator[Path]:
    """Each folder is read once. Links come last, so a folder goes by its own name if it can."""
    seen = set(top.resolve().parents)  # A link to a parent would list unrelated folders.
    waiting = deque([top])
    while waiting:
        folder = waiting.popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (folder / name for name in files if not name.startswith("."))
        for below in sorted(folder / name for name in folders if not name.startswith(".")):
            if below.resolve() != real / below.name:
                waiting.append(below)
            else:
                waiting.appendleft(below)


def is_sample(path: Path) -> bool:
    """Whether it came with a checkout, and so was not flown by the player."""
    return path.parent.parts[-2:] == _CHECKOUTS_SAMPLES
