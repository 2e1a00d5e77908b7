"""Keeps a file up to date with a tape, from a thread, so that the disk never holds up play."""

import errno
import os
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from replay.errors import ReplayError
from replay.files import cannot_write, check_target, replacing, sync_folder
from replay.format.header import End
from replay.format.writer import Written
from replay.tape import Packer, Tape

SYNC_PERIOD_S = 0.25
SLOW_DISK_S = 2.0

# Live frames are repacked every twenty minutes or so, so that even a crashed day opens quickly.
# Where that keeps failing, appending stops before the file would pass a reader's limit.
REPACK_WEIGHT = 16 << 20
MOST_LIVE_WEIGHT = 24 << 20

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Journal:
    """Creates the file at once. From then on only the thread touches it."""

    def __init__(
        self, tape: Tape, path: Path, overwrite: bool, warn: Callable[[str], None]
    ) -> None:
        check_target(path, overwrite)
        self._path = path
        self._target = path.absolute()  # The game may change the working folder.
        self._tape = tape
        self._warn = warn
        self._packer = Packer(tape)
        self._file: FileIO | None = None
        self._ours = overwrite  # Whether what is at the path may be replaced.
        self._created = False
        self._synced_bytes = 0
        self._unsynced, self._last = self._packer.so_far()
        self._live_weight = 0
        self._end: End | None = None  # Set for the last save alone.
        self._failing = False
        self._finished = False
        self._busy_since: float | None = time.monotonic()
        try:
            self._write()
        except OSError as error:
            if error.errno not in _DISK_FULL:
                self._close_file()
                raise cannot_write(path, error) from None
            self._note(error)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="recorder", daemon=True)
        self._thread.start()

    def check_pace(self) -> None:
        """Warn of a disk that has stalled, since a thread that is waiting on it cannot."""
        busy_since = self._busy_since
        if busy_since is not None and time.monotonic() - busy_since > SLOW_DISK_S:
            self._busy_since = None
            self._warn(f"{self._path}: the disk is slow; keeping the recording in memory")

    def stop(self) -> None:
        """Have the thread finish the file, once the tape has its end. This does not wait."""
        self._closing.set()

    def wait(self) -> None:
        self._thread.join()
        if not self._finished:
            raise ReplayError(
                f"{self._path}: the recording could not be finished, here or elsewhere"
            )

    def _keep_up(self) -> None:
        sync_folder(self._target.parent)
        self._busy_since = None
        while not self._closing.is_set():
            self._save()
            self._packer.catch_up()
            self._closing.wait(SYNC_PERIOD_S)
        self._finish()

    def _save(self) -> None:
        """Append and sync all that is new. What fails stays in memory for the next time."""
        for span in self._tape.since(self._last.ticks):
            self._last = self._last.then_span(span)
            self._unsynced += self._last.frame
            self._live_weight += span.weight()
        self._unsynced += self._end_after(self._last)
        self._busy_since = time.monotonic()  # Packing can be slow too, but that is not the disk.
        try:
            if self._live_weight > REPACK_WEIGHT:
                self._shed_weight()
            if self._unsynced:
                self._write()
            if self._unsynced and self._file:
                os.fsync(self._file.fileno())
                self._synced_bytes += len(self._unsynced)
                self._unsynced = b""
        except OSError as error:
            self._note(error)
        else:
            self._note(None)
        self._busy_since = None

    def _write(self) -> None:
        """A retry starts from the last synced byte, so half a frame never hides what follows."""
        if self._file is None:
            if self._synced_bytes:
                self._file = FileIO(self._target, "r+")
            elif self._ours and self._target.exists():
                self._repack()  # The old file stands until the new one is whole.
                return
            else:
                self._file = FileIO(self._target, "x")
                self._ours = self._created = True
        self._file.seek(self._synced_bytes)
        rest = memoryview(self._unsynced)
        while rest:
            rest = rest[os.write(self._file.fileno(), rest) :]

    def _end_after(self, last: Written) -> bytes:
        return last.then_end(self._end).frame if self._end else b""

    def _note(self, error: OSError | None) -> None:
        if error and not self._failing:
            self._warn(f"{cannot_write(self._path, error)}; keeping the recording in memory")
        elif self._failing and not error:
            self._warn(f"{self._path}: writing works again, and nothing was lost")
        self._failing = error is not None

    def _shed_weight(self) -> None:
        try:
            self._repack()
        except OSError:
            if self._live_weight > MOST_LIVE_WEIGHT:
                raise

    def _repack(self) -> None:
        if not self._ours:
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        whole, last = self._packer.so_far()
        whole += self._end_after(last)
        self._close_file()  # Windows cannot replace a file that is open.
        with replacing(self._target) as file:
            file.write(whole)
        self._last, self._synced_bytes, self._unsynced = last, len(whole), b""
        self._live_weight = 0

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):
                file.close()

    def _finish(self) -> None:
        self._end = self._tape.end
        self._save()
        with suppress(OSError):  # The file as it was appended stands.
            self._repack()
            self._note(None)
        self._close_file()
        self._finished = not self._failing or self._save_elsewhere()
        if self._finished and self._failing and self._created and not self._synced_bytes:
            with suppress(OSError):  # Not even the header is in it, so it would only be a bad row.
                self._target.unlink()

    def _save_elsewhere(self) -> bool:
        whole = self._packer.whole()
        name = f"{self._path.stem[:60]}-{self._tape.header.id[:8]}{self._path.suffix}"
        for folder in (Path.home, tempfile.gettempdir):
            with suppress(OSError, RuntimeError):  # RuntimeError: there is no home.
                refuge = Path(folder(), name)
                with replacing(refuge) as file:
                    file.write(whole)
                self._warn(f"{self._path} could not be finished; the recording is in {refuge}")
                self._tape.path = refuge
                return True
        return False
