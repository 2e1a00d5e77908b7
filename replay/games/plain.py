"""A base for games whose state is ordinary Python objects."""

import io
import pickle
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from replay.errors import ReplayError
from replay.games.objects import attributes, describe_objects, is_shared, too_deep

_THE_GAME = -1
_NEVER_SHARED = frozenset({int, float, str, bool, type(None), list, tuple, dict})


class _Saved(NamedTuple):
    """Pickling is the quickest deep copy. These bytes never leave the process."""

    pickled: bytes
    shared: list[object]


class PlainGame(ABC):
    """Write `start` and `step`, and keep the state in attributes; the rest comes for free.

    Attributes named in `transient` are left out of the state, as are surfaces, masks, fonts and
    sounds wherever they are. Restoring replaces the objects in the state with copies.
    """

    name: str = ""
    ruleset: int = 1
    tick_rate: int = 60
    subsystems: tuple[str, ...] = ("state",)
    transient: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = cls.name or cls.__name__.lower()

    @abstractmethod
    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        """Set every attribute of the state."""

    @abstractmethod
    def step(self, commands: Sequence[int]) -> Sequence[Any]:
        """Advance one tick, and return its events."""

    def apply(self, edit: bytes) -> None:
        raise ReplayError(f"{self.name} takes no edits")

    def summary(self) -> Mapping[str, Any]:
        return {"outcome": None}

    def describe(self) -> Mapping[str, object]:
        return describe_objects(self, self._state())

    def digests(self) -> Sequence[bytes]:
        return [sha256(ascii(self.describe()).encode()).digest()]

    def save(self) -> Any:
        pickled = io.BytesIO()
        saver = _Saver(pickled, self)
        try:
            saver.dump(self._state())
        except (TypeError, pickle.PicklingError):
            self.describe()  # It fails on the same object, and can name the field.
            raise
        except RecursionError:
            self.describe()
            raise too_deep("the state") from None
        return _Saved(pickled.getvalue(), saver.shared)

    def restore(self, saved: Any) -> None:
        state = _Restorer(saved, self).load()
        for name in self._state():
            delattr(self, name)
        for name, value in state.items():
            setattr(self, name, value)

    @property
    def saved_bytes(self) -> int:
        saved: _Saved = self.save()
        return len(saved.pickled) + 8 * len(saved.shared)

    def _state(self) -> dict[str, object]:
        return {name: kept for name, kept in attributes(self).items() if name not in self.transient}


class _Saver(pickle.Pickler):
    def __init__(self, file: io.BytesIO, game: PlainGame) -> None:
        super().__init__(file, protocol=4)
        self.shared: list[object] = []
        self._game = game

    def persistent_id(self, value: object) -> int | None:
        if type(value) in _NEVER_SHARED:
            return None
        if value is self._game:
            return _THE_GAME
        if not is_shared(value):
            return None
        self.shared.append(value)
        return len(self.shared) - 1


class _Restorer(pickle.Unpickler):
    def __init__(self, saved: _Saved, game: PlainGame) -> None:
        super().__init__(io.BytesIO(saved.pickled))
        self._shared = saved.shared
        self._game = game

    def persistent_load(self, number: int) -> object:
        return self._game if number == _THE_GAME else self._shared[number]
