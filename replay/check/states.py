"""A game's state as text, field by field, so that two can be compared exactly."""

from collections.abc import Mapping
from typing import NamedTuple

from replay.game import Game

State = Mapping[str, str]

_DIGEST = "digest of "


class Field(NamedTuple):
    """One field with its two values, as `repr` writes them. None means that it is absent."""

    name: str
    a: str | None
    b: str | None

    def __str__(self) -> str:
        return f"{self.name} is {self.a or 'absent'} against {self.b or 'absent'}"


def state_of(game: Game) -> State:
    """`repr` tells 1 from 1.0 and 0.0 from -0.0, as digests do and `==` does not.

    The digests come last: they show a difference that `describe` leaves out.
    """
    state = {name: repr(value) for name, value in game.describe().items()}
    for subsystem, digest in zip(game.subsystems, game.digests(), strict=True):
        state[_DIGEST + subsystem] = digest.hex()
    return state


def differing(a: State, b: State) -> tuple[Field, ...]:
    if a == b:
        return ()
    fields = [Field(name, a.get(name), b.get(name)) for name in {**a, **b}]
    fields = [field for field in fields if field.a != field.b]
    return tuple([field for field in fields if not field.name.startswith(_DIGEST)] or fields)
