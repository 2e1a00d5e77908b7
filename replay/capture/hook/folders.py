"""What the game learns of folders, and how it changes them. A replay changes nothing."""

from __future__ import annotations

import io
import os
import stat
import zlib
from typing import Any, Iterator

from .files import Files
from .patching import Function, replace
from .paths import is_code
from .session import Session

_CHANGES = "remove unlink rmdir mkdir truncate chmod chown utime setxattr"
_CHANGES_OF_TWO = "rename replace link symlink"


class Folders:
    def __init__(self, session: Session, files: Files) -> None:
        self._session = session
        self._files = files
        for name in ("exists", "lexists", "isfile", "isdir", "getsize", "getmtime"):
            replace(os.path, name, self._query(name))
        replace(os, "access", self._query("access"))
        replace(os, "listdir", self._query("listdir"))
        replace(os, "stat", self._stat)
        replace(os, "scandir", self._scandir)
        for name in _CHANGES.split():
            replace(os, name, self._change(name))
        for name in _CHANGES_OF_TWO.split():
            replace(os, name, self._move(name))
        session.imports.after("shutil", self._patch_shutil)
        session.imports.after("pathlib", _rebind_pathlib)

    def _question(self, verb: str, path: Any, options: dict[str, Any]) -> tuple[str | None, Any]:
        """What to ask, unless the disk should answer; and the path to look at."""
        name = self._files.name(path) if options.get("dir_fd") is None else None
        if name is None or is_code(name) or not self._session.is_game():
            return None, path
        question = f"file.{verb} {name}"
        known = self._session.can_answer(question)  # Changed code may look for new files.
        return question if known else None, self._files.current(name, path)

    def _query(self, verb: str) -> Function:
        def stand_in(real: Function, /, path: Any = ".", *args: Any, **options: Any) -> Any:
            question, path = self._question(verb, path, options)
            if question is None:
                return real(path, *args, **options)
            return self._session.ask(question, lambda: real(path, *args, **options))

        return stand_in

    def _stat(self, real: Function, /, path: Any, **options: Any) -> Any:
        question, path = self._question("stat", path, options)
        if question is None:
            return real(path, **options)
        found = []

        def look() -> tuple[int, int, int]:
            found.append(real(path, **options))
            return found[0].st_mode, found[0].st_size, found[0].st_mtime_ns

        mode, size, nanoseconds = self._session.ask(question, look)
        if found:
            return found[0]
        whole, rest = divmod(nanoseconds, 10**9)
        times = {f"st_{kind}time": whole + rest * 1e-9 for kind in "amc"}
        times.update({f"st_{kind}time_ns": nanoseconds for kind in "amc"})
        inode = zlib.crc32(os.fsencode(question))
        return os.stat_result((mode, inode, 0, 1, 0, 0, size, whole, whole, whole), times)

    def _scandir(self, real: Function, /, path: Any = ".") -> Any:
        question, path = self._question("scandir", path, {})
        if question is None:
            return real(path)
        found: list[Any] = []

        def look() -> tuple[tuple[Any, bool], ...]:
            with real(path) as entries:
                found.extend(entries)
            return tuple((entry.name, entry.is_dir()) for entry in found)

        listed = self._session.ask(question, look)
        return _Listing(found or [_DirEntry(os.fspath(path), *entry) for entry in listed])

    def _change(self, verb: str) -> Function:
        def stand_in(real: Function, /, path: Any, *args: Any, **options: Any) -> Any:
            if verb in ("remove", "unlink", "truncate", "rmtree"):
                self._files.note_change(path)
            return self._carry_out(verb, path, lambda: real(path, *args, **options))

        return stand_in

    def _move(self, verb: str) -> Function:
        def stand_in(real: Function, /, src: Any, dst: Any, *args: Any, **options: Any) -> Any:
            self._files.note_move(src, dst)
            return self._carry_out(verb, dst, lambda: real(src, dst, *args, **options))

        return stand_in

    def _carry_out(self, verb: str, path: Any, real: Function) -> Any:
        act = (lambda: None) if self._session.protects_files else real
        name = self._files.name(path)
        return act() if name is None else self._session.ask(f"file.{verb} {name}", act, None)

    def _patch_shutil(self, shutil: Any) -> None:
        """These two work through descriptors or system calls that no stand-in would see."""

        def copy2(real: Function, source: Any, target: Any, **options: Any) -> Any:
            return (shutil.copy if self._session.protects_files else real)(
                source, target, **options
            )

        replace(shutil, "rmtree", self._change("rmtree"))
        replace(shutil, "copy2", copy2)


def _rebind_pathlib(pathlib: Any) -> None:
    """Up to Python 3.10 it keeps functions of its own, and may have been imported before us."""
    accessor = getattr(pathlib, "_NormalAccessor", None)
    for name, member in list(vars(accessor).items()) if accessor else ():
        if isinstance(member, type(len)):
            setattr(accessor, name, getattr(io if member.__module__ == "io" else os, name))


class _DirEntry:
    """An `os.DirEntry` from the log."""

    def __init__(self, folder: Any, name: Any, is_folder: bool) -> None:
        self.name = name
        self.path = os.path.join(folder, name)
        self._is_folder = is_folder

    def __fspath__(self) -> Any:
        return self.path

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is_folder

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return not self._is_folder

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        try:
            return os.stat(self.path)
        except OSError:
            return os.stat_result((stat.S_IFDIR if self._is_folder else stat.S_IFREG, *[0] * 9))


class _Listing:
    def __init__(self, entries: list[Any]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return next(self._entries)

    def __enter__(self) -> _Listing:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def close(self) -> None:
        pass
