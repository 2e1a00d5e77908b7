"""The director: a camera that knows what is coming, and is there first."""

from itertools import pairwise
from math import exp, log

from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.director.beats import Story
from viewer.camera.director.shots import HORIZON_TICKS, Joint, Shot, ShotList
from viewer.camera.director.take import GLIDE_TICKS, Take
from viewer.camera.framing import WIDE, blend, smoothstep
from viewer.camera.view import Camera

__all__ = ["LOOKAHEAD_TICKS", "Director", "Joint", "Shot"]

LOOKAHEAD_TICKS = HORIZON_TICKS + GLIDE_TICKS

_SLOWEST_PACE = {Story.KILL: 0.3, Story.LOSS: 0.3, Story.DECK: 0.55}
_SLOWING_TICKS = (-30.0, -8.0)
_QUICKENING_TICKS = (14.0, 46.0)
_TAKES_KEPT = 6


class Director:
    """Films one seat's flight. The picture at a time is the same however that time was reached."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        self._playback = playback
        self._shots = ShotList(playback.history, playback.setup.catalogue, seat)
        self._takes: dict[tuple[Shot, float, int], Take] = {}

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        time = moment.time
        shots = self.shots(time - GLIDE_TICKS, time + GLIDE_TICKS)
        for before, after in pairwise(shots):
            if after.joint is Joint.GLIDE:
                share = smoothstep(time, after.start - GLIDE_TICKS, after.start + GLIDE_TICKS)
                old, new = (self._take(shot, aspect).at(time) for shot in (before, after))
                return blend(old, new, float(share))
        return self._take(next(shot for shot in shots if time < shot.end), aspect).at(time)

    def pace(self, time: float) -> float:
        """The speed at which this time is best seen: 1, but slower through a shot's first beat."""
        slowing = 0.0
        for shot in self.shots(time - _QUICKENING_TICKS[1], time - _SLOWING_TICKS[0]):
            if shot.beats and (slowest := _SLOWEST_PACE.get(shot.beats[0].story)):
                since = time - shot.beats[0].tick
                depth = smoothstep(since, *_SLOWING_TICKS) - smoothstep(since, *_QUICKENING_TICKS)
                slowing = min(slowing, depth * log(slowest))
        return exp(slowing)

    def shots(self, first: float, last: float) -> list[Shot]:
        """The shots that cover these times. The recording is indexed as far as that needs."""
        self._playback.index_to(int(last) + HORIZON_TICKS + 1)
        return self._shots.between(first, last)

    def prepare(self) -> None:
        """Plans what is indexed so far, so that a long jump does not have to."""
        settled = self._playback.history.ticks - HORIZON_TICKS
        self._shots.between(settled, settled)

    def _take(self, shot: Shot, aspect: float) -> Take:
        history = self._playback.history
        key = (shot, aspect, min(history.ticks, shot.start + HORIZON_TICKS))
        if key not in self._takes:
            if len(self._takes) >= _TAKES_KEPT:
                del self._takes[next(iter(self._takes))]
            self._takes[key] = Take(shot, history, self._playback.setup, aspect)
        return self._takes[key]
