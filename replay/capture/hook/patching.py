"""Ways to stand in for a function, a method of a built-in type, or a module not yet imported."""

from __future__ import annotations

import gc
import os
import sys
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any, Callable

Function = Callable[..., Any]

HOOK_FOLDER = os.path.dirname(os.path.abspath(__file__))
_STANDARD_FOLDER = os.path.dirname(os.__file__)


class _StandIn(partial):  # type: ignore[type-arg]
    """Like a built-in function, it never becomes a method, and is copied and pickled by name."""

    __name__: str

    def __get__(self, instance: object, owner: type | None = None) -> _StandIn:
        return self

    def __reduce__(self) -> Any:
        return self.__name__


def replace(owner: Any, name: str, stand_in: Function) -> None:
    """Put `stand_in(real, ...)` in the place of a module's function, if the module has it."""
    real = getattr(owner, name, None)
    if real is not None:
        bound: Any = _StandIn(stand_in, real)
        bound.__module__ = getattr(owner, "__name__", None)
        bound.__name__ = bound.__qualname__ = name
        bound.__doc__ = real.__doc__
        setattr(owner, name, bound)


def replace_method(kind: type, name: str, stand_in: Function) -> None:
    """As `replace`, for a method. The stand-in is called as `stand_in(real, self, ...)`."""
    real = getattr(kind, name, None)
    if real is not None:
        set_on_type(kind, name, lambda *args, **kwargs: stand_in(real, *args, **kwargs))


def set_on_type(kind: type, name: str, value: object) -> None:
    """Works on built-in types too. A subclass would miss the instances that C code makes."""
    try:
        setattr(kind, name, value)
    except TypeError:
        import ctypes

        gc.get_referents(kind.__dict__)[0][name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


@lru_cache(maxsize=None)
def is_standard(filename: str) -> bool:
    """Whether code is the standard library's or the hook's."""
    if filename.startswith(("<frozen ", HOOK_FOLDER)):
        return True
    return filename.startswith(_STANDARD_FOLDER + os.sep) and "-packages" not in filename


def game_frame(frame: FrameType | None = None) -> FrameType | None:
    """The innermost call that is neither the standard library's nor the hook's."""
    frame = frame or sys._getframe()
    while frame and is_standard(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def place_of(frame: FrameType | None = None) -> str:
    """The game's file and line in brackets, for a message."""
    frame = game_frame(frame)
    return f" ({os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno})" if frame else ""


class ImportWatcher:
    """Patches a module as soon as it is imported, before `from x import y` can bind a name.

    Importing it early instead would be too soon for a game that first sets variables for SDL.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, list[Callable[[Any], object]]] = {}
        sys.meta_path.insert(0, self)

    def after(self, name: str, patch: Callable[[Any], object]) -> None:
        if name in sys.modules:
            patch(sys.modules[name])
        else:
            self._waiting.setdefault(name, []).append(patch)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self._waiting:
            return None
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            if spec and spec.loader:
                if "." in name or name == "pygame" or _is_standard_module(spec):
                    spec.loader = _PatchingLoader(spec.loader, self._waiting[name])  # type: ignore[assignment]
                return spec
        return None


def _is_standard_module(spec: ModuleSpec) -> bool:
    """A game may have a module of its own by the name of one that the hook patches."""
    origin = spec.origin or ""
    return not origin.endswith(".py") or is_standard(origin)


class _PatchingLoader:
    def __init__(self, loader: Any, patches: list[Callable[[Any], object]]) -> None:
        self._loader = loader
        self._patches = patches

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        while self._patches:
            self._patches.pop(0)(module)
