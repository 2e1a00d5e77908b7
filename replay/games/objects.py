"""Describes ordinary Python objects field by field, the same way in every process."""

import copyreg
from collections import deque
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from hashlib import sha256
from pathlib import PurePath
from random import Random
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from replay.errors import ReplayError

Members = Iterable[tuple[object, object]]

_ATOMS = (type(None), bool, int, float, complex, str, bytes, range)
_LONGEST_BYTES = 32

# pygame's types are known by name, so that this package need not import it.
_ASSETS = frozenset({"Surface", "Mask", "Font", "Sound", "Channel", "Clock"})
_COMPONENTS = {"Rect": "xywh", "FRect": "xywh", "Vector2": "xy", "Vector3": "xyz", "Color": "rgba"}


def is_shared(value: object) -> bool:
    """Code and assets are not state: a saved game refers to them and does not copy them."""
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType | None)
    kind = type(value)
    is_asset = kind.__name__ in _ASSETS and kind.__module__.startswith("pygame")
    return is_asset or isinstance(value, type | FunctionType | ModuleType | Enum)


def attributes(value: object) -> dict[str, Any]:
    """An object's own attributes, slots included, by name."""
    state: Any = object.__getstate__(value)
    ordinary, slots = state if isinstance(state, tuple) else (state, None)
    return dict(sorted({**(ordinary or {}), **(slots or {})}.items()))


def describe_objects(owner: object, state: Mapping[str, object]) -> dict[str, object]:
    """Flatten the attributes of `owner` to paths and plain values: `{"balls/2/speed/x": 1.5}`."""
    walk = _Walk({id(owner): ("the game", owner)})
    for name, value in state.items():
        try:
            walk.visit(name, value)
        except RecursionError:
            raise too_deep(name) from None
    return walk.fields


def too_deep(name: str) -> ReplayError:
    return ReplayError(
        f"{name} is too long a chain of objects to save; "
        "keep them in a list, and have them refer to each other by index"
    )


class _Walk:
    """An object met twice is written out twice, unless it is part of a cycle.

    So it does not matter whether two fields share one constant or hold equal copies, which is
    just what saving and restoring can change.
    """

    def __init__(self, known: dict[int, tuple[str, object]]) -> None:
        self.fields: dict[str, object] = {}
        self._known = known  # Holding each object keeps its id from being used again.
        self._references = 0

    def visit(self, path: str, value: object) -> None:
        if (plain := _plain(value)) is not _COMPOUND:
            self.fields[path] = plain
        elif id(value) in self._known:
            self.fields[path] = f"-> {self._known[id(value)][0]}"
            self._references += 1
        else:
            self._known[id(value)] = path, value
            references, count = self._references, len(self.fields)
            if type(value).__module__.partition(".")[0] not in ("builtins", "pygame"):
                self.fields[path] = type(value).__name__
            for key, member in self._members(path, value):
                self.visit(f"{path}/{key}", member)
            if len(self.fields) == count:
                self.fields[path] = "empty"
            if self._references == references:
                del self._known[id(value)]

    def _members(self, path: str, value: Any) -> Members:
        pygame_kinds = [k.__name__ for k in type(value).__mro__ if k.__module__[:6] == "pygame"]
        if "AbstractGroup" in pygame_kinds:  # The rest of a group changes as it is drawn.
            return enumerate(value.sprites())
        own = attributes(value).items() if hasattr(value, "__dict__") else ()
        for kind in pygame_kinds:
            if kind in _COMPONENTS:
                return [*((name, getattr(value, name)) for name in _COMPONENTS[kind]), *own]
        if isinstance(value, dict):
            return [*_entries(value), *own]
        if isinstance(value, list | tuple | deque):
            return [*zip(getattr(value, "_fields", range(len(value))), value, strict=True), *own]
        if isinstance(value, Set):
            return [*enumerate(sorted(value, key=self._sort_key)), *own]
        if isinstance(value, MethodType | BuiltinFunctionType):
            return [("method", value.__name__), ("of", value.__self__)]
        return _pickled_parts(path, value)

    def _sort_key(self, member: object) -> str:
        walk = _Walk(dict(self._known))
        walk.visit("", member)
        return ascii(walk.fields)


_COMPOUND = object()


def _plain(value: object) -> object:
    """The value as one field, or `_COMPOUND`."""
    if isinstance(value, bytes | bytearray):
        return bytes(value) if len(value) <= _LONGEST_BYTES else _fingerprint(bytes(value))
    if type(value) in _ATOMS:
        return value
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name or value.value}"
    if isinstance(value, PurePath):  # Its insides hold caches, and differ between Pythons.
        return value.as_posix()
    if isinstance(value, Random):
        return _fingerprint(repr(value.getstate()).encode())
    if is_shared(value):
        return getattr(value, "__name__", type(value).__name__)
    return _COMPOUND


def _fingerprint(data: bytes) -> str:
    return f"#{sha256(data).hexdigest()[:32]}"


def _entries(mapping: dict[object, object]) -> Members:
    for number, (key, value) in enumerate(mapping.items()):
        parts = key if type(key) is tuple else (key,)
        if isinstance(key, str) and key.isidentifier():
            yield key, value
        elif all(type(part) in _ATOMS for part in parts):
            yield ascii(key), value
        else:
            yield f"#{number}/key", key
            yield f"#{number}/value", value


def _pickled_parts(path: str, value: object) -> Members:
    """Whatever pickle would keep of an object, which for most classes is their attributes."""
    try:
        reduce = copyreg.dispatch_table.get(type(value))
        recipe: Any = reduce(value) if reduce else value.__reduce_ex__(4)
        _, arguments, *rest = recipe
    except RecursionError:
        raise
    except Exception:
        raise ReplayError(
            f"{path} is a {type(value).__name__}, which cannot be saved; "
            "if play does not depend on it, name its attribute in `transient`"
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
