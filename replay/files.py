"""Writing files so that a failure never harms what was there."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO

from replay.errors import ReplayError, reason
from replay.partfiles import clear_abandoned_parts, locked_part, new_part

if sys.platform != "win32":
    import fcntl

Move = Callable[[Path, Path], object]

_DOUBLE_SUFFIXES = (".cut.toml", ".film.toml", ".txt.acmi", ".zip.acmi")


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


def numbered(path: Path) -> Iterator[Path]:
    """`a.mp4`, `a_2.mp4`, `a_3.mp4` and so on."""
    yield path
    suffix = "".join(path.suffixes[-2 if path.name.lower().endswith(_DOUBLE_SUFFIXES) else -1 :])
    for number in count(2):
        yield path.with_name(f"{path.name.removesuffix(suffix)}_{number}{suffix}")


def free_name(path: Path) -> Path:
    """The first numbered name that nothing has at this moment."""
    return next(name for name in numbered(path) if not os.path.lexists(name))


def move_new(source: Path, target: Path) -> None:
    """Rename, but raise FileExistsError if the name is taken, however recently."""
    if sys.platform == "win32":
        source.rename(target)
        return
    try:
        os.link(source, target, follow_symlinks=False)
        linked = True
    except OSError:  # FAT and many network drives have no hard links, so claim the name first.
        target.touch(exist_ok=False)
        linked = False
    try:
        if linked:
            source.unlink()
        else:
            source.replace(target)
    except OSError:
        target.unlink()
        raise


def move_to_free_name(source: Path, target: Path) -> Path:
    while True:
        with suppress(FileExistsError):
            move_new(source, name := free_name(target))
            return name


def move_over(source: Path, target: Path) -> None:
    source.replace(target)


@contextmanager
def replacing(path: Path, move: Move = move_over, part: Path | None = None) -> Iterator[BinaryIO]:
    """A file that `move` puts in the place of `path` once it is whole and on the disk."""
    path = path.resolve()
    part = part or new_part(path.parent)
    try:
        with part.open("xb") as file:
            with suppress(OSError):
                part.chmod(path.stat().st_mode)
            yield file
            file.flush()
            sync_file(file.fileno())
        move(part, path)
    finally:
        with suppress(OSError):
            part.unlink()
    sync_folder(path.parent)


@contextmanager
def writing(path: Path, overwrite: bool, move: Move | None = None) -> Iterator[BinaryIO]:
    """As `replacing`, for a path that the user chose: it is checked, and raises ReplayError."""
    check_target(path, overwrite)
    folder, move = path.resolve().parent, move or (move_over if overwrite else move_new)
    clear_abandoned_parts(folder)
    try:
        with locked_part(folder) as part, replacing(path, move, part) as file:
            yield file
    except FileExistsError:
        raise ReplayError(f"{path}: already exists") from None
    except OSError as error:
        raise cannot_write(path, error) from None


@dataclass
class Destination:
    """A long job's output file. If its name is taken at the end, `path` gets a numbered one."""

    path: Path
    overwrite: bool
    warn: Callable[[str], object]

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with writing(self.path, self.overwrite, self._move) as file:
            yield file

    def _move(self, part: Path, target: Path) -> None:
        try:
            (move_over if self.overwrite else move_new)(part, target)
        except OSError as error:
            wanted, self.path = self.path, move_to_free_name(part, target)
            self.warn(f"{cannot_write(wanted, error)}; saved as {self.path} instead")


def save_elsewhere(path: Path, data: bytes) -> Path | None:
    """Save under a free name beside `path`, or else in the home or the temporary folder."""
    saved: list[Path] = []
    for folder in (lambda: path.parent, Path.home, tempfile.gettempdir):
        with suppress(OSError, RuntimeError):  # RuntimeError: there is no home.
            name = free_name(Path(folder(), path.name))
            with replacing(name, lambda *paths: saved.append(move_to_free_name(*paths))) as file:
                file.write(data)
            return saved[0]
    return None


def sync_file(descriptor: int) -> None:
    """On macOS, `fsync` alone leaves the data in the drive's cache."""
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, on systems that have a way."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)
