"""The figures of a debriefing, counted from a flight's events."""

from dataclasses import dataclass

import numpy as np

from flight.session.history import CODE, History, Rows
from flight.session.results import SeatResults, results_of
from sim.events import NO_MODEL, Kind
from sim.setup.models import Catalogue
from sim.units import NEUTRAL

__all__ = ["Debrief", "Duel", "Party", "Roster", "debrief"]


@dataclass(frozen=True, slots=True)
class Party:
    """A combatant. `seat` is -1 unless it is a seat's jet."""

    thing: int
    title: str
    side: int = NEUTRAL
    seat: int = -1


@dataclass(frozen=True, slots=True)
class Duel:
    """All that one combatant did to another."""

    attacker: Party
    victim: Party
    weapon: str  # The one that struck last.
    hits: int
    damage: float
    tick: int  # Of the kill, or else of the last hit.
    killed: bool


@dataclass(frozen=True)
class Debrief(SeatResults):
    """`duels` are everyone's, in order of their ends."""

    duels: tuple[Duel, ...]


class Roster:
    """Looks up combatants by id, and follows a growing history."""

    def __init__(self, history: History, catalogue: Catalogue) -> None:
        self._history = history
        self._models = catalogue.models
        self._parties: dict[int, Party] = {}
        self._jets: list[Party] = []
        self._known_ticks = 0
        self._several_seats = False

    def party(self, thing: int) -> Party | None:
        self._update()
        return self._parties.get(thing)

    def jets(self, seat: int | None = None) -> list[int]:
        """All that one seat has flown, or that any has."""
        self._update()
        return [party.thing for party in self._jets if seat in (None, party.seat)]

    def title(self, model: int) -> str:
        return "" if model == NO_MODEL else self._models[model].title

    def _update(self) -> None:
        history = self._history
        if history.ticks == self._known_ticks:
            return
        spawns = history.events(self._known_ticks, history.ticks, Kind.SPAWN)
        self._several_seats |= bool((spawns["value"] > 0).any())
        for spawn in history.unpack(spawns):
            seat, title = int(spawn.value), self.title(spawn.model)
            if seat >= 0:
                title = spawn.text or (f"Seat {seat}" if self._several_seats else title)
            party = self._parties[spawn.thing] = Party(spawn.thing, title, spawn.side, seat)
            if seat >= 0:
                self._jets.append(party)
        self._known_ticks = history.ticks


def debrief(history: History, catalogue: Catalogue, seat: int, ticks: int | None = None) -> Debrief:
    """Counts the first `ticks` steps, or all that the history has."""
    end = history.ticks if ticks is None else ticks
    duels = _duels(history.events(0, end, Kind.HIT, Kind.KILL), Roster(history, catalogue))
    return Debrief(**vars(results_of(history, catalogue, seat, end)), duels=duels)


def _duels(hit_rows: Rows, roster: Roster) -> tuple[Duel, ...]:
    pairs = hit_rows["other"].astype("i8") << 32 | hit_rows["thing"]
    _, firsts, which = np.unique(pairs[::-1], return_index=True, return_inverse=True)
    lasts, which = hit_rows[len(hit_rows) - 1 - firsts], which[::-1]
    fatal = hit_rows["kind"] == CODE[Kind.KILL]
    hits, kills = np.bincount(which, ~fatal), np.bincount(which, fatal)
    damage = np.bincount(which, np.where(fatal, 0.0, hit_rows["value"]))
    duels = []
    for at, (other, thing, weapon, tick) in enumerate(
        lasts[["other", "thing", "weapon", "tick"]].tolist()
    ):
        attacker, victim = roster.party(other), roster.party(thing)
        if attacker and victim and attacker != victim:
            figures = int(hits[at]), float(damage[at]), tick, bool(kills[at])
            duels.append(Duel(attacker, victim, roster.title(weapon), *figures))
    return tuple(sorted(duels, key=lambda duel: duel.tick))
