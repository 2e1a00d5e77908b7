"""What the game reads and writes. Saves come from the log on replay, and data from the disk.

A replay writes to a scratch folder only.
"""

from __future__ import annotations

import builtins
import io
import os
import re
import sys
from _thread import get_ident
from contextlib import suppress
from hashlib import sha1
from typing import Any, Iterable

from .patching import Function, game_frame, replace
from .paths import Paths, fingerprint, is_code, looks_like_save
from .session import Session
from .values import decode

MAX_SAVE_BYTES = 8 << 20
MAX_GUESSED_SAVE_BYTES = 256 << 10
# Small data files are kept too, in case one is a save that this run happened not to write.
MAX_COPY_BYTES = 1024
MAX_COPIES = 8

_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_WRITING_CODE = re.compile(rb"""["'][wa][bt+]*["']\s*[,)]|\.write_(text|bytes)\(""")
_real_open, _real_stat = io.open, os.stat


class Files:
    def __init__(self, session: Session, paths: Paths) -> None:
        self._session = session
        self.paths = paths
        self._originals: dict[str, Any] = session.config.get("originals", {})
        self._read_as_data: set[str] = set()
        self._written: dict[str, Any] = {}  # Where the latest content is.
        self._used: set[str] = set()
        self._copies = 0
        self._modules = 0
        self.has_read_a_save = False
        replace(io, "open", self._open)
        builtins.open = io.open
        replace(os, "open", self._open_descriptor)
        session.before_frame.append(self.note_modules)

    def name(self, path: Any) -> str | None:
        """None if the hook itself is asking."""
        return None if self._is_hook() else self.paths.name(path)

    def current(self, name: str, path: Any) -> Any:
        """The file with the latest content, which for a branch is in the scratch folder."""
        return self._written.get(name, path) if self._session.protects_files else path

    def for_reading(self, path: Any, as_save: bool | None = None) -> Any:
        """The path to open instead of one that the game wants to read.

        Unless the game has written it, `as_save` says whether to log it whole; None guesses.
        """
        name = self.name(path)
        if name is None:
            return path
        if is_code(name):  # Code never comes from a recording.
            self._note_use(name, path)
            return path
        source = self.current(name, path)
        try:
            content = self._session.ask(
                f"file.read {name}", lambda: self._content(name, source, as_save), None
            )
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        stored = content is None and name in self._originals and name not in self._written
        self.has_read_a_save |= stored or content is not None
        if stored:
            content = decode(self._originals[name])
        elif content is None or self._session.live or not self._session.is_game():
            return source
        return self._scratch_file(name, sha1(content).hexdigest(), content)

    def for_asset(self, path: Any) -> Any:
        """As `for_reading`, but pygame has its own words for a file that is missing."""
        try:
            return self.for_reading(path, as_save=False)
        except OSError:
            return path

    def for_writing(self, path: Any, keeping: bool = False) -> Any:
        """The path to write to instead. With `keeping`, the game can see what was there."""
        if self._is_hook() or not isinstance(path, (str, bytes, os.PathLike)):
            return path
        session, name = self._session, self.paths.name(path)
        if name is None and (not session.protects_files or _is_device(path)):
            return path
        name = name or os.fsdecode(path)
        before = b""
        if keeping:
            with suppress(FileNotFoundError), _real_open(self.for_reading(path, True), "rb") as old:
                before = old.read()
        self.note_change(path)
        if session.protects_files:
            path = self._scratch_file(name, sha1(os.fsencode(name)).hexdigest(), before)
        self._written[name] = path
        return path

    def note_change(self, path: Any) -> None:
        """What was taken for data turns out to be a save: log it while it is as read.

        The path may be a folder, whose files all change with it.
        """
        name = self.name(path)
        if name is None:
            return
        for read in _at_or_under(name, self._read_as_data):
            if not self._has_changed(read):
                with suppress(OSError):
                    content = self._whole(read, os.fsdecode(path) + read[len(name) :])
                    self._session.note("save", read, content)
        self._written.setdefault(name, path)

    def note_move(self, source: Any, target: Any) -> None:
        self.note_change(source)
        self.note_change(target)
        old, new = self.name(source), self.name(target)
        if old and new:
            for name in _at_or_under(old, self._written):
                self._written[new + name[len(old) :]] = self._written[name]

    def note_modules(self) -> None:
        if self._session.live and len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            for module in list(sys.modules.values()):
                with suppress(AttributeError, KeyError):  # Some modules act on any lookup.
                    file = object.__getattribute__(module, "__dict__")["__file__"]
                    name = self.paths.name(file)
                    if name and file.startswith(self.paths.root):
                        self._note_use(name, file)

    def _has_changed(self, name: str) -> bool:
        """Whether the game has written or moved the file, or a folder that holds it."""
        while name and name not in self._written:
            name = name.rpartition("/")[0]
        return bool(name)

    def _is_hook(self) -> bool:
        return self._session.paused and get_ident() == self._session.thread

    def _note_use(self, name: str, path: Any) -> None:
        if self._session.live and name not in self._used:
            self._used.add(name)
            with self._session.pause():
                self._session.note("uses", name, fingerprint(path))

    def _content(self, name: str, path: Any, as_save: bool | None) -> bytes | None:
        """All of a save, or None for data."""
        size = _real_stat(path).st_size
        if not os.path.isfile(path):
            return None
        guessing = as_save is None and size <= MAX_GUESSED_SAVE_BYTES
        as_save = as_save or self._has_changed(name)
        if as_save or (guessing and looks_like_save(name, _caller_writes)):
            return self._whole(name, path)
        if name not in self._read_as_data:
            self._read_as_data.add(name)
            self._note_use(name, path)
            if guessing and size <= MAX_COPY_BYTES and self._copies < MAX_COPIES:
                self._copies += 1
                self._session.note("copy", name, self._whole(name, path))
        return None

    def _whole(self, name: str, path: Any) -> bytes | None:
        with _real_open(path, "rb") as file:
            content = file.read(MAX_SAVE_BYTES + 1)
        if len(content) <= MAX_SAVE_BYTES:
            return content
        self._session.warn(f"{name} is too large to record, so a replay needs it as it was")
        return None

    def _scratch_file(self, name: str, key: str, content: bytes) -> str:
        """It keeps its suffix, which tells pygame the format."""
        suffix = os.path.splitext(name)[1]
        path = os.path.join(self._session.scratch, f"{os.getpid()}-{key}{suffix}")
        with _real_open(path, "wb") as file:
            file.write(content)
        return path

    def _open(self, real: Function, /, file: Any, mode: str = "r", *args: Any, **more: Any) -> Any:
        if self._is_hook() or isinstance(file, int) or more.get("opener"):
            return real(file, mode, *args, **more)  # An opener comes back through `os.open`.
        if not set(mode) & set("wax+"):
            path = self.for_reading(file)
        else:
            path = self.for_writing(file, keeping="+" in mode and "w" not in mode)
            if path is file:
                return self._checked(file, lambda: real(file, mode, *args, **more))
            self._checked(file, lambda: None)
            mode = mode.replace("x", "w")
        opened = real(path, mode, *args, **more)
        if path is not file:
            inner = getattr(opened, "buffer", opened)
            raw: Any = getattr(inner, "raw", inner)
            raw.name = os.fspath(file)
        return opened

    def _open_descriptor(
        self, real: Function, path: Any, flags: int, *args: Any, **more: Any
    ) -> Any:
        if not flags & _WRITING_FLAGS:
            return real(
                path if more.get("dir_fd") else self.for_reading(path), flags, *args, **more
            )
        fresh = flags & (os.O_TRUNC | os.O_EXCL) or os.path.isdir(path)
        target = self.for_writing(path, keeping=bool(flags & os.O_RDWR and not fresh))
        if target is path:
            return self._checked(path, lambda: real(path, flags, *args, **more))
        self._checked(path, lambda: None)
        return real(target, os.O_RDWR | flags & (os.O_APPEND | getattr(os, "O_BINARY", 0)))

    def _checked(self, path: Any, open_it: Function) -> Any:
        """Opening a file to write fails on replay exactly if it did when recorded."""
        name = self.name(path)
        return open_it() if name is None else self._session.ask(f"file.write {name}", open_it, None)


def _at_or_under(folder: str, names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if f"{name}/".startswith(f"{folder}/"))


def _caller_writes() -> bool:
    """Whether the source file that is reading also has code to write a file."""
    frame = game_frame()
    try:
        with _real_open(frame.f_code.co_filename if frame else "", "rb") as source:
            return bool(_WRITING_CODE.search(source.read()))
    except OSError:
        return False


def _is_device(path: Any) -> bool:
    name = os.fsdecode(path)
    return name == os.devnull or name.startswith(("/dev/std", "/dev/tty"))
