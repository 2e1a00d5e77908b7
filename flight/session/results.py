"""What one seat has hit, lost and landed, counted from a flight's events."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from flight.session.history import CODE, History, Rows
from sim.events import Kind
from sim.setup.models import Catalogue
from sim.units import NEUTRAL, TICK_RATE

# A cluster bomb or a tank of napalm is a hit if its cargo harms anything this soon after it opens.
_CARGO_TICKS = 5 * TICK_RATE


@dataclass(frozen=True)
class WeaponTally:
    """A round that harms several things, or one thing many times, is one hit."""

    weapon: str
    fired: int
    hits: int
    kills: int


@dataclass(frozen=True)
class SeatResults:
    """One seat's flight, through all its jets. Harm to friends and neutrals earns nothing."""

    kills: int
    losses: int
    damage_dealt: float
    damage_taken: float
    grades: tuple[str, ...]
    weapons: tuple[WeaponTally, ...]

    @property
    def accuracy(self) -> float | None:
        """Hits as a share of the rounds fired, or None if there were none."""
        fired = sum(tally.fired for tally in self.weapons)
        return sum(tally.hits for tally in self.weapons) / fired if fired else None


def results_of(history: History, catalogue: Catalogue, seat: int, end: int) -> SeatResults:
    """Counts the first `end` steps. Stored scores rest on these figures; see `score.py`."""
    spawns = history.events(0, end, Kind.SPAWN)
    spawns = spawns[spawns["value"] == seat]
    jets, unscored_sides = spawns["thing"], [NEUTRAL, *spawns["side"][:1].tolist()]
    hit_rows = history.events(0, end, Kind.HIT, Kind.KILL)
    fatal = hit_rows["kind"] == CODE[Kind.KILL]
    taken = np.isin(hit_rows["thing"], jets)
    dealt = np.isin(hit_rows["other"], jets) & ~np.isin(hit_rows["side"], unscored_sides)
    landings = history.events(0, end, Kind.TRAP, Kind.LANDING)
    landings = landings[np.isin(landings["thing"], jets)]
    rounds = history.events(0, end, Kind.SHOT, Kind.BLAST)
    return SeatResults(
        kills=int((dealt & fatal).sum()),
        losses=int((taken & fatal).sum()),
        damage_dealt=float(hit_rows["value"][dealt & ~fatal].sum(dtype=float)),
        damage_taken=float(hit_rows["value"][taken & ~fatal].sum(dtype=float)),
        grades=tuple(history.text(label) for label in landings["label"].tolist()),
        weapons=_tallies(rounds[np.isin(rounds["other"], jets)], hit_rows[dealt], catalogue),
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
