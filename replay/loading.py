"""Finds a game's class by the name that a person gave. No recording ever names one."""

import importlib
import sys
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from replay.errors import ReplayError, reason
from replay.game import Game

_MEMBERS = [name for name in vars(Game) if not name.startswith("_")]


def load_game(name: str) -> Callable[[], Game]:
    """The class called `module:Class` or `folder/file.py:Class`.

    A module is looked for in the working folder too.
    """
    module, _, attribute = name.rpartition(":")
    if not module or not attribute:
        raise ReplayError(f"{name!r} does not name a game; write it as module:Class")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        new_game: Callable[[], Game] = attrgetter(attribute)(importlib.import_module(module))
        game = new_game()
    except Exception as error:
        raise ReplayError(f"cannot load the game {name}: {reason(error)}") from error
    if missing := [member for member in _MEMBERS if not hasattr(game, member)]:
        raise ReplayError(f"{name} is not a game: it lacks {', '.join(missing)}")
    return new_game
