"""A base for games whose state is ordinary Python objects."""

import io
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import cycle
from typing import Any, NamedTuple
from weakref import finalize

from replay import limits
from replay.errors import ReplayError
from replay.game import InexactSave, UncopyableError
from replay.games.libraries import is_physics
from replay.games.object_digest import ObjectDigest
from replay.games.objects import Walk, attributes, is_shared, too_deep
from replay.games.pixels import MaskSnapshot, PixelTracker, SurfaceSnapshot

_THE_GAME = -1


class _Saved(NamedTuple):
    """Pickling is the quickest deep copy. These bytes never leave the process."""

    pickled: bytes
    shared: list[object]
    snapshots: list[SurfaceSnapshot | MaskSnapshot]
    tracker: PixelTracker


@dataclass
class _Extras:
    """What is kept for a game outside its attributes, since those are its state."""

    digest_version: int = 1
    pixels: PixelTracker = field(default_factory=PixelTracker)


_EXTRAS: dict[int, _Extras] = {}  # By id, because a game need not be hashable.


class PlainGame(ABC):
    """Write `start` and `step`, and keep the state in attributes; the rest comes for free.

    Attributes named in `transient` are left out of the state. Restoring replaces the objects in
    the state with copies, but for surfaces and masks, which get their pixels back, and fonts and
    sounds. Set `copyable = False` if the state cannot be copied.
    """

    name: str = ""
    ruleset: int = 1
    tick_rate: int = 60
    subsystems: tuple[str, ...] = ("state",)
    transient: tuple[str, ...] = ()
    copyable: bool = True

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
        return _new_walk(self, lists_groups=_large_digest(self) is None).describe(self._state())

    def digests(self) -> Sequence[bytes]:
        if type(self).describe is not PlainGame.describe:
            fields = self.describe()
        elif digest := _large_digest(self):
            return [digest]
        else:
            fields = _new_walk(self).describe(self._state())
        return [sha256(ascii(fields).encode()).digest()]

    def save(self) -> Any:
        if not self.copyable:
            raise ReplayError(f"{self.name} cannot be saved: it has `copyable = False`")
        pickled = io.BytesIO()
        saver = _Saver(pickled, self)
        try:
            saver.dump(self._state())
        except (TypeError, pickle.PicklingError):
            self.describe()  # It fails on the same object, and can name the field.
            if saver.has_physics:
                raise UncopyableError(f"{self.name}: its physics cannot be saved") from None
            raise
        except RecursionError:
            self.describe()
            raise too_deep("the state") from None
        extras = _extras(self)
        snapshots = extras.pixels.save(saver.shared)
        saved = _Saved(pickled.getvalue(), saver.shared, snapshots, extras.pixels)
        # In version 1, a copy of a cycle has another digest than the original.
        inexact = saver.has_physics or (saver.has_cycle and extras.digest_version == 1)
        return InexactSave(saved) if inexact else saved

    def restore(self, saved: Any) -> None:
        if isinstance(saved, InexactSave):
            saved = saved.saved
        tracker = _extras(self).pixels
        copies = {} if saved.tracker is tracker else saved.tracker.copies(saved.snapshots)
        shared = [copies.get(id(each), each) for each in saved.shared]
        state = _Restorer(saved.pickled, [*shared, self]).load()
        for snapshot in saved.snapshots:
            if id(snapshot[0]) not in copies:
                tracker.restore(snapshot)
        for name in self._state():
            delattr(self, name)
        for name, value in state.items():
            setattr(self, name, value)

    @property
    def saved_bytes(self) -> int:
        either = self.save()
        saved: _Saved = either.saved if isinstance(either, InexactSave) else either
        references = len(saved.shared) + len(saved.snapshots)
        return len(saved.pickled) + 8 * references + saved.tracker.changing_bytes()

    def _state(self) -> dict[str, object]:
        return {name: kept for name, kept in attributes(self).items() if name not in self.transient}


def newest_digest_version(game: object) -> int:
    return limits.DIGEST_VERSION if isinstance(game, PlainGame) else 1


def use_digest_version(game: object, version: int) -> None:
    """Have a game digest its objects as a recording did.

    A PlainGame inside another game stays at version 1, since nothing could find them all.
    """
    if isinstance(game, PlainGame):
        _extras(game).digest_version = version


def _extras(game: PlainGame) -> _Extras:
    if id(game) not in _EXTRAS:
        _EXTRAS[id(game)] = _Extras()
        finalize(game, _EXTRAS.pop, id(game)).atexit = False
    return _EXTRAS[id(game)]


def _new_walk(game: PlainGame, lists_groups: bool = True) -> Walk:
    walk = Walk(game, _extras(game).digest_version, bool(game.copyable))
    walk.lists_groups = lists_groups
    return walk


def _large_digest(game: PlainGame) -> bytes | None:
    """None if the state is small, or if its recording is older than this way of digesting."""
    if _extras(game).digest_version == 1:
        return None
    try:
        objects = ObjectDigest(_new_walk(game, lists_groups=False), game._state())
    except ReplayError:
        return None  # The description fails on the same object, and can name the field.
    return objects.digest() if objects.is_large else None


def _shared_object(number: int) -> object:
    """Stands in a pickle for a look-up, which `_Restorer` supplies."""
    raise NotImplementedError


class _Saver(pickle.Pickler):
    def __init__(self, file: io.BytesIO, game: PlainGame) -> None:
        super().__init__(file, protocol=4)
        self.shared: list[object] = []
        self.has_physics = self.has_cycle = False
        self._game = game

    def reducer_override(self, value: object) -> Any:
        """Pickle calls this once for each object, and not at all for numbers and containers."""
        if value is self._game:
            return _shared_object, (_THE_GAME,)
        if value is not _shared_object and is_shared(value):
            self.shared.append(value)
            return _shared_object, (len(self.shared) - 1,)
        self.has_physics |= is_physics(type(value))
        self.has_cycle |= type(value) is cycle
        return NotImplemented


class _Restorer(pickle.Unpickler):
    def __init__(self, pickled: bytes, shared: list[object]) -> None:
        super().__init__(io.BytesIO(pickled))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Callable[..., Any]:
        if (module, name) == (__name__, _shared_object.__name__):
            return self._shared.__getitem__
        found: Callable[..., Any] = super().find_class(module, name)
        return found
