"""Writing files so that a failure never harms what was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from replay.errors import ReplayError, reason


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse, before any work, a path that cannot or may not be written."""
    try:
        if not path.parent.is_dir():
            raise ReplayError(f"{path}: there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise ReplayError(f"{path}: {'a folder' if path.is_dir() else 'not an ordinary file'}")
        if path.exists() and not overwrite:
            raise ReplayError(f"{path}: already exists")
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> ReplayError:
    return ReplayError(f"{path}: cannot write: {reason(error)}")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk."""
    path = path.resolve()
    temporary = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):
                temporary.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    sync_folder(path.parent)


@contextmanager
def writing(path: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """As `replacing`, for a path that a person chose: it is checked, and errors are theirs."""
    check_target(path, overwrite)
    try:
        with replacing(path) as file:
            yield file
            check_target(path, overwrite)  # The work may have taken a while.
    except OSError as error:
        raise cannot_write(path, error) from None


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, on systems that have a way."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
