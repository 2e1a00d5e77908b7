"""Digests a large state quickly, by visiting each object once and writing no paths."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter
from typing import Any

from replay.games.libraries import is_physics
from replay.games.objects import ATOMS, COMPOUND, SPRITE_GROUPS, Walk, as_one_field, too_deep

_ATOMS = frozenset(ATOMS) - {bytes}
_RECT = attrgetter("x", "y", "w", "h")
_CONTAINERS = list, tuple, dict
_PICKLE_HOOKS = frozenset({"__getstate__", "__reduce__", "__reduce_ex__", "__getnewargs__"})

# Within these, a digest is of the full description, and the same in every digest version.
_MAX_FIELDS = 3000
_MAX_UNORDERED_GROUPS = 3  # pygame keeps a sprite's groups in a set; sorting them is exponential.


class ObjectDigest:
    """Covers what a `Walk` describes, and like it cannot tell a shared object from equal copies.

    Each object becomes a short token: a hash of its members, or its number if it is in a cycle.
    """

    def __init__(self, walk: Walk, state: Mapping[str, object]) -> None:
        self._size = 0  # About how many fields a description with every path would have.
        self._unordered_groups: set[int] = set()
        self._walk = walk
        self._hash = sha256()
        self._references = 0
        self._finished: dict[int, tuple[str, int, object]] = {}  # Token, size and the object.
        for name, value in state.items():
            try:
                self._hash.update(f"{name}={self._token(value)};".encode())
            except RecursionError:
                raise too_deep(name) from None

    @property
    def is_large(self) -> bool:
        """Whether the state would be slow to describe in full."""
        return self._size > _MAX_FIELDS or len(self._unordered_groups) > _MAX_UNORDERED_GROUPS

    def digest(self) -> bytes:
        return self._hash.digest()

    def _token(self, value: Any) -> str:
        key, known = id(value), self._walk.known
        if key in self._finished:
            token, size, _ = self._finished[key]
            self._size += size
            return token
        if key in known:
            self._size += 1
            self._references += 1
            return known[key][0]
        kind: type = type(value)
        before, references = self._size, self._references
        self._size += 1
        if kind.__name__ == "Rect" and kind.__module__.startswith("pygame"):
            self._size += 3
            return f"Rect{_RECT(value)}"
        if kind in _CONTAINERS or (field := as_one_field(value)) is COMPOUND:
            known[key] = f"->{before}", value
            names, members = self._members(value, kind)
            tokens = []
            for member in members:
                if type(member) in _ATOMS:
                    tokens.append(member)
                    self._size += 1
                else:
                    tokens.append([self._token(member)])
            token = sha256(ascii((kind.__name__, names, tokens)).encode()).hexdigest()
            if self._references != references:
                return token
            del known[key]
        else:
            token = ascii(field)
        self._finished[key] = token, self._size - before, value
        return token

    def _members(self, value: Any, kind: type) -> tuple[list[Any], Iterable[object]]:
        """Names and values. The common kinds of object take a shorter way than the walk's."""
        if kind is list or kind is tuple:
            return [], value
        if _keeps_only_attributes(kind):
            state = dict(vars(value))
            if SPRITE_GROUPS in state:
                groups = state[SPRITE_GROUPS]
                state[SPRITE_GROUPS] = len(groups)
                self._size += len(groups)
                if isinstance(groups, set):
                    self._unordered_groups.update(map(id, groups))
            names = sorted(state)
            return names, map(state.__getitem__, names)
        pairs = list(self._walk.members("", value))
        return [name for name, _ in pairs], [member for _, member in pairs]


@lru_cache(1024)
def _keeps_only_attributes(kind: type) -> bool:
    """Whether its objects hold nothing but their `__dict__`, and leave pickling to `object`."""
    if not kind.__dictoffset__ or kind.__basicsize__ != _Ordinary.__basicsize__:
        return False
    return not is_physics(kind) and all(
        _PICKLE_HOOKS.isdisjoint(vars(base)) and base.__name__ != "AbstractGroup"
        for base in kind.__mro__[:-1]
    )


class _Ordinary:
    """A class with slots, or with a base written in C, has larger objects than this one."""
