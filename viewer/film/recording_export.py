"""Works out the clip that a request's flags ask of one recording, and replays it."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, floor
from statistics import mode

from flight.files.cut import Cut
from flight.files.cutfile import load_cut
from flight.reports.highlights import Highlight, find_highlights
from flight.session.history import GAP_NOTICE
from flight.session.playback import Playback
from replay import ReplayError, clock
from replay.capture import Program, open_capture
from sim.units import TICK_RATE
from viewer.camera.choice import camera_name
from viewer.camera.director import Director
from viewer.camera.perspective import ViewKind
from viewer.film.film import Clip
from viewer.film.film_check import has_thing
from viewer.film.footage import Footage, short_id
from viewer.film.request import DATA_SUFFIXES, ExportRequest
from viewer.film.run_up import replay_to
from viewer.gfx.opengl import require_opengl
from viewer.source.capture import CaptureSource, played_ticks
from viewer.source.pictures import PictureSource
from viewer.source.protocol import FrameTime, Seekable, Size
from viewer.video.writer import ExportListener

_SIZE_SAMPLES = 5


class RecordingExport:
    """`start` and `end` are in ticks. A replay that stops early brings `end` forward."""

    def __init__(
        self,
        request: ExportRequest,
        footage: Footage,
        listener: ExportListener,
        report_fault: Callable[[str], None],
    ) -> None:
        self._request, self._footage = request, footage
        self._listener, self._report_fault = listener, report_fault
        self.recording = recording = footage.recording(request.recording)
        if request.seat not in range(recording.header.seats):
            last = recording.header.seats - 1
            raise ReplayError(f"{recording.name}: has no seat {request.seat}; its last is {last}")
        self.tick_rate, self._ticks = recording.header.tick_rate, recording.ticks
        problem = recording.problem
        if isinstance(request.game, Program):
            log = open_capture(recording)
            self.tick_rate, self._ticks = CaptureSource.tick_rate, played_ticks(log)
            problem = log.problem
        self.cut = self._cut_in_use()
        self.start, self.end = self._range()
        if problem:
            listener.warn(f"{recording.name}: {problem}; exporting that part")

    def clip(self) -> Clip:
        request, held = self._request, self._request.held
        return Clip(
            request.recording,
            self.start,
            self.end,
            request.speed,
            camera="cut" if held else request.camera,
            view=None if request.view is ViewKind.FLAT else request.view,
            follow=None if held else request.follow,
            seat=request.seat or None,
            keys=(held,) if held else self.cut.keys,
            hud=request.hud,
            overlays=request.overlays,
            ghost=request.ghost,
            recording_id=short_id(self.recording),
        )

    def film_start(self) -> float:
        """Frames count from the start of the recording, so two adjoining ranges join exactly."""
        return replace(self.clip(), start=0, end=self.start).length

    def highlights(self) -> list[Highlight]:
        playback, seat = self._footage.playback(self._request.recording), self._request.seat
        return find_highlights(playback.history, playback.setup.catalogue, seat, self.cut.bookmarks)

    def shot_starts(self) -> list[int]:
        director = Director(self._footage.playback(self._request.recording), self._request.seat)
        return [shot.start for shot in director.shots(self.start, self.end)]

    def replay_flight(self) -> Playback:
        request, playback = self._request, self._footage.playback(self._request.recording)
        camera_name(request.camera, self.cut, request.follow, request.view)
        if request.view is ViewKind.SOLID:
            require_opengl()
        self._replay_range(playback.playhead)
        if (gap := playback.history.first_gap_tick) is not None and gap < self.end:
            self._listener.warn(f"{self.recording.name}: at {clock(gap, TICK_RATE)}, {GAP_NOTICE}")
        if request.follow is not None and not has_thing(playback, request.follow):
            raise ReplayError(
                f"--follow {request.follow}: there is no such thing by the end of the range;"
                " a22 events lists the ids"
            )
        return playback

    def replay_game(self, source: PictureSource) -> Size:
        """Returns the size to film it at."""
        size = self._request.size or self._own_size(source)
        self._replay_range(source.playhead)
        source.sound(size, FrameTime(self.end, self.end), 0)  # This loads every sound.
        for warning in source.warnings:
            self._listener.warn(f"{self.recording.name}: {warning}")
        return size

    def _own_size(self, source: PictureSource) -> Size:
        """The size that the game has for most of the range. H.264 needs even sides."""
        sizes = []
        for sample in range(_SIZE_SAMPLES):
            time = self.start + (self.end - self.start) * (sample + 0.5) / _SIZE_SAMPLES
            replay_to(source.playhead, floor(time), self.tick_rate, self._listener)
            sizes.append(source.picture(time).size)
        width, height = mode(sizes)
        if self._request.suffix == ".mp4":
            return width + width % 2, height + height % 2
        return width, height

    def _replay_range(self, playhead: Seekable) -> None:
        """Replays a second past the range, because digests are compared only once a second."""
        replay_to(playhead, ceil(self.end) + self.tick_rate, self.tick_rate, self._listener)
        name = self.recording.name
        if playhead.divergence:
            original = "what was played" if self._request.game else "the flight as flown"
            self._report_fault(f"{name}: {playhead.divergence}; from there on it is not {original}")
        if playhead.length < self.end:
            cause = playhead.failure or "the game stops early"
            if playhead.length <= self.start:
                raise ReplayError(f"{name}: {cause}")
            self.end = playhead.length
            self._report_fault(f"{name}: {cause}; exporting what came before")

    def _cut_in_use(self) -> Cut:
        """A cut's speeds and range apply only if its camera is used. Its bookmarks always do."""
        request = self._request
        if request.suffix in DATA_SUFFIXES:
            return Cut()
        unchosen = (request.camera, request.follow, request.highlights_s) == (None, None, None)
        wanted = request.game is None and (request.camera == "cut" or unchosen)
        try:
            cut = request.cut or load_cut(request.recording, self.tick_rate)
        except ReplayError as error:
            if wanted:
                raise
            self._listener.warn(f"ignoring the cut: {error}")
            return Cut()
        return cut if wanted and cut.keys else Cut(bookmarks=cut.bookmarks)

    def _range(self) -> tuple[float, float]:
        request, rate, ticks = self._request, self.tick_rate, self._ticks
        start, end = 0.0, float(ticks)
        if request.from_s is None and request.to_s is None:
            start, end = self.cut.in_tick or start, self.cut.out_tick or end
        start = start if request.from_s is None else round(request.from_s * rate, 6)
        end = end if request.to_s is None else round(request.to_s * rate, 6)
        # Lengths are shown rounded, so a still may ask for a time just past the end.
        if request.suffix == ".png" and round(start) <= ticks:
            return min(start, ticks), min(start, ticks)
        if start >= min(end, ticks):
            raise ReplayError(
                f"{self.recording.name}: nothing to export from {clock(round(start), rate)};"
                f" it ends at {clock(ticks, rate)}"
            )
        return start, min(end, ticks)
