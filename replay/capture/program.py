"""The program to run, which a person always names. A recording never does."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from replay.capture.hook.paths import is_code
from replay.capture.log import CaptureLog
from replay.errors import ReplayError
from replay.recording import Recording, StrPath


@dataclass(frozen=True)
class Program:
    """A script or a module's name, and the Python to run it with: by default, this one.

    A replay passes the recorded arguments, unless `arguments` gives others.
    """

    name: StrPath
    python: StrPath | None = None
    arguments: Sequence[str] | None = None

    @classmethod
    def parse(cls, text: str, python: StrPath | None = None) -> Self:
        """From `game.py`, or from `pgzero game.py`, where arguments follow."""
        if os.path.exists(text) or " " not in text.strip():  # noqa: PTH110
            return cls(text, python)
        try:
            name, *arguments = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        except ValueError as error:
            raise ReplayError(f"{text}: {str(error).lower()}") from None
        return cls(name, python, arguments)

    @property
    def script(self) -> Path | None:
        """None for a module. Raises ReplayError if it can be neither."""
        name, path = os.fspath(self.name), Path(self.name)
        if path.is_file():
            return path.absolute()
        if all(map(str.isidentifier, name.split("."))) and not is_code(name):
            return None
        if (path / "__main__.py").is_file():
            return (path / "__main__.py").absolute()
        raise ReplayError(
            f"{name}: {'a folder, not a script' if path.is_dir() else 'no such file'}"
        )

    @property
    def title(self) -> str:
        script = self.script
        return f"{script.resolve().parent.name}/{script.name}" if script else os.fspath(self.name)

    def executable(self) -> str:
        if self.python is None:
            return sys.executable
        found = shutil.which(os.fspath(self.python))
        if found is None:
            raise ReplayError(f"{self.python}: no such Python, or it cannot be run")
        return str(Path(found).absolute())  # Not resolved, or it would leave its environment.

    def working_folder(self) -> str | None:
        """This folder as a recording keeps it: relative to the script's, if one holds the other."""
        if self.script is None:
            return None
        home, here = self.script.resolve().parent, Path.cwd().resolve()
        return Path(os.path.relpath(here, home)).as_posix() if _nested(here, home) else None

    def folder_for(self, log: CaptureLog) -> Path:
        """Games open files by relative paths, so a replay starts where the capture did."""
        if self.script and log.setup.folder is not None:
            home = self.script.resolve().parent
            folder = Path(os.path.normpath(home / log.setup.folder))
            if _nested(folder, home) and os.path.isdir(folder):  # noqa: PTH112
                return folder
        return Path.cwd()

    def arguments_for(self, log: CaptureLog) -> list[str]:
        if self.arguments is not None:
            return list(self.arguments)
        if any(map(is_code, log.setup.arguments)):
            whole = shlex.join([os.fspath(self.name), *log.setup.arguments])
            raise ReplayError(
                f"{log.recording.name}: its arguments name code, which only you can do;"
                f' if you trust it, give the game as "{whole}"'
            )
        return log.setup.arguments


def as_program(game: Program | StrPath, python: StrPath | None = None) -> Program:
    if not isinstance(game, Program):
        return Program.parse(os.fspath(game), python)
    return game if python is None else replace(game, python=python)


def ask_for_program(recording: Recording, command: str) -> str:
    """Tells a person what to type. The title is only shown, since a file must not name code."""
    file = f'"{recording.name}"' if " " in recording.name else recording.name
    return (
        f"{recording.name}: a capture of {recording.header.title!r}, which needs its script or"
        f" module; type: a22 {command} {file} --game PROGRAM"
    )


def _nested(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)
