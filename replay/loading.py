"""Finds a game's class by the name that a person gave. No recording ever names one."""

import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import SourceFileLoader
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from replay.errors import ReplayError, reason
from replay.game import Game
from replay.games.pygame_start import no_devices, start_pygame
from replay.games.shadowing import GameFolder

_GYMNASIUM = "gymnasium:"
_MEMBERS = [name for name in vars(Game) if not name.startswith("_")]


def load_game(name: str) -> Callable[[], Game]:
    """The class called `module:Class` or `folder/file.py:Class`.

    A module is looked for in the working folder first. `gymnasium:ID` is an environment.
    """
    if name.startswith(_GYMNASIUM):
        return _load_environment(name.removeprefix(_GYMNASIUM))
    module, _, attribute = name.rpartition(":")
    if not module or not all(map(str.isidentifier, attribute.split("."))):
        raise ReplayError(f"{name!r} does not name a game; write module:Class or file.py:Class")
    try:
        with no_devices():
            new_game: Callable[[], Game] = attrgetter(attribute)(_import_with_pygame(module))
            game = new_game()
    except Exception as error:
        raise ReplayError(f"cannot load the game {name}: {reason(error)}") from error
    if missing := [member for member in _MEMBERS if not hasattr(game, member)]:
        raise ReplayError(f"{name} is not a game: it lacks {', '.join(missing)}")
    return new_game


def _load_environment(env_id: str) -> Callable[[], Game]:
    try:
        from replay.gym import Episode
    except ImportError as error:
        raise ReplayError(f"cannot load the game {_GYMNASIUM}{env_id}: {error}") from error
    GameFolder(Path.cwd())  # An id may name the module that registers it.
    Episode(env_id)
    return partial(Episode, env_id)


def _import_with_pygame(name: str) -> ModuleType:
    """Only an import shows whether a game uses pygame, and it may load its art as it does so."""
    run = partial(_import_file, Path(name)) if name.endswith(".py") else partial(_import, name)
    try:
        module = run()
    except Exception:
        if not start_pygame():
            raise
        module = run()
    start_pygame()
    return module


def _import(name: str) -> ModuleType:
    return GameFolder(Path.cwd()).import_module(name)


def _import_file(path: Path) -> ModuleType:
    """As a module of its folder if it can be one, so that its neighbours import the same one."""
    path = path.resolve(strict=True)
    folder = GameFolder(path.parent)
    if folder.finds(path):
        return folder.import_module(path.stem)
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
