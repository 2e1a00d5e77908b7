"""What the toolkit asks of a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from replay.errors import ReplayError


class Game(Protocol):
    """A simulation whose state follows from its setup, seed, commands and edits alone.

    A game may also have `saved_bytes`, the rough size of one saved state, which a playhead uses
    to keep its keyframes within budget. If it has `copyable = False`, it is never saved, and a
    playhead goes back by starting it again.
    """

    @property
    def name(self) -> str:
        """Tells this game's recordings from another's."""

    @property
    def ruleset(self) -> int:
        """The newest version of the rules that the game knows, counted from 1."""

    @property
    def tick_rate(self) -> int:
        """Ticks in a second."""

    @property
    def subsystems(self) -> tuple[str, ...]:
        """The parts of the state that `digests` covers, by name."""

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        """Start a new game, discarding any old state. Raises ReplayError for a bad setup."""

    def apply(self, edit: bytes) -> None:
        """Make a change from outside. Raises ReplayError, with nothing changed, for a bad one."""

    def step(self, commands: Sequence[int]) -> Sequence[Any]:
        """Advance one tick on one command for each seat, and return the tick's events."""

    def digests(self) -> Sequence[bytes]:
        """A hash of the exact state of each subsystem, of at most 64 bytes."""

    def save(self) -> Any:
        """The state, as a value that later steps leave alone."""

    def restore(self, saved: Any) -> None:
        """Go back to a saved state: any number of times, in any game started the same way."""

    def describe(self) -> Mapping[str, object]:
        """The state field by field, such as `{"things/12 kestrel/x": 80.5}`."""

    def summary(self) -> Mapping[str, Any]:
        """What a listing shows without simulating. It must be JSON, with the key `outcome`."""


class UncopyableError(ReplayError):
    """The state is of a kind that is known not to be copyable, which is no fault of the game."""


class InexactSave(NamedTuple):
    """A saved state that can be restored, but may not play on exactly as the original would."""

    saved: Any


UNSAVED: Any = object()


def save_exactly(game: Game) -> Any:
    """A saved state that is good to seek from, or `UNSAVED`."""
    try:
        saved = game.save() if getattr(game, "copyable", True) else UNSAVED
    except UncopyableError:
        return UNSAVED
    return UNSAVED if isinstance(saved, InexactSave) else saved


def require_instance(game: Game) -> None:
    """Some functions take a game and some its class, which is easy to mix up."""
    if isinstance(game, type):
        raise TypeError(f"this takes a game, not its class: write {game.__name__}()")


def require_maker(new_game: Callable[[], Game]) -> None:
    if not callable(new_game):
        raise TypeError(f"this needs several games: pass the class {type(new_game).__name__}")
