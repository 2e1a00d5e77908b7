"""Turns the shot list into a camera and a playback speed for any time."""

from itertools import pairwise
from math import exp, log

from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.director.framed_path import FramedPath
from viewer.camera.director.incidents import IncidentKind
from viewer.camera.director.shot_path import shot_path
from viewer.camera.director.shots import GLIDE_TICKS, HORIZON_TICKS, Shot, ShotList, Transition
from viewer.camera.framing import WIDE, blend
from viewer.camera.view import Camera
from viewer.gfx.maths import smoothstep

LOOKAHEAD_TICKS = HORIZON_TICKS + GLIDE_TICKS

_SLOW_MOTION = {IncidentKind.KILL: 0.3, IncidentKind.LOSS: 0.3, IncidentKind.DECK: 0.55}
_SLOWING_TICKS = (-30.0, -8.0)
_RECOVERY_TICKS = (14.0, 46.0)
_MAX_CACHED_PATHS = 6


class Director:
    """Follows one seat's flight. The camera at a time does not depend on how it was reached."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        self._playback = playback
        self._shots = ShotList(playback, seat)
        self._paths: dict[tuple[Shot, float, int], FramedPath] = {}

    def at(self, moment: Moment, aspect: float = WIDE) -> Camera:
        time = moment.time
        shots = self.shots(time - GLIDE_TICKS, time + GLIDE_TICKS)
        for before, after in pairwise(shots):
            if after.transition is Transition.GLIDE and 0 < (share := before.glide_share(time)) < 1:
                old, new = (self._path(shot, aspect).at(time) for shot in (before, after))
                return blend(old, new, share)
        return self._path(next(shot for shot in shots if time < shot.end), aspect).at(time)

    def pace(self, time: float) -> float:
        """Returns the playback speed: 1, but slower around a shot's first incident."""
        slowing = 0.0
        for shot in self.shots(time - _RECOVERY_TICKS[1], time - _SLOWING_TICKS[0]):
            if shot.incidents and (slowest := _SLOW_MOTION.get(shot.incidents[0].kind)):
                since = time - shot.incidents[0].tick
                depth = smoothstep(since, *_SLOWING_TICKS) - smoothstep(since, *_RECOVERY_TICKS)
                slowing = min(slowing, depth * log(slowest))
        return exp(slowing)

    def shots(self, first: float, last: float) -> list[Shot]:
        """Returns the shots that cover these times, indexing the recording as far as needed."""
        self._playback.index_to(int(last) + HORIZON_TICKS + 1)
        return self._shots.between(first, last)

    def prepare(self) -> None:
        """Plans the shots for what is indexed so far, so that a long seek does not have to."""
        settled = self._playback.history.ticks - HORIZON_TICKS
        self._shots.between(settled, settled)

    def _path(self, shot: Shot, aspect: float) -> FramedPath:
        history = self._playback.history
        key = (shot, aspect, min(history.ticks, shot.start + HORIZON_TICKS))
        if key not in self._paths:
            if len(self._paths) >= _MAX_CACHED_PATHS:
                del self._paths[next(iter(self._paths))]
            self._paths[key] = shot_path(shot, history, self._playback.setup, aspect)
        return self._paths[key]
