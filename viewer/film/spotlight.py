"""A reel's camera: the director, except for picked kills that it may not be watching."""

from flight.session.moment import Moment
from sim.units import TICK_RATE
from viewer.camera.follow import Follow
from viewer.camera.framing import WIDE, Operator
from viewer.camera.view import Camera
from viewer.film.highlights import Highlight, Sort
from viewer.film.reel import Reel

_ZOOM = 3.6
_HERO_TICKS = TICK_RATE  # On either side of the hero's own moments, which are never cut away from.
_SHORTEST_SHOT_TICKS = 90


class Spotlight:
    def __init__(self, director: Operator, reel: Reel, seat: int) -> None:
        self._director = director
        self._seat = seat
        own = [it for it in reel.highlights if it.sort not in (Sort.ASIDE, Sort.RADIO)]
        shots = [(it, *_shot(it, reel)) for it in reel.highlights if it.sort is Sort.ASIDE]
        self._shots = [
            (aside, start, end)
            for aside, start, end in shots
            if not any(
                start < it.last_tick + _HERO_TICKS and it.tick - _HERO_TICKS < end for it in own
            )
        ]

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        showing = [aside for aside, start, end in self._shots if start <= moment.time <= end]
        if not showing:
            return self._director.at(moment, aspect)
        nearest = min(showing, key=lambda it: abs(it.tick - moment.time))
        return Follow(self._seat, nearest.thing, _ZOOM).at(moment, aspect)


def _shot(aside: Highlight, reel: Reel) -> tuple[float, float]:
    """It reaches to the ends of its passage, rather than leave the director a mere flash."""
    span = aside.span()
    passage = next(it for it in reel.passages if it.start <= aside.tick < it.end)
    start = passage.start if span.start - passage.start < _SHORTEST_SHOT_TICKS else span.start
    return start, passage.end if passage.end - span.stop < _SHORTEST_SHOT_TICKS else span.stop
