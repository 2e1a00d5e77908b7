"""Paths as people type and paste them."""

from pathlib import Path


def typed_path(text: str) -> Path:
    path = Path(text.strip().strip("\"'"))
    try:
        return path.expanduser()
    except RuntimeError:  # A name that merely starts with a tilde.
        return path
