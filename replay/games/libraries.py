"""Objects whose pickles are no good as a description: physics engines' and `itertools.cycle`."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from itertools import cycle
from typing import Any

# The engines are known by name, so that this package need not import them. A pickle of theirs
# fails, or holds addresses, so only the fields here are described.
_PHYSICS_FIELDS = {
    ("pymunk", "Space"): ("gravity", "bodies"),
    ("pymunk", "Body"): ("position", "angle", "velocity", "angular_velocity"),
    ("pymunk", "Shape"): ("body",),
    ("pymunk", "Constraint"): ("a", "b"),
    ("Box2D", "b2World"): ("gravity", "bodies"),
    ("Box2D", "b2Body"): ("position", "angle", "linearVelocity", "angularVelocity"),
    ("Box2D", "b2Fixture"): ("body",),
    ("Box2D", "b2Joint"): ("bodyA", "bodyB"),
    ("Box2D", "b2Vec2"): ("x", "y"),
}


def module_of(kind: type) -> str:
    return getattr(kind, "__module__", "")  # SWIG's types have none.


def is_physics(kind: type) -> bool:
    """A copy of such an object plays on differently, as the engine's caches are not copied."""
    return _physics_fields(kind) is not None


def stable_members(value: Any) -> list[tuple[object, object]] | None:
    """The members to describe it by, or None if it is not one of these objects."""
    kind: type = type(value)
    if kind is cycle:
        return _next_round(value)
    if (names := _physics_fields(kind)) is None:
        return None
    members: list[tuple[object, object]] = []
    for name in names:
        member = getattr(value, name)
        members.append((name, list(member) if name == "bodies" else member))
    own: Iterable[tuple[str, object]] = getattr(value, "__dict__", {}).items()
    return members + sorted(each for each in own if each[0][0] != "_" and each[0] != "this")


@lru_cache(1024)
def _physics_fields(kind: type) -> tuple[str, ...] | None:
    bases = [(module_of(base).partition(".")[0], base.__name__) for base in kind.__mro__]
    return next((_PHYSICS_FIELDS[base] for base in bases if base in _PHYSICS_FIELDS), None)


def _next_round(endless: Any) -> list[tuple[object, object]] | None:
    """What a cycle will yield in its next round. Its pickle changes once it has been copied."""
    try:
        _, (source,), (seen, wrapped) = endless.__reduce__()
        if not hasattr(source, "__length_hint__"):  # It may never end.
            return None
        ahead = list(copy(source))
    except TypeError:
        return None
    return list(enumerate(ahead + (seen[: len(seen) - len(ahead)] if wrapped else seen)))
