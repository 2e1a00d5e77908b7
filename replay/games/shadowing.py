"""Lets a game import the modules beside it, even those that are named like ours or a library's.

`python game.py` finds those first. Here the names are taken, so each such module is loaded inside
a package of its own, and the game's import statements are led there. No other code's are.
"""

import builtins
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_TOOLKIT = __name__.partition(".")[0]


class GameFolder:
    """The folder that a game's modules are imported from."""

    def __init__(self, folder: Path) -> None:
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        self._folder = folder
        self._package = str(folder).replace(".", "_")
        self._taken = _taken_names(folder)
        if self._taken and self._package not in sys.modules:
            sys.modules[self._package] = ModuleType(self._package)
            sys.modules[self._package].__path__ = [str(folder)]
            self._usual_import = builtins.__import__
            builtins.__import__ = self._import

    def finds(self, file: Path) -> bool:
        """Whether importing the file's name here gives that file."""
        if not file.stem.isidentifier():
            return False
        spec = _spec(f"{self._package}.{file.stem}" if file.stem in self._taken else file.stem)
        return bool(spec and spec.origin and Path(spec.origin).resolve() == file)

    def import_module(self, name: str) -> ModuleType:
        taken = name.partition(".")[0] in self._taken
        return import_module(f"{self._package}.{name}" if taken else name)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in self._taken or not self._holds(globals or {}):
            return self._usual_import(name, globals, locals, fromlist, level)
        module = self._usual_import(f"{self._package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self._package}.{top}"]

    def _holds(self, module: Mapping[str, Any]) -> bool:
        """Whether it is the game's, and not a library in an environment inside the folder."""
        file, top = Path(module.get("__file__") or ""), module.get("__name__", "").partition(".")[0]
        beside = file.parent == self._folder or file.is_relative_to(self._folder / top)
        return beside or top == self._package


def _taken_names(folder: Path) -> set[str]:
    """The modules in the folder whose names an import would find somewhere else."""
    if Path(sys.modules[_TOOLKIT].__path__[0]).resolve().parent == folder:
        return set()  # Our own checkout, whose `sim` must give way to the compiled one.
    names = {module.name for module in pkgutil.iter_modules([str(folder)])}
    names |= {name for name in ("sim", "flight", "viewer") if any(folder.glob(f"{name}/*.py"))}
    taken = set()
    for name in names - {_TOOLKIT, "__main__", "__init__"}:
        spec = _spec(name)
        origin = spec and spec.has_location and spec.origin  # Python's built-in modules always win.
        if origin and Path(origin).parent.resolve() not in (folder, folder / name):
            taken.add(name)
    return taken


def _spec(name: str) -> ModuleSpec | None:
    return getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
