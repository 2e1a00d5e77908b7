"""The recordings and the music that a film uses, kept open from one edit to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil, floor
from pathlib import Path

from flight.files.cutfile import load_cut
from flight.game import Angels22
from flight.session.playback import Playback
from replay import Recording, ReplayError, clock, open_recording
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.choice import SeatCameras, camera_name
from viewer.camera.perspective import ViewKind
from viewer.film.film import Clip, Film
from viewer.film.film_source import FilmSource
from viewer.film.flight_source import FlightPainters, FlightSource, indexed_for
from viewer.film.music import FilmMusic
from viewer.film.run_up import first_tick_seen
from viewer.film.titles import Slate
from viewer.gfx.canvas import DrawCache
from viewer.gfx.opengl import require_opengl
from viewer.source.protocol import FrameSource
from viewer.video.plan import KEYFRAME_BYTES

_MAX_OPEN_FLIGHTS = 8  # Each holds its history and keyframes.
_ID_CHARS = 8


def short_id(recording: Recording) -> str:
    """For a clip's `recording_id`."""
    return recording.header.id[:_ID_CHARS]


class Footage:
    """`opened` stands in for files. Without `painters` it makes its own when it first draws.

    Pickling it leaves out its painters and all that it has replayed.
    """

    def __init__(
        self,
        painters: FlightPainters | None = None,
        opened: Mapping[Path, Recording] | None = None,
        history_from: Mapping[Path, int] | None = None,
    ) -> None:
        self.recordings = dict(opened or {})
        self._painters = painters or FlightPainters()
        self._history_from = history_from or {}
        self._flight = lru_cache(_MAX_OPEN_FLIGHTS)(self._open_flight)
        self.music = lru_cache(2)(FilmMusic)

    def __reduce__(self) -> tuple[object, ...]:
        return Footage, (None, self.recordings, self._history_from)

    def with_painters(self, painters: FlightPainters) -> "Footage":
        """It shares the open flights, so none is replayed again."""
        twin = Footage(painters, self.recordings, self._history_from)
        twin._flight, twin.music = self._flight, self.music
        return twin

    def skip_unseen(self, clips: Iterable[Clip]) -> None:
        """Promises that only these clips will be shown, so the time before them needs no history.

        Call it before replaying anything.
        """
        firsts: dict[Path, int] = {}
        for clip in clips:
            tick = first_tick_seen(self.resolved(clip))
            firsts[clip.recording] = min(tick, firsts.get(clip.recording, tick))
            if clip.ghost:
                firsts[clip.ghost] = 0
        self._history_from = firsts
        if any(firsts.values()):
            self._flight.cache_clear()

    def film_source(self, film: Film, start: float = 0.0) -> FilmSource:
        """A clip with a `problem` shows a slate, and music that cannot be read is left out."""
        music = self.music(film.music) if film.music and not self.music_problem(film) else None
        return FilmSource(film, self.clip_source, music, self._title_cache, start)

    def clip_source(self, clip: Clip) -> FrameSource:
        """Its times are ticks of the recording. It has no caption, so it suits a thumbnail."""
        if problem := self.problem(clip):
            return Slate(problem, self._title_cache)
        playback, cameras = self._flight(clip.recording)
        if clip.shown_seat not in cameras:
            cameras[clip.shown_seat] = SeatCameras(playback, clip.shown_seat)
        ghost = self.playback(clip.ghost) if clip.ghost and not self.ghost_problem(clip) else None
        return FlightSource(
            playback, self.resolved(clip), cameras[clip.shown_seat], self._painters, ghost
        )

    def recording(self, path: Path) -> Recording:
        """Raises ReplayError. A file that was missing is looked for again."""
        if path not in self.recordings:
            self.recordings[path] = Snapshot(open_recording(path))
        return self.recordings[path]

    def playback(self, path: Path) -> Playback:
        return self._flight(path)[0]

    def prepare(self, clip: Clip, seconds: float) -> bool:
        """Replays for about this long. True once the clip can be drawn without a wait."""
        if self.problem(clip):
            return True
        playback = self.playback(clip.recording)
        if playback.playhead.indexed < min(indexed_for(clip.end), playback.ticks):
            playback.index(seconds)
        return playback.playhead.indexed >= min(indexed_for(clip.end), playback.ticks)

    def resolved(self, clip: Clip) -> Clip:
        """The "cut" camera of a clip with no keys takes those of the recording's cut."""
        if clip.camera != "cut" or clip.keys:
            return clip
        return replace(clip, keys=load_cut(clip.recording).keys)

    def problem(self, clip: Clip) -> str | None:
        """Why a clip cannot be shown, as far as that is known without replaying it."""
        try:
            self._check(clip)
        except ReplayError as error:
            return str(error)
        return None

    def ghost_problem(self, clip: Clip) -> str | None:
        if clip.ghost is None:
            return None
        try:
            own, other = (self.playback(path).setup.name for path in (clip.recording, clip.ghost))
        except ReplayError as error:
            return str(error)
        if own != other:
            return f"{clip.ghost}: cannot be the ghost: it is a flight of {other!r}, not of {own!r}"
        return None

    def music_problem(self, film: Film) -> str | None:
        try:
            music = self.music(film.music) if film.music else None
        except ReplayError as error:
            return str(error)
        if music and film.music_from_s >= music.seconds:
            return f"{film.music}: ends at {clock(floor(music.seconds), 1)}, before music_from"
        return None

    def _check(self, clip: Clip) -> None:
        recording = self.recording(clip.recording)
        name, header = recording.name, recording.header
        if not header.id.startswith(clip.recording_id.lower()):
            raise ReplayError(
                f"{name}: is a different recording from the one that the clip was made of;"
                " remove the clip's id to use it anyway"
            )
        if header.game != Angels22.name:
            raise ReplayError(
                f"{name}: is a recording of {header.game!r}, and a film takes only flights;"
                " export it on its own, with --game"
            )
        if clip.shown_seat >= header.seats:
            raise ReplayError(f"{name}: has no seat {clip.seat}; its last is {header.seats - 1}")
        if clip.start > recording.ticks:
            start, end = (clock(ceil(it), TICK_RATE) for it in (clip.start, recording.ticks))
            raise ReplayError(f"{name}: has nothing at {start}; it ends at {end}")
        clip = self.resolved(clip)
        camera_name(clip.camera, clip.cut, clip.follow, clip.shown_view)
        if clip.shown_view is ViewKind.SOLID:
            require_opengl()
        self._flight(clip.recording)

    def _open_flight(self, path: Path) -> tuple[Playback, dict[int, SeatCameras]]:
        history_from = self._history_from.get(path, 0)
        return Playback(self.recording(path), KEYFRAME_BYTES, history_from), {}

    @cached_property
    def _title_cache(self) -> DrawCache:
        return DrawCache()
