"""Keeps a file up to date with a draft, from a thread, so that the disk never holds up play."""

import errno
import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from replay import limits
from replay.draft import Draft, Packer
from replay.errors import ReplayError, reason
from replay.files import cannot_write, check_target, replacing, sync_folder

SYNC_PERIOD_S = 0.25

# Live frames are repacked about hourly, so that even a crashed recording of a day opens quickly.
_LIVE_WEIGHT = limits.FRAME_BYTES
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Journal:
    def __init__(
        self, draft: Draft, path: Path, overwrite: bool, warn: Callable[[str], None]
    ) -> None:
        check_target(path, overwrite)
        self.path = path
        self._target = path.absolute()  # The game may change the working folder.
        self._draft = draft
        self._warn = warn
        self._packer = Packer(draft)
        self._failing = False
        self._ended = False
        self._live_weight = 0
        self._good_bytes = 0
        self._unsaved, self._last = self._packer.whole()
        self._file: FileIO | None = None
        self._ours = overwrite  # Whether whatever is at the path may be replaced.
        try:
            self._create()
        except OSError as error:
            if error.errno not in _DISK_FULL:
                raise cannot_write(path, error) from None
            self._note_failure(error)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="recorder", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Have the thread finish the file, once the draft has its end. This does not wait."""
        self._closing.set()

    def wait(self) -> None:
        self._thread.join()
        if self._failing:
            raise ReplayError(f"{self.path}: the recording could not be saved anywhere")

    def _create(self) -> None:
        if self._ours and self._target.exists():
            self._repack()
        else:
            self._file = FileIO(self._target, "x")
            self._ours = True
            self._write(self._file)

    def _keep_up(self) -> None:
        sync_folder(self._target.parent)
        self._save()
        while not self._closing.wait(SYNC_PERIOD_S):
            self._save()
            self._packer.catch_up()
            if self._live_weight > _LIVE_WEIGHT:
                with suppress(OSError):
                    self._repack()
        self._finish()

    def _save(self) -> None:
        """Append and sync all that is new. What fails stays in memory for the next time."""
        end = self._draft.end  # Read first: once it is set, no tick follows.
        for span in self._draft.since(self._last.ticks):
            self._last = self._last.then_span(span)
            self._unsaved += self._last.frame
            self._live_weight += span.weight()
        if end is not None and not self._ended:
            self._last = self._last.then_end(end)
            self._unsaved += self._last.frame
            self._ended = True
        try:
            if not self._good_bytes and self._file is None:
                self._create()
            if self._file is None:
                self._file = FileIO(self._target, "r+")
            self._write(self._file)
            os.fsync(self._file.fileno())
        except OSError as error:
            self._note_failure(error)
        else:
            if self._failing:
                self._warn(f"{self.path}: writing works again, and nothing was lost")
            self._failing = False

    def _write(self, file: FileIO) -> None:
        if self._failing:  # Half a frame would hide all that came after it.
            file.truncate(self._good_bytes)
        file.seek(self._good_bytes)
        rest = memoryview(self._unsaved)
        while rest:
            rest = rest[os.write(file.fileno(), rest) :]
        self._good_bytes += len(self._unsaved)
        self._unsaved = b""

    def _note_failure(self, error: OSError) -> None:
        if not self._failing:
            self._warn(f"{cannot_write(self.path, error)}; keeping the recording in memory")
        self._failing = True

    def _repack(self) -> None:
        whole, last = self._packer.whole()
        self._close_file()  # Windows cannot replace a file that is open.
        with replacing(self._target) as file:
            file.write(whole)
        self._last, self._good_bytes, self._unsaved = last, len(whole), b""
        self._live_weight = 0

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):
                file.close()

    def _finish(self) -> None:
        self._save()
        if self._ours:
            with suppress(OSError):  # The file as it was appended stands.
                self._repack()
                self._failing = False
        self._close_file()
        if self._failing:
            self._save_elsewhere()

    def _save_elsewhere(self) -> None:
        whole, _ = self._packer.whole()
        for folder in (Path.home, tempfile.gettempdir):
            try:
                name = f"{self.path.stem[:80]}-{self._draft.header.id[:8]}{self.path.suffix}"
                refuge = Path(folder(), name)
                with replacing(refuge) as file:
                    file.write(whole)
            except (OSError, RuntimeError) as error:
                self._warn(f"cannot save the recording elsewhere: {reason(error)}")
            else:
                self._warn(f"{self.path} could not be finished; the recording is in {refuge}")
                self.path = self._draft.path = refuge
                self._failing = False
                return
