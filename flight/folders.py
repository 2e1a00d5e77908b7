"""Where the player's files live, and what a new recording is called."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from replay import ReplayError
from replay.errors import reason

SUFFIX = ".a22"

_LONGEST_LABEL = 40
_CHECKOUTS_GOLDEN = Path("recordings", "golden")
_CHECKOUTS_SAMPLES = "recordings", "samples"


def data_folder() -> Path:
    from platformdirs import user_data_path  # Slow to import, and seldom needed.

    return user_data_path("angels22", appauthor=False)


def recordings_folder() -> Path:
    """`$A22_RECORDINGS`, else `./recordings` if it exists, else the user's data folder."""
    if chosen := os.environ.get("A22_RECORDINGS"):
        return Path(chosen).expanduser()
    if Path("recordings").is_dir():
        return Path("recordings")
    return data_folder() / "recordings"


def new_recording_path(mission: str, folder: Path | None = None) -> Path:
    """A free name that sorts by time, like `2031-05-17_183012_first-strike.a22`.

    The folder is made if need be.
    """
    folder = folder or recordings_folder()
    label = "-".join(re.findall(r"\w+", mission.lower()))[:_LONGEST_LABEL].strip("-") or "flight"
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{label}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise ReplayError(f"{folder}: cannot keep recordings here: {reason(error)}") from None


def list_recordings(folder: Path | None = None) -> list[Path]:
    """Every recording in a folder and those below it, by name. Hidden files are passed over.

    With no folder they are the player's, so a checkout's golden recordings are left out.
    """
    if folder is None:
        folder = recordings_folder()
        found = list_recordings(folder) if folder.exists() else []
        return [path for path in found if path.parent != _CHECKOUTS_GOLDEN]
    try:
        os.scandir(folder).close()  # The walk would keep quiet about this.
    except OSError as error:
        raise ReplayError(f"{folder}: cannot list: {reason(error)}") from None
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (Path(parent, name) for name in files if _is_recording(name))
    return sorted(found)


def is_sample(path: Path) -> bool:
    """Whether it came with a checkout, and so was not flown by the player."""
    return path.parent.parts[-2:] == _CHECKOUTS_SAMPLES


def _is_recording(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")
