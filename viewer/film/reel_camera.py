"""A reel's camera. It is the director, but cuts to picked kills between other combatants."""

from collections.abc import Callable

from flight.reports.highlights import Highlight, HighlightKind
from flight.session.moment import Moment
from sim.units import TICK_RATE
from viewer.camera.framing import WIDE, AnyController
from viewer.camera.perspective import AnyCamera
from viewer.film.reel import Reel

_PLAYER_TICKS = TICK_RATE  # The camera never cuts away this close to the player's own highlights.
_MIN_SHOT_TICKS = 90


class ReelCamera:
    def __init__(
        self, director: AnyController, reel: Reel, follow: Callable[[int], AnyController]
    ) -> None:
        self._director = director
        self._follow = follow
        own = [
            it
            for it in reel.highlights
            if it.kind not in (HighlightKind.ASIDE, HighlightKind.RADIO)
        ]
        shots = [(it, *_shot(it, reel)) for it in reel.highlights if it.kind is HighlightKind.ASIDE]
        self._shots = [
            (aside, start, end)
            for aside, start, end in shots
            if not any(
                start < it.last_tick + _PLAYER_TICKS and it.tick - _PLAYER_TICKS < end for it in own
            )
        ]

    def at(self, moment: Moment, aspect: float = WIDE) -> AnyCamera:
        showing = [aside for aside, start, end in self._shots if start <= moment.time <= end]
        if not showing:
            return self._director.at(moment, aspect)
        nearest = min(showing, key=lambda it: abs(it.tick - moment.time))
        return self._follow(nearest.thing).at(moment, aspect)


def _shot(aside: Highlight, reel: Reel) -> tuple[float, float]:
    """Extends the shot to the ends of its segment, so that the director gets no very short shot."""
    span = aside.span()
    segment = next(it for it in reel.segments if it.start <= aside.tick < it.end)
    start = segment.start if span.start - segment.start < _MIN_SHOT_TICKS else span.start
    return start, segment.end if segment.end - span.stop < _MIN_SHOT_TICKS else span.stop
