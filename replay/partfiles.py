"""The hidden `.part` files that hold unfinished output, and clearing those of killed programs.

A long write holds a `.lock` file beside its part, which the system unlocks when the process
dies. The part itself is not locked, since on a Windows share that would shut out the encoder.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

# A part with no lock, or a lock with no part, counts as abandoned after this long.
MAX_IDLE_S = 24 * 3600

_STEM_BYTES = 6
_STEM_PATTERN = "." + "[0-9a-f]" * 2 * _STEM_BYTES


def new_part(folder: Path) -> Path:
    return folder / f".{os.urandom(_STEM_BYTES).hex()}.part"


@contextmanager
def locked_part(folder: Path) -> Iterator[Path]:
    """A name for a part that no other program will clear while this one lives."""
    part = new_part(folder)
    lock = part.with_suffix(".lock")
    try:
        with lock.open("xb") as file:
            if sys.platform != "win32":
                try:
                    fcntl.flock(file, fcntl.LOCK_EX)
                except OSError:  # The file system has no locks, so the part goes by its age.
                    lock.unlink()
            yield part
    finally:
        with suppress(OSError):
            lock.unlink()


def clear_abandoned_parts(folder: Path) -> None:
    with suppress(OSError):
        for path in [*folder.glob(f"{_STEM_PATTERN}.*")]:
            part, lock = path.with_suffix(".part"), path.with_suffix(".lock")
            with suppress(OSError):
                if path == part and lock.exists():
                    _remove_lock(lock)
                    part.unlink()
                elif path in (part, lock) and time.time() - path.stat().st_mtime > MAX_IDLE_S:
                    _remove_lock(path)


def _remove_lock(lock: Path) -> None:
    """Raises OSError while its owner lives. Windows refuses to delete a file that is open."""
    if sys.platform != "win32":
        with lock.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    lock.unlink()
