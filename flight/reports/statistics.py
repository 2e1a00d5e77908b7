"""The figures of a debriefing, counted from a flight's events."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from flight.session.history import CODE, History, Rows
from sim.events import NO_MODEL, Kind
from sim.setup.models import Catalogue
from sim.units import NEUTRAL, TICK_RATE

__all__ = ["Debrief", "Duel", "Party", "Roster", "WeaponTally", "debrief"]

# A cluster bomb or a tank of napalm is a hit if its cargo harms anything this soon after it opens.
_CARGO_TICKS = 5 * TICK_RATE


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
class WeaponTally:
    """A round that harms several things, or one thing many times, is one hit."""

    weapon: str
    fired: int
    hits: int
    kills: int


@dataclass(frozen=True)
class Debrief:
    """One seat's flight, through all its jets. Harm to friends and neutrals earns nothing.

    `duels` are everyone's, in order of their ends.
    """

    kills: int
    losses: int
    damage_dealt: float
    damage_taken: float
    grades: tuple[str, ...]
    weapons: tuple[WeaponTally, ...]
    duels: tuple[Duel, ...]

    @property
    def accuracy(self) -> float | None:
        """Hits as a share of the rounds fired, or None if there were none."""
        fired = sum(tally.fired for tally in self.weapons)
        return sum(tally.hits for tally in self.weapons) / fired if fired else None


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
    roster = Roster(history, catalogue)
    jets = roster.jets(seat)
    end = history.ticks if ticks is None else ticks
    hit_rows = history.events(0, end, Kind.HIT, Kind.KILL)
    fatal = hit_rows["kind"] == CODE[Kind.KILL]
    taken = np.isin(hit_rows["thing"], jets)
    unscored_sides = [NEUTRAL, *(party.side for party in map(roster.party, jets[:1]) if party)]
    dealt = np.isin(hit_rows["other"], jets) & ~np.isin(hit_rows["side"], unscored_sides)
    landings = history.events(0, end, Kind.TRAP, Kind.LANDING)
    landings = landings[np.isin(landings["thing"], jets)]
    rounds = history.events(0, end, Kind.SHOT, Kind.BLAST)
    return Debrief(
        kills=int((dealt & fatal).sum()),
        losses=int((taken & fatal).sum()),
        damage_dealt=float(hit_rows["value"][dealt & ~fatal].sum(dtype=float)),
        damage_taken=float(hit_rows["value"][taken & ~fatal].sum(dtype=float)),
        grades=tuple(history.text(label) for label in landings["label"].tolist()),
        weapons=_tallies(rounds[np.isin(rounds["other"], jets)], hit_rows[dealt], catalogue),
        duels=_duels(hit_rows, roster),
    )


def _tallies(rounds: Rows, hit_rows: Rows, catalogue: Catalogue) -> tuple[WeaponTally, ...]:
    tallies = []
    shot = rounds["kind"] == CODE[Kind.SHOT]
    for weapon, fired in Counter(rounds["model"][shot].tolist()).items():
        model = catalogue.models[weapon]
        if model.type == "flare":
            continue
        own = hit_rows[np.isin(hit_rows["weapon"], [weapon, (model.cargo or model).index])]
        kills = int((own["kind"] == CODE[Kind.KILL]).sum())
        hit_ticks = np.unique(own["tick"])
        hits = len(hit_ticks)
        if model.cargo:
            opened = rounds["tick"][~shot & (rounds["model"] == weapon)]
            first, end = np.searchsorted(hit_ticks, [opened, opened + _CARGO_TICKS])
            hits = int((end > first).sum())
        tallies.append(WeaponTally(model.title, fired, min(hits, fired), kills))
    return tuple(tallies)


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
