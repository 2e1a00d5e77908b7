"""A picture for each recording: made a slice at a time between frames, and kept on disk."""

import hashlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface

from flight.files.folders import cache_folder
from flight.files.library import Listing
from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import ReplayError, open_recording
from replay.files import replacing
from sim.units import TICK_RATE
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.follow import FollowCamera
from viewer.camera.view import Camera
from viewer.film.film import Clip
from viewer.film.film_reader import is_film, load_film
from viewer.film.flight_source import FlightPainters
from viewer.film.footage import Footage
from viewer.flat.renderer import Renderer
from viewer.source.protocol import FrameTime

SIZE = 384, 216

_SLICE_S = 0.012
_SEARCHED_TICKS = 90 * TICK_RATE
_AFTER_BEAT_TICKS = 30  # A fireball is largest at about this age.
_ZOOM = 7.0
_MAX_CACHED = 200


class Thumbnails:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._folder = cache_folder() / "thumbnails"
        self._pictures: dict[str, Surface | None] = {}  # None for one that cannot be made.
        self._job: tuple[str, Generator[None, None, Surface | None]] | None = None

    def get(self, listing: Listing) -> Surface | None:
        return self._pictures.get(listing.identity)

    def missing(self, listings: Sequence[Listing]) -> list[Listing]:
        return [each for each in listings if not each.error and each.identity not in self._pictures]

    def work(self, wanted: Sequence[Listing]) -> None:
        """Loads cached thumbnails, and works for one time slice on the first missing one."""
        for listing in self.missing(wanted):
            with suppress(OSError, pygame.error):
                self._remember(listing.identity, pygame.image.load(self._file(listing)))
        missing = self.missing(wanted)
        if not missing:
            return
        if self._job is None or self._job[0] not in [each.identity for each in missing]:
            self._job = missing[0].identity, self._make(missing[0])
        identity, steps = self._job
        try:
            next(steps)
        except StopIteration as done:
            self._job = None
            self._remember(identity, done.value)

    def _make(self, listing: Listing) -> Generator[None, None, Surface | None]:
        picture = Surface(SIZE, 0, 32)
        try:
            yield from (self._draw_film if is_film(listing.path) else self._draw_flight)(
                picture, listing.path
            )
        except ReplayError:
            return None
        with suppress(OSError, pygame.error):  # If saving fails, it is made again next time.
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._file(listing)) as file:
                pygame.image.save(picture, file, "png")
        return picture

    def _draw_flight(self, picture: Surface, path: Path) -> Iterator[None]:
        playback = Playback(open_recording(path))
        yield
        playhead = playback.playhead
        while playhead.indexed < _SEARCHED_TICKS + LOOKAHEAD_TICKS and not playhead.index(_SLICE_S):
            yield
        self._renderer.draw(picture, *_best_view(playback), shake=0.0)

    def _draw_film(self, picture: Surface, path: Path) -> Iterator[None]:
        """The middle of its first clip, in the flat view since that needs no OpenGL."""
        footage, clips = Footage(FlightPainters(self._renderer)), load_film(path).clips
        if not clips:
            raise ReplayError(f"{path}: has no clips")
        clip = Clip(clips[0].recording, clips[0].start, clips[0].end, seat=clips[0].seat, hud=False)
        if problem := footage.problem(clip):
            raise ReplayError(problem)
        while not footage.prepare(clip, _SLICE_S):
            yield
        middle = (clip.start + clip.end) / 2
        footage.clip_source(clip).draw(picture, FrameTime(middle, middle))

    def _remember(self, identity: str, picture: Surface | None) -> None:
        if len(self._pictures) >= _MAX_CACHED:
            del self._pictures[next(iter(self._pictures))]
        self._pictures[identity] = picture

    def _file(self, listing: Listing) -> Path:
        name = hashlib.sha256(listing.identity.encode(errors="replace")).hexdigest()[:24]
        return self._folder / f"{name}.png"


def _best_view(playback: Playback) -> tuple[Moment, Camera]:
    """The biggest of the pilot's first kills, else the best other beat, else the jet in flight."""
    last = min(playback.ticks, _SEARCHED_TICKS)
    incidents = [
        incident for shot in Director(playback).shots(0, last) for incident in shot.incidents
    ]
    best = min(
        incidents, key=lambda incident: (incident.kind.value, -incident.size_m), default=None
    )
    moment = playback.moment(best.tick + _AFTER_BEAT_TICKS if best else last // 2)
    return moment, FollowCamera(thing=best.subject if best else None, zoom=_ZOOM).at(moment)
