"""Gives the game's objects serial numbers as hashes, so that a set of them has a repeatable order.

Python's own hash of an object is its address, which differs from run to run.
"""

from __future__ import annotations

import builtins
import weakref
from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import Any, Iterator

from .patching import Function, is_standard, replace
from .session import Session

# These hash objects a different number of times with a window than without.
_LEFT_ALONE = frozenset({"OpenGL", "numpy", "moderngl", "glcontext"})

_serials: dict[int, int] = {}
_watchers: dict[int, weakref.ref[Any]] = {}
# Each package counts by itself, so that one with a cache to fill does not renumber the rest.
_counters: defaultdict[str, Iterator[int]] = defaultdict(count)


def install(session: Session) -> None:
    def build_class(real: Function, body: Any, /, *args: Any, **kwargs: Any) -> Any:
        kind = real(body, *args, **kwargs)
        if isinstance(kind, type):
            _restore_inherited_hash(kind)
            package = str(body.__globals__.get("__name__")).partition(".")[0]
            if not is_standard(body.__code__.co_filename) and package not in _LEFT_ALONE:
                _give_serial_hash(kind)
        return kind

    def process_dataclass(real: Function, kind: type, /, *args: Any, **kwargs: Any) -> Any:
        """A dataclass would take our hash for its author's, and keep it."""
        if vars(kind).get("__hash__") is not _serial_hash:
            return real(kind, *args, **kwargs)
        del kind.__hash__
        return _give_serial_hash(real(kind, *args, **kwargs))

    replace(builtins, "__build_class__", build_class)
    session.imports.after(
        "dataclasses", lambda module: replace(module, "_process_class", process_dataclass)
    )


def _give_serial_hash(kind: Any) -> Any:
    """A metaclass is not told. A protocol is left alone, or it would demand what we add."""
    if kind.__hash__ is object.__hash__ and not vars(kind).get("_is_protocol"):
        with suppress(TypeError):  # A metaclass written in C may refuse.
            type.__setattr__(kind, "__hash__", _serial_hash)
            if not kind.__weakrefoffset__ and not hasattr(kind, "__del__"):
                type.__setattr__(kind, "__del__", _forget)
    return kind


def _restore_inherited_hash(kind: Any) -> None:
    """In `class Point(Mixin, tuple)`, the hash that we gave the mixin must not hide the tuple's."""
    if kind.__hash__ is _serial_hash:
        for base in kind.__mro__[:-1]:
            inherited = vars(base).get("__hash__", _serial_hash)
            if inherited is not _serial_hash:
                type.__setattr__(kind, "__hash__", inherited)
                return


def _serial_hash(self: object) -> int:
    try:
        return _serials[id(self)]
    except KeyError:
        pass
    if type(self).__eq__ is not object.__eq__:  # Added later, as by a decorator.
        return 0
    address, serials, watchers = id(self), _serials, _watchers
    with suppress(TypeError):
        watchers[address] = weakref.ref(
            self, lambda _: (serials.pop(address, None), watchers.pop(address, None))
        )
    serials[address] = serial = next(_counters[type(self).__module__.partition(".")[0]])
    return serial


def _forget(self: object, serials: dict[int, int] = _serials) -> None:
    serials.pop(id(self), None)
