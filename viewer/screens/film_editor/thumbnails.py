"""The pictures in the strip, made one at a time between frames."""

from collections.abc import Hashable
from dataclasses import replace
from math import log2

from pygame import Surface

from flight.files.cut import CameraKey
from viewer.film.film import Clip
from viewer.film.footage import Footage
from viewer.screens.film_editor.flights import FilmFlights
from viewer.source.protocol import FrameTime, Size

_MAX_PICTURES = 400

_Pictures = dict[float, tuple[tuple[CameraKey, ...], Surface]]  # By tick, with the keys in force.


class ClipThumbnails:
    def __init__(self, footage: Footage, flights: FilmFlights) -> None:
        self.wanted: list[tuple[Clip, float]] = []  # The strip empties it before each frame.
        self._footage, self._flights = footage, flights
        self._size: Size = 0, 0
        self._pictures: dict[Hashable, _Pictures] = {}

    def near(self, clip: Clip, time: float, reach: float, size: Size) -> Surface | None:
        """The clip's nearest picture. If none is within `reach` ticks, one is made later."""
        if size != self._size:
            self._size, self._pictures = size, {}
        pictures = self._pictures.get(_angle(clip), {})
        own = (tick for tick in pictures if clip.start <= tick <= clip.end)
        tick = min(own, key=lambda it: abs(it - time), default=None)
        if (
            tick is None
            or abs(tick - time) > reach
            or pictures[tick][0] != clip.cut.keys_for(tick, tick)
        ):
            # Times on a grid suit the next scale of the strip too.
            grid = 2 ** int(log2(max(reach, 1)))
            self.wanted.append((clip, min(max(round(time / grid) * grid, clip.start), clip.end)))
        return None if tick is None else pictures[tick][1]

    def work(self) -> bool:
        """Makes one picture, if its flight is replayed that far. Returns whether it did."""
        ready = (it for it in self.wanted if self._flights.is_ready(it[0]))
        if (job := next(ready, None)) is None:
            return False
        self.wanted.remove(job)
        (clip, tick), picture = job, Surface(self._size, 0, 32)
        bare = replace(clip, hud=False, overlays=(), ghost=None, results_at=None)
        self._footage.clip_source(bare).draw(picture, FrameTime(tick, tick))
        if sum(map(len, self._pictures.values())) >= _MAX_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        self._pictures.setdefault(_angle(clip), {})[tick] = clip.cut.keys_for(tick, tick), picture
        return True


def _angle(clip: Clip) -> Hashable:
    return clip.recording, clip.shown_seat, clip.camera, clip.view, clip.follow, clip.keys[:1]
