"""Saves that C code opens for itself, and pickles, which could otherwise run a stranger's code."""

from __future__ import annotations

import io
import os
import sys
from contextlib import closing
from typing import Any

from .files import Files
from .patching import Function, is_standard, replace
from .session import Session

_SAFE_NAMES = {
    "builtins": "set frozenset list dict tuple int float str bool bytes bytearray complex range"
    " slice object",
    "collections": "OrderedDict defaultdict deque Counter",
    "copyreg": "_reconstructor",
    "_codecs": "encode",
    "datetime": "date time datetime timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "pathlib": "Path PosixPath WindowsPath",
    "random": "Random",
    "time": "struct_time",
    "types": "SimpleNamespace",
    "uuid": "UUID",
    "numpy": "dtype ndarray _reconstruct scalar _frombuffer",
    "pygame": "Rect FRect Color Vector2 Vector3 Group Sprite __rect_constructor"
    " __color_constructor ScancodeWrapper",
}
_OLD_NAMES = {"__builtin__": "builtins", "copy_reg": "copyreg"}


def install(session: Session, files: Files) -> None:
    def connect(real: Function, database: Any, *args: Any, **options: Any) -> Any:
        path = os.fsdecode(database)
        if path.startswith("file:"):
            path = path[len("file:") :].partition("?")[0]
        if path in ("", ":memory:") or "mode=memory" in os.fsdecode(database):
            return real(database, *args, **options)
        target = files.for_writing(path, keeping=True)
        if target is path:
            return real(database, *args, **options)
        if not session.headless:
            return real(target, *args, **options)
        memory = real(":memory:", *args, **options)  # Forked checkpoints would share a file.
        with closing(real(target)) as source:
            source.backup(memory)
        return memory

    def open_gdbm(real: Function, path: Any, *args: Any) -> Any:
        target = files.for_writing(path, keeping=True)
        if target is not path and not os.stat(target).st_size:
            return real(target, "n")
        return real(target, *args)

    def open_ndbm(real: Function, path: Any, *args: Any) -> Any:
        session.warn("the game keeps an ndbm database, which is not recorded")
        if session.protects_files:
            return real(files.for_writing(path), "n")
        return real(path, *args)

    session.imports.after("_sqlite3", lambda module: replace(module, "connect", connect))
    session.imports.after("_gdbm", lambda module: replace(module, "open", open_gdbm))
    session.imports.after("_dbm", lambda module: replace(module, "open", open_ndbm))
    session.imports.after("pickle", lambda module: _guard_pickle(session, files, module))


def _guard_pickle(session: Session, files: Files, pickle: Any) -> None:
    """A save in a recording may be anyone's, so it may build data and the game's classes only."""

    class Unpickler(pickle.Unpickler):  # type: ignore[misc]
        def find_class(self, module: str, name: str) -> Any:
            if files.has_read_a_save and not _is_safe(module, name):
                cause = f"a pickle of {module}.{name}, which a replay will not load"
                if not session.live:
                    session.diverge(f"the recording holds {cause}")
                session.warn(f"the game reads {cause}")
            return super().find_class(module, name)

    pickle.Unpickler = Unpickler
    pickle.load = lambda file, **options: Unpickler(file, **options).load()
    pickle.loads = lambda data, **options: Unpickler(io.BytesIO(data), **options).load()


def _is_safe(module: str, name: str) -> bool:
    """One of a few names, or a class that the game or a library of its own has loaded."""
    package = module.partition(".")[0]
    if (package := _OLD_NAMES.get(package, package)) in _SAFE_NAMES:
        return name in _SAFE_NAMES[package].split()
    found: Any = sys.modules.get(module)
    file = getattr(found, "__file__", None) or ""
    for part in name.split("."):
        found = getattr(found, part, None)
    is_own = file.endswith(".py") and not is_standard(file)
    return is_own and isinstance(found, type) and found.__module__ == module
