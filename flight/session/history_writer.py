"""Writes a running game into its history, for live flights and playback alike."""

from collections.abc import Sequence

from flight.game import Angels22
from flight.session.history import SAMPLE_TICKS, History
from sim.events import Event
from sim.queries import samples_of
from sim.units import NOBODY


def append_step(history: History, game: Angels22, events: Sequence[Event]) -> None:
    """Call it right after a step, while the game is still in that state."""
    due = game.world.tick % SAMPLE_TICKS == 0
    jets = seat_jets(game) if events or due else ()
    history.append(events, samples_of(game.world) if due else (), jets)


def seat_jets(game: Angels22) -> list[int]:
    return [seat.jet for seat in game.world.seats if seat.jet != NOBODY]
