"""Describes ordinary Python objects field by field, the same way in every process."""

import copyreg
from collections import deque
from collections.abc import Iterable, Mapping, Set
from copy import copy
from enum import Enum
from hashlib import sha256
from pathlib import PurePath
from random import Random
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from replay.errors import ReplayError
from replay.games.libraries import module_of, stable_members

Members = Iterable[tuple[object, object]]

ATOMS = (type(None), bool, int, float, complex, str, bytes, range)
_MAX_INLINE_BYTES = 32

# pygame's types are known by name, so that this package need not import it.
_ASSETS = frozenset({"Surface", "Mask", "Font", "Sound", "Channel", "Clock"})
_COMPONENTS = {"Rect": "xywh", "FRect": "xywh", "Vector2": "xy", "Vector3": "xyz", "Color": "rgba"}
SPRITE_GROUPS = "_Sprite__g"  # Where a sprite keeps its groups.


def is_shared(value: object) -> bool:
    """Code and assets are not state: a saved game refers to them and does not copy them."""
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType | None)
    kind = type(value)
    is_asset = kind.__name__ in _ASSETS and module_of(kind).startswith("pygame")
    return is_asset or isinstance(value, type | FunctionType | ModuleType | Enum)


def attributes(value: object) -> dict[str, Any]:
    """An object's own attributes, slots included, by name."""
    state: Any = object.__getstate__(value)
    ordinary, slots = state if isinstance(state, tuple) else (state, None)
    return dict(sorted({**(ordinary or {}), **(slots or {})}.items()))


def too_deep(name: str) -> ReplayError:
    return ReplayError(
        f"{name} is too long a chain of objects to save; "
        "keep them in a list, and have them refer to each other by index"
    )


class Walk:
    """Flattens a game's attributes to paths and plain values: `{"balls/2/speed/x": 1.5}`.

    An object met twice is written out twice, unless it is part of a cycle. So it does not matter
    whether two fields share one constant or hold equal copies, which is just what saving and
    restoring can change. Recordings hold digests of this, so it may change only in a new `version`.
    """

    def __init__(self, owner: object, version: int, copyable: bool) -> None:
        self.lists_groups = True  # Otherwise a sprite's groups are only counted.
        self._version = version
        self._copyable = copyable
        self._fields: dict[str, object] = {}
        self.known = {id(owner): ("the game", owner)}  # Holding an object keeps its id unique.
        self._references = 0

    def describe(self, state: Mapping[str, object]) -> dict[str, object]:
        for name, value in state.items():
            try:
                self._visit(name, value)
            except RecursionError:
                raise too_deep(name) from None
        return self._fields

    def members(self, path: str, value: Any) -> Members:
        if self._version > 1 and (members := stable_members(value)) is not None:
            return members
        pygame_kinds = [k.__name__ for k in type(value).__mro__ if module_of(k)[:6] == "pygame"]
        if "AbstractGroup" in pygame_kinds:  # The rest of a group changes as it is drawn.
            return enumerate(value.sprites())
        # Asking for `__dict__` creates it, which shows in some pickles and so in their digests.
        own = attributes(value).items() if hasattr(value, "__dict__") else ()
        for kind in pygame_kinds:
            if kind in _COMPONENTS:
                return [*((key, getattr(value, key)) for key in _COMPONENTS[kind]), *own]
        if isinstance(value, dict):
            return [*_entries(value), *own]
        if isinstance(value, list | tuple | deque):
            keys = getattr(value, "_fields", range(len(value)))
            return [*zip(keys, value, strict=True), *own]
        if isinstance(value, Set):
            return [*enumerate(sorted(value, key=self._sort_key)), *own]
        if isinstance(value, MethodType | BuiltinFunctionType):
            return [("method", value.__name__), ("of", value.__self__)]
        parts = _pickled_parts(path, value, self._copyable)
        if "Sprite" in pygame_kinds and not self.lists_groups:
            return [
                (key, len(value.groups()) if key == SPRITE_GROUPS else part) for key, part in parts
            ]
        return parts

    def _visit(self, path: str, value: object) -> None:
        if (plain := as_one_field(value)) is not COMPOUND:
            self._fields[path] = plain
        elif id(value) in self.known:
            self._fields[path] = f"-> {self.known[id(value)][0]}"
            self._references += 1
        else:
            self.known[id(value)] = path, value
            references, count = self._references, len(self._fields)
            if module_of(type(value)).partition(".")[0] not in ("builtins", "pygame"):
                self._fields[path] = type(value).__name__
            for key, member in self.members(path, value):
                self._visit(f"{path}/{key}", member)
            if len(self._fields) == count:
                self._fields[path] = "empty"
            if self._references == references:
                del self.known[id(value)]

    def _sort_key(self, member: object) -> str:
        walk = copy(self)
        walk._fields, walk.known = {}, dict(self.known)
        walk._visit("", member)
        return ascii(walk._fields)


COMPOUND = object()


def as_one_field(value: object) -> object:
    """The value as one field, or `COMPOUND`."""
    if isinstance(value, bytes | bytearray):
        return bytes(value) if len(value) <= _MAX_INLINE_BYTES else _fingerprint(bytes(value))
    if type(value) in ATOMS:
        return value
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name or value.value}"
    if isinstance(value, PurePath):  # Its insides hold caches, and differ between Pythons.
        return value.as_posix()
    if isinstance(value, Random):
        return _fingerprint(repr(value.getstate()).encode())
    if is_shared(value):
        return getattr(value, "__name__", type(value).__name__)
    return COMPOUND


def _fingerprint(data: bytes) -> str:
    return f"#{sha256(data).hexdigest()[:32]}"


def _entries(mapping: dict[object, object]) -> Members:
    for number, (key, value) in enumerate(mapping.items()):
        parts = key if type(key) is tuple else (key,)
        if isinstance(key, str) and key.isidentifier():
            yield key, value
        elif all(type(part) in ATOMS for part in parts):
            yield ascii(key), value
        else:
            yield f"#{number}/key", key
            yield f"#{number}/value", value


def _pickled_parts(path: str, value: object, copyable: bool) -> Members:
    """Whatever pickle would keep of an object, which for most classes is their attributes."""
    try:
        reduce = copyreg.dispatch_table.get(type(value))
        recipe: Any = reduce(value) if reduce else value.__reduce_ex__(4)
        _, arguments, *rest = recipe
    except RecursionError:
        raise
    except Exception:
        if not copyable:
            return
        raise ReplayError(
            f"{path} is a {type(value).__name__}, which cannot be saved; "
            "if play does not depend on it, name its attribute in `transient`; "
            "if it does, set `copyable = False`"
        ) from None
    yield from enumerate(part for part in arguments if part is not type(value))
    state = rest[0] if rest else None
    hooks = ("__getstate__", "__reduce__", "__reduce_ex__")
    ordinary = all(getattr(type(value), hook) is getattr(object, hook) for hook in hooks)
    if ordinary and hasattr(value, "__slots__"):
        state = attributes(value) or state
    if isinstance(state, dict):
        yield from sorted(_entries(state), key=lambda entry: str(entry[0]))
    elif state is not None:
        yield "state", state
