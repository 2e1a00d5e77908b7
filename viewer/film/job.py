"""Runs an export request, for both the command line and the window."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from math import ceil, floor
from statistics import mode

from flight.files.cut import Cut
from flight.files.cutfile import load_cut
from flight.reports.highlights import find_highlights
from flight.session.history import GAP_NOTICE
from flight.session.playback import Playback
from replay import ReplayError, clock, open_recording
from replay.capture import Program, open_capture
from replay.files import check_target
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.choice import camera_name
from viewer.camera.perspective import ViewKind
from viewer.film.cards import closing_card, opening_card
from viewer.film.flight_data import write_data
from viewer.film.flight_source import FlightSource
from viewer.film.reel import chapters, edit_reel
from viewer.film.request import DATA_SUFFIXES, ExportRequest
from viewer.film.titles import Titles
from viewer.gfx.opengl import require_opengl
from viewer.gfx.text import TextRenderer
from viewer.source.capture import CaptureSource, played_ticks
from viewer.source.opening import GameChoice, open_to_export
from viewer.source.pictures import PictureSource
from viewer.source.protocol import FrameTime, Seekable, Size
from viewer.video.budget import SizeBudget
from viewer.video.formats import FORMATS
from viewer.video.plan import KEYFRAME_BYTES, VideoPlan
from viewer.video.timing import Segment, TimeMap
from viewer.video.writer import CancelledError, ExportListener, ExportResult, write_video

_CANCEL_CHECK_TICKS = 600  # The first replay checks for a cancel this often.
_SIZE_SAMPLES = 5


def export(request: ExportRequest, listener: ExportListener) -> ExportResult:
    """Raises ReplayError if the export fails, and CancelledError if nothing was written."""
    request.check()
    check_target(request.out, request.overwrite)
    with closing(ExportJob(request, listener)) as job:
        result = job.write_data() if request.suffix in DATA_SUFFIXES else job.write_video()
    return replace(result, faithful=job.faithful)


class ExportJob:
    """Replays the recording once before any drawing, to find its events and any divergence."""

    def __init__(self, request: ExportRequest, listener: ExportListener) -> None:
        self.faithful = True
        self._request = request
        self._listener = listener
        self._recording = recording = request.opened or Snapshot(open_recording(request.recording))
        if request.seat not in range(recording.header.seats):
            last = recording.header.seats - 1
            raise ReplayError(f"{recording.name}: has no seat {request.seat}; its last is {last}")
        self._source: PictureSource | None = None
        self._rate, self._ticks = recording.header.tick_rate, recording.ticks
        problem = recording.problem
        if isinstance(request.game, Program):
            log = open_capture(recording)
            self._rate, self._ticks, problem = (
                CaptureSource.tick_rate,
                played_ticks(log),
                log.problem,
            )
        self._cut = self._cut_in_use()
        self._start, self._end = self._range()
        if problem:
            listener.warn(f"{recording.name}: {problem}; exporting that part")

    def write_data(self) -> ExportResult:
        playback = self._replayed_flight()
        return write_data(self._request, playback, self._start, self._end, self._listener)

    def write_video(self) -> ExportResult:
        plan, request = self.plan(), self._request
        return write_video(
            plan,
            request.out,
            request.settings,
            self._listener,
            cap_bytes=request.cap_bytes,
            overwrite=request.overwrite,
        )

    def plan(self) -> VideoPlan:
        if self._request.game is not None:
            return self._game_plan(self._request.game)
        if self._request.highlights_s is None:
            self._check_cap()
        return self._flight_plan()

    def close(self) -> None:
        if self._source:
            self._source.close()

    def _check_cap(self) -> None:
        request, seconds = self._request, self._segment().video_ticks / self._rate
        if request.cap_bytes is not None:
            SizeBudget(request.settings, FORMATS[request.suffix], seconds, request.cap_bytes).plan()

    def _game_plan(self, game: GameChoice) -> VideoPlan:
        """Also settles what the request leaves to the game: its size, and whether it has sound."""
        request, recording = self._request, self._recording
        reopen = partial(open_to_export, recording, game, request.subframes, KEYFRAME_BYTES)
        self._source = source = reopen()
        size = request.size or self._own_size(source)
        self._replay_range(source.playhead)
        source.sound(size, FrameTime(self._end, self._end), 0)  # This loads every sound.
        for warning in source.warnings:
            self._listener.warn(f"{recording.name}: {warning}")
        self._request = replace(request, size=size, audio=request.audio and source.audible)
        names = [(it.tick, it.name or "Bookmark") for it in self._cut.bookmarks]
        title = recording.header.title or recording.header.game
        if isinstance(game, str):
            return VideoPlan(title, self._rate, [self._segment()], reopen, names)
        # A captured game has a process of its own, and another would replay it from the start.
        return VideoPlan(title, self._rate, [self._segment()], lambda: source, names, False)

    def _own_size(self, source: PictureSource) -> Size:
        """The size that the game has for most of the range. H.264 needs even sides."""
        sizes = []
        for sample in range(_SIZE_SAMPLES):
            time = self._start + (self._end - self._start) * (sample + 0.5) / _SIZE_SAMPLES
            self._replay_to(source.playhead, floor(time))
            sizes.append(source.picture(time).size)
        width, height = mode(sizes)
        if self._request.suffix == ".mp4":
            return width + width % 2, height + height % 2
        return width, height

    def _flight_plan(self) -> VideoPlan:
        request, playback = self._request, self._replayed_flight()
        history, setup, divergence = playback.history, playback.setup, playback.playhead.divergence
        highlights = find_highlights(history, setup.catalogue, request.seat, self._cut.bookmarks)
        words = [setup.title, setup.briefing, *setup.debriefing.values(), *history.texts]
        words += [it.text for it in setup.objectives] + [it.caption for it in highlights]
        if notice := TextRenderer().notice("".join(words)):
            self._listener.warn(notice)
        segments, titles = [self._segment()], None
        if request.highlights_s is not None:
            ticks = range(ceil(self._start), ceil(self._end))
            reel = edit_reel(highlights, ticks, request.highlights_s, request.speed)
            closing = closing_card(setup, history, request.seat, ticks.stop)
            titles = Titles(reel, opening_card(setup), closing)
            segments, highlights = list(reel.segments), list(reel.highlights)
        diverged_tick = divergence and divergence.tick
        source = partial(FlightSource, self._recording, request, self._cut, titles, diverged_tick)
        return VideoPlan(setup.title, TICK_RATE, segments, source, chapters(highlights, segments))

    def _replayed_flight(self) -> Playback:
        request, playback = self._request, Playback(self._recording, budget_bytes=KEYFRAME_BYTES)
        camera_name(request.camera, self._cut, request.follow, request.view)
        if request.view is ViewKind.SOLID:
            require_opengl()
        self._replay_range(playback.playhead)
        if (gap := playback.history.first_gap_tick) is not None and gap < self._end:
            self._listener.warn(f"{self._recording.name}: at {clock(gap, TICK_RATE)}, {GAP_NOTICE}")
        if request.follow is not None:
            events = playback.history.events(0, playback.history.ticks)
            if request.follow <= 0 or request.follow not in events["thing"]:
                raise ReplayError(
                    f"--follow {request.follow}: there is no such thing by the end of the range;"
                    " a22 events lists the ids"
                )
        return playback

    def _replay_to(self, playhead: Seekable, goal: int) -> None:
        while playhead.tick < min(goal, playhead.length):
            if self._listener.cancelled():
                raise CancelledError
            playhead.seek(min(goal, playhead.tick + _CANCEL_CHECK_TICKS))

    def _replay_range(self, playhead: Seekable) -> None:
        """Replays a second past the range, because digests are compared only once a second."""
        self._replay_to(playhead, ceil(self._end) + self._rate)
        if playhead.divergence:
            original = "what was played" if self._request.game else "the flight as flown"
            self._report_fault(f"{playhead.divergence}; from there on it is not {original}")
        if playhead.length < self._end:
            cause = playhead.failure or "the game stops early"
            if playhead.length <= self._start:
                raise ReplayError(f"{self._recording.name}: {cause}")
            self._end = playhead.length
            self._report_fault(f"{cause}; exporting what came before")

    def _report_fault(self, message: str) -> None:
        self.faithful = False
        self._listener.warn(f"{self._recording.name}: {message}")

    def _cut_in_use(self) -> Cut:
        """A cut's speeds and range apply only if its camera is used. Its bookmarks always do."""
        request = self._request
        if request.suffix in DATA_SUFFIXES:
            return Cut()
        unchosen = (request.camera, request.follow, request.highlights_s) == (None, None, None)
        wanted = request.game is None and (request.camera == "cut" or unchosen)
        try:
            cut = request.cut or load_cut(request.recording, self._rate)
        except ReplayError as error:
            if wanted:
                raise
            self._listener.warn(f"ignoring the cut: {error}")
            return Cut()
        return cut if wanted and cut.keys else Cut(bookmarks=cut.bookmarks)

    def _range(self) -> tuple[float, float]:
        request, rate, ticks = self._request, self._rate, self._ticks
        start, end = 0.0, float(ticks)
        if request.from_s is None and request.to_s is None:
            start, end = self._cut.in_tick or start, self._cut.out_tick or end
        start = start if request.from_s is None else round(request.from_s * rate, 6)
        end = end if request.to_s is None else round(request.to_s * rate, 6)
        # Lengths are shown rounded, so a still may ask for a time just past the end.
        if request.suffix == ".png" and round(start) <= ticks:
            return min(start, ticks), min(start, ticks)
        if start >= min(end, ticks):
            raise ReplayError(
                f"{self._recording.name}: nothing to export from {clock(round(start), rate)};"
                f" it ends at {clock(ticks, rate)}"
            )
        return start, min(end, ticks)

    def _segment(self) -> Segment:
        cut, speed = self._cut, self._request.speed
        ramps = (
            range(cut.keys[0].tick, min(cut.keys[-1].tick, self._recording.ticks))
            if cut.keys
            else range(0)
        )
        time_map = TimeMap(lambda time: speed * cut.speed_at(time), ramps)
        if self._request.suffix != ".png":
            return Segment(self._start, self._end, time_map)
        frame_ticks = float(self._rate / self._request.settings.fps)
        end = time_map.game_time(time_map.video_time(self._start) + frame_ticks)
        return Segment(self._start, end, time_map)
