"""Writes a recording buffer to its file from a thread, so that the disk never blocks play."""

import errno
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from replay import files
from replay.errors import ReplayError, reason
from replay.format.header import End
from replay.format.writer import WrittenFrame
from replay.record.buffer import Packer, RecordingBuffer

SYNC_PERIOD_S = 0.25
SLOW_DISK_S = 2.0

# Live frames are repacked about every twenty minutes, so that a long crashed file opens quickly.
# Where that keeps failing, appending stops before the file would pass a reader's limit.
REPACK_WEIGHT = 16 << 20
MAX_LIVE_WEIGHT = 24 << 20

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Journal:
    """Creates the file at once. From then on only the thread touches it, until `wait` returns.

    It replaces only its own file, which it finds by inode, since a name can be reused.
    """

    def __init__(
        self,
        buffer: RecordingBuffer,
        path: Path,
        overwrite: bool,
        renumber: bool,
        warn: Callable[[str], None],
    ) -> None:
        files.check_target(path, overwrite or renumber)
        self.finished = False
        self._pid = os.getpid()
        self._path = path
        self._target = path.absolute()  # The game may change the working folder.
        self._renumber = renumber
        self._buffer = buffer
        self._warn = warn
        self._packer = Packer(buffer)
        self._file: FileIO | None = None
        self._identity = path.stat() if overwrite and path.exists() else None
        self._lost = False  # The file has left its folder, or was deleted or overwritten.
        self._created = False
        self._synced_bytes = 0
        self._unsynced, self._last = self._packer.so_far()
        self._live_weight = 0
        self._end: End | None = None  # Set once the end record is among the bytes to write.
        self._error: OSError | None = None
        self._busy_since: float | None = time.monotonic()
        try:
            self._write()
        except OSError as error:
            if error.errno not in _DISK_FULL:
                self._close_file()
                raise files.cannot_write(path, error) from None
            self._set_error(error)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    @property
    def forked(self) -> bool:
        """Whether this is a copy in a forked process, which has the file but not the thread."""
        return os.getpid() != self._pid

    @property
    def failing(self) -> bool:
        return self._error is not None and not self.finished

    def warn_if_stalled(self) -> None:
        """Warn of a disk that has stalled, since a thread that is waiting on it cannot."""
        busy_since = self._busy_since
        if busy_since is not None and time.monotonic() - busy_since > SLOW_DISK_S:
            self._busy_since = None
            self._warn(f"{self._path}: the disk is slow; keeping the recording in memory")

    def stop(self) -> None:
        """Have the thread finish the file, once the buffer has its end. This does not wait."""
        self._closing.set()

    def wait(self) -> None:
        """Raises ReplayError if the recording could be saved nowhere. Another call tries again."""
        self._thread.join()
        if not self.finished:
            self._finish()
        if self._error and not self.finished:
            raise ReplayError(
                f"{self._path}: the recording could not be finished, here or elsewhere:"
                f" {reason(self._error)}"
            )

    def _run(self) -> None:
        files.sync_folder(self._target.parent)
        self._busy_since = None
        while not self._closing.is_set():
            self._save()
            self._packer.catch_up()
            self._closing.wait(SYNC_PERIOD_S)
        self._finish()

    def _save(self) -> None:
        """Append and sync all that is new. What fails stays in memory for the next time."""
        closing = self._closing.is_set()  # Read first, so that no tick can follow the end.
        for span in self._buffer.since(self._last.ticks):
            self._last = self._last.followed_by_span(span)
            self._unsynced += self._last.frame
            self._live_weight += span.weight()
        if closing and self._end is None:
            self._end = self._buffer.end
            self._unsynced += self._end_after(self._last)
        self._busy_since = time.monotonic()  # Packing can be slow too, but that is not the disk.
        try:
            self._follow_file()
            if self._live_weight > REPACK_WEIGHT:
                self._try_repack()
            if self._unsynced:
                self._write()
            if self._unsynced and self._file:
                files.sync_file(self._file.fileno())
                self._synced_bytes += len(self._unsynced)
                self._unsynced = b""
        except OSError as error:
            self._set_error(error)
        else:
            self._set_error(None)
        self._busy_since = None

    def _write(self) -> None:
        """A retry starts from the last synced byte, so half a frame never hides what follows."""
        if self._file is None:
            if self._identity:
                self._repack()  # The old file stands until the new one is whole.
                return
            self._file = self._create()
        self._file.seek(self._synced_bytes)
        rest = memoryview(self._unsynced)
        while rest:
            rest = rest[os.write(self._file.fileno(), rest) :]

    def _create(self) -> FileIO:
        wanted = self._target
        while True:
            name = files.free_name(wanted) if self._renumber else wanted
            try:
                file = FileIO(name, "x")
            except FileExistsError:
                if not self._renumber:
                    raise
            else:
                self._set_name(name.name)
                self._identity, self._created = name.stat(), True
                return file

    def _set_name(self, name: str) -> None:
        self._target = self._target.with_name(name)
        self._path = self._buffer.path = self._path.with_name(name)

    def _is_own_file(self, path: Path) -> bool:
        try:
            status = path.stat()
        except OSError:
            return False
        # On some file systems the number of an open file differs from the one found by name.
        known = self._identity, self._file and os.fstat(self._file.fileno())
        return any(own and os.path.samestat(status, own) for own in known)

    def _follow_file(self) -> None:
        """Take up the file's new name after a rename, and write it again after a delete."""
        if self._file is None or self._is_own_file(self._target):
            return
        if not self._lost:
            old, found = self._path, None
            with suppress(OSError):
                found = next(filter(self._is_own_file, self._target.parent.iterdir()), None)
            self._lost = found is None
            if found:
                self._set_name(found.name)
                self._warn(f"{old} was renamed; the recording is in {self._path}")
        if not os.fstat(self._file.fileno()).st_nlink:
            self._repack()

    def _end_after(self, last: WrittenFrame) -> bytes:
        return last.followed_by_end(self._end).frame if self._end else b""

    def _set_error(self, error: OSError | None) -> None:
        if error and not self._error:
            self._warn(f"{files.cannot_write(self._path, error)}; keeping the recording in memory")
        elif self._error and not error:
            self._warn(f"{self._path}: writing works again, and nothing was lost")
        self._error = error

    def _try_repack(self) -> None:
        try:
            self._repack()
        except OSError:
            if self._live_weight > MAX_LIVE_WEIGHT:
                raise

    def _repack(self) -> None:
        whole, last = self._packer.so_far()
        whole += self._end_after(last)
        with files.replacing(self._target, self._move_into_place) as file:
            file.write(whole)
        self._last, self._synced_bytes, self._unsynced = last, len(whole), b""
        self._live_weight = 0

    def _move_into_place(self, part: Path, target: Path) -> None:
        if self._is_own_file(target):
            was_open = self._file is not None
            self._close_file()  # Windows cannot replace a file that is open.
            try:
                part.replace(target)
            except OSError:
                if was_open:
                    self._reopen()
                raise
        else:
            old, spare = self._path, self._fallback_path()
            self._set_name(files.move_to_free_name(part, spare).name)
            self._close_file()
            self._warn(f"{old} was moved, deleted or replaced; the recording is in {self._path}")
        self._lost = False
        self._reopen()

    def _reopen(self) -> None:
        """If this fails, the next write repacks instead of appending."""
        with suppress(OSError):
            self._identity = self._target.stat()
            self._file = FileIO(self._target, "r+")

    def _fallback_path(self) -> Path:
        return self._target.with_stem(f"{self._target.stem[:60]}-{self._buffer.header.id[:8]}")

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):
                file.close()

    def _finish(self) -> None:
        self._save()
        try:
            self._repack()
            self._set_error(None)
        except OSError as error:
            if not self._is_own_file(self._target):  # Otherwise the file as it was appended stands.
                self._error = error
        empty = self._created and not self._synced_bytes and self._is_own_file(self._target)
        self.finished = self._error is None or self._save_elsewhere()
        if self.finished:
            self._close_file()
        if self.finished and empty:
            with suppress(OSError):  # It lacks even a header, so it would be listed as unreadable.
                self._target.unlink()

    def _save_elsewhere(self) -> bool:
        saved_path = files.save_elsewhere(self._fallback_path(), self._packer.whole())
        if saved_path:
            self._warn(f"{self._path} could not be finished; the recording is in {saved_path}")
            self._buffer.path = saved_path
        return saved_path is not None
