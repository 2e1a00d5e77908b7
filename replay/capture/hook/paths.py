"""Names for files that hold on another machine, and which kind of file each is."""

from __future__ import annotations

import os
import re
import sys
import zlib
from typing import Any, Callable

MAX_FINGERPRINTED_BYTES = 1 << 20

CODE_SUFFIXES = (".py", ".pyw", ".pyc", ".pyd", ".pyz", ".pth", ".so", ".dll", ".dylib")
_MEDIA = re.compile(r"\.(png|jpe?g|gif|bmp|webp|svg|tga|wav|ogg|mp3|flac|ttf|otf|ttc)$", re.I)
_SAVE_WORDS = re.compile(r"(^|/)\.\w|\.sav$|save|score|best|leaderboard|progress", re.I)
_SETTINGS_WORDS = re.compile(
    r"setting|config|option|pref|profile|stat[se]|record|user|player|\.(ini|cfg|dat|pkl|pickle)$",
    re.I,
)


def _inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(os.path.join(folder, "")))


class Paths:
    """A name is relative to the program's folder, or starts with `./` or `~/`, or is absolute."""

    def __init__(self, root: str, scratch: str) -> None:
        self.root = root
        self._start = os.getcwd()
        self._home = os.path.expanduser("~")
        libraries = [entry for entry in sys.path if entry.endswith("-packages")]
        libraries += [os.path.dirname(os.__file__), scratch, "/dev", "/proc", "/sys"]
        self._libraries = [folder for folder in libraries if not _inside(root, folder)]
        self._outer_libraries = [folder for folder in libraries if _inside(root, folder)]

    def name(self, path: Any) -> str | None:
        """None for what is not the game's: a descriptor, a device or an installed library."""
        if not isinstance(path, (str, bytes, os.PathLike)):
            return None
        given = os.fsdecode(path)
        whole = os.path.abspath(given)
        if not given or any(_inside(whole, folder) for folder in self._libraries):
            return None
        if _inside(whole, self.root):
            name = os.path.relpath(whole, self.root)
        elif any(_inside(whole, folder) for folder in self._outer_libraries):
            return None
        elif not os.path.isabs(given):
            name = "./" + os.path.relpath(whole, self._start)
        elif _inside(whole, os.path.dirname(self.root)) and _inside(self.root, self._start):
            name = os.path.relpath(whole, self.root)
        elif _inside(whole, self._home):
            name = "~/" + os.path.relpath(whole, self._home)
        else:
            name = whole
        return name.replace(os.sep, "/")


def locate(name: str, root: str, working_folder: str) -> str:
    """Where a file of that name is on this machine."""
    if name.startswith("./"):
        return os.path.join(working_folder, name)
    return os.path.join(root, os.path.expanduser(name) if name.startswith("~/") else name)


def fingerprint(path: Any) -> str | None:
    """Short, since it only explains a difference that the pictures have shown."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            start = file.read(MAX_FINGERPRINTED_BYTES)
            rest = os.fstat(file.fileno()).st_size - len(start)
    except OSError:
        return None
    checksum = zlib.crc32(start.replace(b"\r\n", b"\n"), rest & 0xFFFFFFFF)
    return f"{checksum & 0xFFFF:04x}"


def is_code(name: str) -> bool:
    return name.lower().endswith(CODE_SUFFIXES)


def looks_like_save(name: str, reader_writes: Callable[[], bool]) -> bool:
    """A guess for a file that the game has not written yet, from its name and its place."""
    if _MEDIA.search(name):
        return False
    if name.startswith(("~/", "/")) or name[1:2] == ":" or _SAVE_WORDS.search(name):
        return True
    return bool(_SETTINGS_WORDS.search(name)) and reader_writes()
