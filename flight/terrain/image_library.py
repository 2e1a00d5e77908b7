"""The height images on offer: those that ship with the game, and the player's own."""

import os
from pathlib import Path

from flight.files.folders import data_folder
from replay import ReplayError
from sim.setup.table import plain, unknown

_SHIPPED = Path(__file__).parent.parent / "data" / "heights"


def shipped_images() -> list[Path]:
    return sorted(_SHIPPED.glob("*.png"))


def own_folder() -> Path:
    return data_folder() / "heights"


def own_images() -> list[Path]:
    """A name says nothing of a format, so every file that is not hidden is offered."""
    return sorted(path for path in own_folder().glob("[!.]*") if path.is_file())


def find_image(name_or_path: str) -> Path:
    """A file or, if there is none of that name, a shipped image."""
    path = Path(name_or_path)
    shipped = {plain(each.stem): each for each in shipped_images()}
    if path.suffix or len(path.parts) > 1 or os.path.lexists(path):
        return path
    if plain(name_or_path) not in shipped:
        raise ReplayError(unknown("file or shipped image", name_or_path, shipped))
    return shipped[plain(name_or_path)]
