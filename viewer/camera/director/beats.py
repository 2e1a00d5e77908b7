"""The moments of a flight that deserve a shot, picked from its events."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import hypot

import numpy as np

from flight.session.history import History
from sim.events import NO_MODEL, Event, Kind
from sim.setup.models import Catalogue
from sim.units import AIR, NOBODY, TICK_RATE

_LONGEST_FLIGHT_TICKS = 20 * TICK_RATE
_SHORTEST_RIDE_TICKS = 50
_FURTHEST_BLAST_M = 200.0


class Story(Enum):
    KILL = auto()  # By the hero.
    LOSS = auto()  # Of the hero.
    DECK = auto()  # The hero traps, bolters or touches a runway.
    ASIDE = auto()  # A kill between others.


@dataclass(frozen=True)
class Beat:
    """Something happens to `subject`, at a place and on a tick."""

    story: Story
    tick: int
    x: float
    y: float
    subject: int
    size_m: float
    in_air: bool = False
    attacker: int = NOBODY
    weapon: int = NO_MODEL
    origin: tuple[float, float] | None = None  # Where the attacker fired from.
    projectile: int = NOBODY  # Only one that flew long enough to ride.
    fired_tick: int = 0

    def distance_m(self, x: float, y: float) -> float:
        return hypot(x - self.x, y - self.y)


def beats_between(
    history: History, catalogue: Catalogue, heroes: set[int], first_tick: int, end_tick: int
) -> list[Beat]:
    """`heroes` are the jets that the film is about."""
    rows = history.events(first_tick, end_tick, Kind.KILL, Kind.TOUCHDOWN, Kind.TRAP, Kind.BOLTER)
    beats = []
    for event in history.unpack(rows):
        model = catalogue.models[event.model]
        beat = Beat(Story.DECK, event.tick, event.x, event.y, event.thing, model.length_m)
        if event.kind is Kind.KILL:
            story = _story(event, heroes)
            beat = replace(beat, story=story, in_air=model.domain == AIR)
            beats.append(replace(beat, attacker=event.other, weapon=event.weapon))
        elif event.thing in heroes:
            beats.append(beat)
    return beats


def traced(beat: Beat, history: History) -> Beat:
    """With the shot that made the kill, if one can be found."""
    if beat.attacker == NOBODY:
        return beat
    shots = history.events(beat.tick - _LONGEST_FLIGHT_TICKS, beat.tick + 1, Kind.SHOT)
    shots = shots[shots["other"] == beat.attacker]
    if not len(shots):
        return beat
    beat = replace(beat, origin=(float(shots["x"][-1]), float(shots["y"][-1])))

    blasts = history.events(beat.tick - 1, beat.tick + 1, Kind.BLAST)
    blasts = blasts[(blasts["other"] == beat.attacker) & (blasts["model"] == beat.weapon)]
    misses = np.hypot(blasts["x"] - beat.x, blasts["y"] - beat.y)
    if not len(blasts) or misses.min() > _FURTHEST_BLAST_M:
        return beat
    projectile = int(blasts["thing"][misses.argmin()])
    fired = shots["tick"][shots["thing"] == projectile]
    if not len(fired) or beat.tick - fired[0] < _SHORTEST_RIDE_TICKS:
        return beat
    if not len(history.track(projectile, beat.tick - _SHORTEST_RIDE_TICKS, beat.tick)):
        return beat  # A cannon round leaves no track.
    return replace(beat, projectile=projectile, fired_tick=int(fired[0]))


def _story(kill: Event, heroes: set[int]) -> Story:
    if kill.thing in heroes:
        return Story.LOSS
    return Story.KILL if kill.other in heroes else Story.ASIDE
