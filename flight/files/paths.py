"""Paths as people type, paste and read them."""

from pathlib import Path


def typed_path(text: str) -> Path:
    path = Path(text.strip().strip("\"'"))
    try:
        return path.expanduser()
    except RuntimeError:  # A name that merely starts with a tilde.
        return path


def shown_path(path: Path) -> str:
    home = Path.home()
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)
