"""Finds a game's class by the name that a person gave. No recording ever names one."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from replay.errors import ReplayError, reason
from replay.game import Game

_MEMBERS = [name for name in vars(Game) if not name.startswith("_")]


def load_game(name: str) -> Callable[[], Game]:
    """The class called `module:Class` or `folder/file.py:Class`.

    A module is looked for in the working folder too.
    """
    module, _, attribute = name.rpartition(":")
    if not module or not all(map(str.isidentifier, attribute.split("."))):
        raise ReplayError(f"{name!r} does not name a game; write module:Class or file.py:Class")
    try:
        home = _import_file(Path(module)) if module.endswith(".py") else _import(module, Path.cwd())
        new_game: Callable[[], Game] = attrgetter(attribute)(home)
        game = new_game()
    except Exception as error:
        raise ReplayError(f"cannot load the game {name}: {reason(error)}") from error
    if missing := [member for member in _MEMBERS if not hasattr(game, member)]:
        raise ReplayError(f"{name} is not a game: it lacks {', '.join(missing)}")
    return new_game


def _import(name: str, folder: Path) -> ModuleType:
    _search_in(folder)
    return import_module(name)


def _import_file(path: Path) -> ModuleType:
    """By its own name, unless that would find another module, as with `test.py` or `code.py`."""
    path = path.resolve(strict=True)
    _search_in(path.parent)
    spec = find_spec(path.stem) if path.stem.isidentifier() else None
    if spec and spec.origin and Path(spec.origin).resolve() == path:
        return import_module(path.stem)
    name = str(path).replace(".", "_")
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            SourceFileLoader(name, str(path)).exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _search_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
